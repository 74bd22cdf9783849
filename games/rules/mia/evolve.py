"""Applies an event to the state. No rule belongs here, because each event states all that changed."""

from msgspec.structs import asdict, replace

from games.engine.contract import with_seat
from games.rules.mia import events as ev
from games.rules.mia.ladder import MIA
from games.rules.mia.model import Claim, Cup, Move, Showdown, State
from games.rules.mia.throw import exchanges_in

REMEMBERED_EXCHANGES = 24  # every view carries these, so they must stay few


def evolve(state: State, event: ev.AnyEvent) -> State:
    match event:
        case ev.RoundOpened(seat):
            return replace(state, round=state.round + 1, turn=seat)
        case ev.Rolled(seat, dice, looked, again):
            trail = (*state.trail, Move(seat, "reroll" if again else "roll"))
            return replace(state, cup=Cup(dice, seat, looked), must_announce=True, trail=trail)
        case ev.Announced(seat, value, owner, to, as_they_lie):
            trail = (*state.trail, Move(seat, "raise" if as_they_lie else "announce", value))
            return replace(state, claim=Claim(value, owner, seat), turn=to, must_announce=False, trail=trail)
        case ev.Passed(seat, to):
            assert state.claim
            trail = (*state.trail, Move(seat, "pass", state.claim.value))
            return replace(state, claim=replace(state.claim, answerer=seat), turn=to, trail=trail)
        case ev.Called(seat, accused, claim, dice, loser, cost):
            return _close_round(state, Showdown(seat, accused, claim, dice, loser, cost))
        case ev.Conceded(seat, claimant, claim, cost):
            return _close_round(state, Showdown(seat, claimant, claim, None, seat, cost))
        case ev.Uncovered(seat, to, dice, true, cost):
            return _close_round(
                state, Showdown(to, seat, MIA, dice, to if true else seat, cost, uncovered=True)
            )
        case ev.Left(seat, ends_round):
            state = replace(state, lives=with_seat(state.lives, seat, 0), last=None)
            return _close_round(state, None) if ends_round else state
        case ev.LivesLost(seat, _, left):
            return replace(state, lives=with_seat(state.lives, seat, left))
        case ev.KnockedOut(seat, place):
            return replace(state, places=with_seat(state.places, seat, place))
        case ev.SetUp():
            return replace(state, round=1, turn=0, **asdict(event))


def _close_round(state: State, showdown: Showdown | None) -> State:
    exchanges = (*state.exchanges, *exchanges_in(state.rules, state.trail, showdown))[-REMEMBERED_EXCHANGES:]
    return replace(
        state,
        turn=None,
        must_announce=False,
        claim=None,
        cup=None,
        trail=(),
        last=showdown,
        exchanges=exchanges,
    )
