"""What follows from an action."""

from collections.abc import Sequence

from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.rules.mia.actions import Announce, Call, Concede, MiaAction, Pass, Roll
from games.rules.mia.events import (
    Announced,
    Called,
    Conceded,
    KnockedOut,
    LivesLost,
    MiaEvent,
    Passed,
    Rolled,
    RoundOpened,
)
from games.rules.mia.ladder import MIA, falls_short, value_of
from games.rules.mia.legal import objection
from games.rules.mia.model import State, neighbour, still_in
from games.rules.mia.options import Rules
from games.rules.mia.view import view


def decide(state: State, seat: int, action: MiaAction, chance: Chance) -> list[MiaEvent]:
    if reason := objection(view(state, seat), action):
        raise IllegalAction(reason)
    match action:
        case Roll():
            first, second = chance.roll(2)
            return [Rolled(seat, (first, second), looked=state.rules.look or state.claim is None)]
        case Announce(value):
            return [_announce(state, seat, value)]
        case Pass():
            return [Passed(seat, neighbour(state.lives, seat))]
        case Call():
            return _call(state, seat)
        case Concede():
            assert state.claim
            return [Conceded(seat, state.claim.answerer, state.claim.value, 1), *_charge(state, seat, 1)]


def _announce(state: State, seat: int, value: int) -> Announced:
    known = state.dice_known_to(seat)
    return Announced(
        seat,
        value,
        owner=state.claim.owner if state.claim and state.claim.value == value else seat,
        to=neighbour(state.lives, seat),
        as_they_lie=not state.must_announce,
        bluff=known is not None and falls_short(state.rules, known, value),
    )


def _call(state: State, seat: int) -> list[MiaEvent]:
    assert state.claim
    assert state.cup
    claim, dice = state.claim, state.cup.dice
    loser = claim.answerer if falls_short(state.rules, dice, claim.value) else seat
    cost = 2 if MIA in (claim.value, value_of(dice)) else 1
    return [Called(seat, claim.answerer, claim.value, dice, loser, cost), *_charge(state, loser, cost)]


def _charge(state: State, loser: int, cost: int) -> list[MiaEvent]:
    lives = lives_after(state.lives, loser, cost)
    events: list[MiaEvent] = [LivesLost(loser, state.lives[loser] - lives[loser], lives[loser])]
    if not lives[loser]:
        events.append(KnockedOut(loser, len(still_in(state.lives))))
    if len(still_in(lives)) > 1:
        events.append(RoundOpened(next_opener(state.rules, lives, loser)))
    return events


def lives_after(lives: Sequence[int], loser: int, cost: int) -> tuple[int, ...]:
    return tuple(max(0, left - cost) if seat == loser else left for seat, left in enumerate(lives))


def next_opener(rules: Rules, lives: Sequence[int], loser: int) -> int:
    if rules.next_round == "loser" and lives[loser]:
        return loser
    return neighbour(lives, loser, -1 if rules.next_round == "before_loser" else 1)
