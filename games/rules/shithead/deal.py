"""The rules from the shuffle to the first turn: the deal, the swap and the opening."""

from itertools import islice

from games.engine.chance import Chance
from games.rules.shithead import events as ev
from games.rules.shithead.cards import HEIGHT, Cards
from games.rules.shithead.evolve import evolve
from games.rules.shithead.fit import lowest_ordinary_rank
from games.rules.shithead.model import State, in_play
from games.rules.shithead.options import Rules, pack_count


def deal(rules: Rules, seats: int, chance: Chance) -> list[ev.AnyEvent]:
    deck = iter(chance.shuffle(rules.pack * pack_count(rules, seats)))
    sizes = (rules.table_cards, rules.table_cards, rules.hand_size)
    shares = tuple(ev.Share(*(tuple(islice(deck, size)) for size in sizes)) for _ in range(seats))
    dealt = ev.Dealt(shares, tuple(deck), rules.swap)
    return [dealt] if rules.swap else [dealt, *_opening(evolve(State(rules, ()), dealt))]


def deck_of(dealt: ev.Dealt) -> Cards:
    shared = (card for share in dealt.shares for card in share.blind + share.face_up + share.hand)
    return (*shared, *dealt.stock)


def seal_swap(state: State, seat: int, face_up: Cards) -> list[ev.AnyEvent]:
    sealed = ev.SwapSealed(seat, face_up)
    return [sealed, *finish_swap(evolve(state, sealed))]


def finish_swap(state: State) -> list[ev.AnyEvent]:
    """Return the events that end the swap, or none while a player has yet to choose."""
    if state.to_act:
        return []
    shown = ev.SwapsShown(tuple(player.sealed or player.face_up for player in state.players))
    return [shown, *_opening(evolve(state, shown))]


def _opening(state: State) -> list[ev.AnyEvent]:
    opening, seats = state.rules.opening, in_play(state)

    def lowest_height(seat: int) -> int:
        player = state.players[seat]
        rank = lowest_ordinary_rank(
            state.rules, player.hand if opening == "lowest_holder" else player.face_up
        )
        return HEIGHT[rank] if rank else len(HEIGHT)

    starter = min(seats, key=lowest_height) if opening in ("lowest_holder", "lowest_face_up") else seats[0]
    opened = ev.Opened(starter, lead_lowest=state.rules.opens_with_lowest)
    return [ev.TurnedUp(state.stock[0]), opened] if opening == "flip" else [opened]
