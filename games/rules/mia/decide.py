"""Mia's rules: this module turns a legal action into the events that follow from it."""

from collections.abc import Sequence

from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.rules.mia import events as ev
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.ladder import MIA, cost_of_call, falls_short, value_of
from games.rules.mia.legal import objection
from games.rules.mia.model import State, neighbour, still_in
from games.rules.mia.options import Rules
from games.rules.mia.view import view_of


def decide(state: State, seat: int, action: AnyAction, chance: Chance) -> list[ev.AnyEvent]:
    if reason := objection(view_of(state, seat), action):
        raise IllegalAction(reason)
    match action:
        case Roll():
            first, second = chance.roll(2)
            looked = not state.must_announce and (state.rules.look or state.claim is None)
            return [ev.Rolled(seat, (first, second), looked, again=state.must_announce)]
        case Announce(value) if value == MIA and state.rules.uncover:
            return [_announce(state, seat, value), *_uncover(state, seat)]
        case Announce(value):
            return [_announce(state, seat, value)]
        case Pass():
            return [ev.Passed(seat, neighbour(state.lives, seat))]
        case Call():
            return _call(state, seat)
        case Concede():
            assert state.claim
            answerer = state.claim.answerer
            return [
                ev.Conceded(seat, answerer, state.claim.value, 1),
                *settle(state, seat, answerer, seat, 1),
            ]


def _announce(state: State, seat: int, value: int) -> ev.Announced:
    known = state.dice_known_to(seat)
    return ev.Announced(
        seat,
        value,
        owner=state.claim.owner if state.claim and state.claim.value == value else seat,
        to=neighbour(state.lives, seat),
        as_they_lie=not state.must_announce,
        bluff=known is not None and falls_short(state.rules, known, value),
    )


def _call(state: State, seat: int) -> list[ev.AnyEvent]:
    assert state.claim
    assert state.cup
    claim, dice = state.claim, state.cup.dice
    loser = claim.answerer if falls_short(state.rules, dice, claim.value) else seat
    cost = cost_of_call(state.rules.double_stakes, claimed=claim.value == MIA, rolled=value_of(dice) == MIA)
    called = ev.Called(seat, claim.answerer, claim.value, dice, loser, cost)
    return [called, *settle(state, seat, claim.answerer, loser, cost)]


def _uncover(state: State, seat: int) -> list[ev.AnyEvent]:
    assert state.cup
    dice, to = state.cup.dice, neighbour(state.lives, seat)
    if value_of(dice) != MIA:
        cost = cost_of_call(state.rules.double_stakes, claimed=True, rolled=False)
        return [ev.Uncovered(seat, to, dice, False, cost), *settle(state, to, seat, seat, cost)]
    lives = lives_after_true_mia(state.lives, seat)
    return [ev.Uncovered(seat, to, dice, True, 1), *end_round(state, lives, seat)]


def settle(state: State, caller: int, answerer: int, loser: int, cost: int) -> list[ev.AnyEvent]:
    lives = lives_after(state.lives, loser, cost)
    return end_round(state, lives, _next_opener(state.rules, lives, caller, answerer, loser))


def end_round(state: State, lives: Sequence[int], opener: int) -> list[ev.AnyEvent]:
    events: list[ev.AnyEvent] = []
    survivors = len(still_in(lives))
    for seat, (before, left) in enumerate(zip(state.lives, lives, strict=True)):
        if left < before:
            events.append(ev.LivesLost(seat, before - left, left))
            if not left:
                events.append(ev.KnockedOut(seat, survivors + 1))
    ends_early = state.rules.ends == "first_out" and survivors < len(still_in(state.lives))
    return events if ends_early or survivors < 2 else [*events, ev.RoundOpened(opener)]


def leave(state: State, seat: int) -> list[ev.AnyEvent]:
    involved = (state.turn, state.claim.owner, state.claim.answerer) if state.claim else (state.turn,)
    if seat not in involved:
        return [ev.Left(seat, ends_round=False)]
    return [ev.Left(seat, ends_round=True), ev.RoundOpened(neighbour(state.lives, seat))]


def lives_after(lives: Sequence[int], loser: int, cost: int) -> tuple[int, ...]:
    return tuple(max(0, left - cost) if seat == loser else left for seat, left in enumerate(lives))


def lives_after_true_mia(lives: Sequence[int], announcer: int) -> tuple[int, ...]:
    return tuple(left if seat == announcer else max(0, left - 1) for seat, left in enumerate(lives))


def _next_opener(rules: Rules, lives: Sequence[int], caller: int, answerer: int, loser: int) -> int:
    """Return the seat that opens the next round. `answerer` is the player who answered for the claim."""
    if rules.next_round in ("before_loser", "after_loser"):
        return neighbour(lives, loser, -1 if rules.next_round == "before_loser" else 1)
    winner = answerer if loser == caller else caller
    opener = {"loser": loser, "caller": caller, "winner": winner}[rules.next_round]
    return opener if lives[opener] else neighbour(lives, opener)
