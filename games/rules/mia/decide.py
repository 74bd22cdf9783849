"""What follows from an action."""

from collections.abc import Sequence

from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.rules.mia import events as ev
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.ladder import cost_of_call, falls_short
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
            return [ev.Rolled(seat, (first, second), looked=state.rules.look or state.claim is None)]
        case Announce(value):
            return [_announce(state, seat, value)]
        case Pass():
            return [ev.Passed(seat, neighbour(state.lives, seat))]
        case Call():
            return _call(state, seat)
        case Concede():
            assert state.claim
            return [ev.Conceded(seat, state.claim.answerer, state.claim.value, 1), *_charge(state, seat, 1)]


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
    cost = cost_of_call(claim.value, dice)
    return [ev.Called(seat, claim.answerer, claim.value, dice, loser, cost), *_charge(state, loser, cost)]


def _charge(state: State, loser: int, cost: int) -> list[ev.AnyEvent]:
    lives = lives_after(state.lives, loser, cost)
    events: list[ev.AnyEvent] = [ev.LivesLost(loser, state.lives[loser] - lives[loser], lives[loser])]
    if not lives[loser]:
        events.append(ev.KnockedOut(loser, len(still_in(state.lives))))
    if len(still_in(lives)) > 1:
        events.append(ev.RoundOpened(next_opener(state.rules, lives, loser)))
    return events


def lives_after(lives: Sequence[int], loser: int, cost: int) -> tuple[int, ...]:
    return tuple(max(0, left - cost) if seat == loser else left for seat, left in enumerate(lives))


def next_opener(rules: Rules, lives: Sequence[int], loser: int) -> int:
    if rules.next_round == "loser" and lives[loser]:
        return loser
    return neighbour(lives, loser, -1 if rules.next_round == "before_loser" else 1)
