"""Plays a guessed deal out, some sixty times faster than the referee can.

This is a second, compact statement of the rules, kept in one loop over local variables for speed. Without
whims everyone plays the default action, and a test holds the result to the referee's.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec

from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.guess import Deal, Guess
from games.rules.shithead.legal import takes_face_up
from games.rules.shithead.model import BURNING_RUN, STALEMATE_ACTIONS
from games.rules.shithead.options import TABLE_CARDS, Rules

MAX_STEPS = 1500

# A first move is the bits of the cards to play or to lay face up, or one of these.
# Below them, `FORCE - bit` picks up the pile with that face-up card.
ANY_MOVE, PASS, FORCE = 0, -1, -2

# What a player does on one step instead of the default action.
NO_WHIM, ONE_CARD, NEXT_RANK = range(3)
NO_WHIMS = (NO_WHIM,) * MAX_STEPS

# The options that the loop below was written for, and their values; None stands for any.
_KNOWN: dict[str, set[str] | None] = {
    **dict.fromkeys(("hand_size", "packs", "swap", "force", "burn_on_lower")),
    "opening": {"flip", "lowest", "lowest_holder", "any", "lowest_face_up"},
    "powers": {
        "reset",
        "burn",
        "wild_reverse",
        "glass",
        "reverse",
        "lower",
        "skip",
        "miss",
        "reset_again",
        "dump",
    },
    "attack": {"none", "kings", "queens_and_kings"},
    "four_of_a_kind": {"at_once", "in_a_row"},
    "pickup": {"when_stuck", "any_time"},
    "after_pickup": {"previous", "next"},
    "joker": {"none", "reset", "burn", "glass", "dump"},
    "face_up_pickup": {"pile", "with_card"},
}


class Outcome(NamedTuple):
    order: list[int]  # the seats that were still in, as they finished, as far as was played
    steps: int


class Whims:
    """Small departures from the default action, so that no figure hangs on one exact line of play."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._stream = rng.choices((NO_WHIM, ONE_CARD, NEXT_RANK), (6, 3, 1), k=2 * MAX_STEPS)

    def draw(self) -> Sequence[int]:
        start = self._rng.randrange(MAX_STEPS)
        return self._stream[start : start + MAX_STEPS]


def require_known_rules(rules: Rules) -> None:
    """Otherwise a new option would have the hard bot and the coach play another game unnoticed."""
    for name, value in msgspec.structs.asdict(rules).items():
        known, values = _KNOWN.get(name, set()), value.values() if isinstance(value, dict) else [value]
        if known is not None and not known.issuperset(values):
            raise NotImplementedError(f"The rollout does not know the option {name} = {value!r}.")


def first_move(guess: Guess, action: AnyAction) -> int:
    seat = guess.view.seat
    assert seat is not None
    match action:
        case Play(cards):
            return guess.layout.pick(cards, guess.hands[seat] or guess.face_up[seat])
        case Swap(cards):
            return guess.layout.pick(cards, guess.hands[seat] | guess.face_up[seat])
        case PickUp(card) if card and takes_face_up(guess.view):
            return FORCE - guess.layout.pick((card,), guess.face_up[seat])
        case PickUp() | Accept():
            return PASS
        case Force():
            return FORCE
    return ANY_MOVE  # one blind slot is as good as another


def play_out(guess: Guess, deal: Deal, move: int, whims: Sequence[int], until: int | None) -> Outcome:
    """Play `move` and go on until that seat's place is settled, or with None until anyone goes out."""
    view, layout, rules = guess.view, guess.layout, guess.view.rules
    rank_at, everything, hand_size = layout.rank_at, layout.everything, rules.hand_size
    in_a_row, goes_back = rules.four_of_a_kind == "in_a_row", rules.after_pickup == "previous"
    with_card, dumps = rules.face_up_pickup == "with_card", layout.answers["dump"]

    hands, face_up, stock, pile = deal.hands[:], guess.face_up[:], deal.stock[:], guess.pile[:]
    blind, blind_left = deal.blind, [len(cards) for cards in deal.blind]
    seat = view.to_act[0]
    if view.phase == "swap":
        seat, move = _swap_and_open(guess, hands, face_up, stock, pile, move), ANY_MOVE
    circle = [s for s, player in enumerate(view.players) if player.is_in][:: view.direction]
    after, before = _neighbours(circle, len(hands))
    owed = [player.owed for player in view.players]
    allowed = layout.allowed_on(pile)
    run_of, run = _top_run(guess, pile)
    laid_by = view.laid_by
    threat, answers = (view.threat.total, layout.answers[view.threat.kind]) if view.threat else (0, 0)
    deadline = view.stalemate_in
    order: list[int] = []
    chosen_face_up = max(FORCE - move, 0)

    step = 0
    for step, whim in enumerate(whims, 1):
        # Choose the cards to lay; none means that the pile or the threat is taken.
        hand = hands[seat]
        held = hand or face_up[seat]
        if move or not held:
            cards = max(move, 0)
            if move == FORCE or not (held or threat):
                if held:
                    cards = stock.pop()
                else:
                    blind_left[seat] -= 1
                    cards = blind[seat][blind_left[seat]]
                deadline = step + STALEMATE_ACTIONS
                if cards & allowed:
                    held, hand = held | cards, hand and hand | cards
                else:
                    pile.append(cards)
                    cards = 0
            rank, allows, power, attack = rank_at[cards.bit_length()]
            move = ANY_MOVE
        elif cards := held & (answers if threat else allowed):
            rank, allows, power, attack = rank_at[(cards & -cards).bit_length()]
            if whim == NEXT_RANK and (others := cards & ~rank):
                rank, allows, power, attack = rank_at[(others & -others).bit_length()]
            cards &= rank
            if whim == ONE_CARD and cards != held:
                cards &= -cards

        if cards:
            if hand:
                hand ^= cards
                while stock and hand.bit_count() < hand_size:
                    hand |= stock.pop()
                    deadline = step + STALEMATE_ACTIONS
                hands[seat] = hand
            else:
                face_up[seat] = held ^ cards
                deadline = step + STALEMATE_ACTIONS
            count = cards.bit_count()
            run = run + count if in_a_row and rank == run_of else count
            turn = after[seat]
            if run >= BURNING_RUN or power == "burn":
                pile, allowed, run_of, threat, turn = [], everything, 0, 0, seat
                deadline = step + STALEMATE_ACTIONS
            else:
                pile.append(cards)
                allowed, run_of, laid_by = allows or allowed, rank, seat
                if power is None:
                    pass
                elif power in ("reverse", "wild_reverse"):
                    after, before = before, after
                    turn = after[seat]
                elif power == "attack":
                    threat = 0 if cards & layout.red else threat + attack * count
                    answers = layout.answers[power]
                elif power in ("miss", "dump"):
                    threat, answers = threat + count, layout.answers[power]
                elif power == "reset_again":
                    turn = seat
                elif power == "skip":
                    skipped = seat
                    for _ in range(min(count, len(circle) - 1)):
                        skipped = after[skipped]
                        owed[skipped] += 1
            if not (hand or blind_left[seat] or face_up[seat]):
                order.append(seat)
                circle.remove(seat)
                if until is None or until == seat or len(circle) == 1:
                    break
                turn = after[seat]
                after[before[seat]], before[turn] = turn, before[seat]
                deadline = step + STALEMATE_ACTIONS
        elif not threat or answers == dumps:
            taken = sum(pile)
            if threat:
                taken &= ~dumps
                deadline = step + STALEMATE_ACTIONS
            elif with_card and held and not hand:
                card, chosen_face_up = chosen_face_up or held & -held, 0
                taken, face_up[seat] = taken | card, held ^ card
                deadline = step + STALEMATE_ACTIONS
            hands[seat] |= taken
            pile, allowed, run_of, threat, owed = [], everything, 0, 0, [0] * len(owed)
            back = goes_back and laid_by != seat and laid_by in circle
            turn = laid_by if back and laid_by is not None else after[seat]
        else:
            if answers == layout.answers["miss"]:
                owed[seat] += threat - 1
            else:
                if stock:
                    deadline = step + STALEMATE_ACTIONS
                hands[seat] |= _take(threat, stock, pile)
                allowed, run = layout.allowed_on(pile), min(run, sum(pile).bit_count())
            threat, turn = 0, after[seat]

        if step >= deadline:
            break
        while owed[turn]:
            owed[turn] -= 1
            turn = after[turn]
        if threat and turn == laid_by:
            threat = 0
        seat = turn

    if not order or (until is not None and until not in order):
        order += sorted(circle, key=lambda s: (hands[s] | face_up[s]).bit_count() + blind_left[s])
    return Outcome(order, step)


def _swap_and_open(
    guess: Guess, hands: list[int], face_up: list[int], stock: list[int], pile: list[int], chosen: int
) -> int:
    """The viewer lays `chosen` face up, and the others their best cards. Returns the starter."""
    seats = [seat for seat, player in enumerate(guess.view.players) if player.is_in]
    for seat in seats:
        cards = rest = hands[seat] | face_up[seat]
        if chosen and seat == guess.view.seat:
            rest ^= chosen
        else:
            for _ in range(TABLE_CARDS):
                rest ^= 1 << rest.bit_length() - 1
        hands[seat], face_up[seat] = rest, cards ^ rest
    layout, opening = guess.layout, guess.view.rules.opening
    if opening == "flip":
        pile.append(stock.pop())
    if opening not in ("lowest_holder", "lowest_face_up"):
        return seats[0]
    ordinary = [cards & layout.ordinary for cards in (hands if opening == "lowest_holder" else face_up)]
    lowest = [layout.rank_at[(cards & -cards).bit_length()].cards or layout.everything for cards in ordinary]
    return min(seats, key=lowest.__getitem__)


def _neighbours(circle: list[int], seats: int) -> tuple[list[int], list[int]]:
    after, before = [0] * seats, [0] * seats
    for index, seat in enumerate(circle):
        after[circle[index - 1]], before[seat] = seat, circle[index - 1]
    return after, before


def _top_run(guess: Guess, pile: list[int]) -> tuple[int, int]:
    """The rank on top of a pile of single cards, and how many of it lie in a row."""
    rank = guess.layout.rank_at[pile[-1].bit_length()].cards if pile else 0
    run = 0
    while run < len(pile) and pile[-1 - run] & rank:
        run += 1
    return rank, run


def _take(count: int, stock: list[int], pile: list[int]) -> int:
    """The price of an attack: from the stock, and then from the bottom of the pile."""
    taken = 0
    for _ in range(count):
        if stock:
            taken |= stock.pop()
        elif pile:
            card = pile[0] & -pile[0]
            taken |= card
            pile[0] ^= card
            if not pile[0]:
                del pile[0]
    return taken
