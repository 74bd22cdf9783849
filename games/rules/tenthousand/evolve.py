"""Bookkeeping: the state after an event."""

from typing import TypeVar

from msgspec.structs import replace

from games.rules.tenthousand import events as ev
from games.rules.tenthousand.model import Bust, State

T = TypeVar("T")


def evolve(state: State, event: ev.AnyEvent) -> State:
    match event:
        case ev.Rolled():
            return replace(state, roll=event.dice)
        case ev.Kept():
            aside = () if event.hot else (*state.aside, event.dice)
            return replace(state, roll=(), aside=aside, turn_points=state.turn_points + event.points)
        case ev.Banked():
            state = _with_score(state, event.seat, event.score, banked_at=max(state.banked_at) + 1)
            return _end_turn(state, event, event.points)
        case ev.Busted():
            if event.wiped:
                state = _with_score(state, event.seat, 0, banked_at=0)
            bust = Bust(event.seat, state.roll, event.lost, event.wiped)
            return _end_turn(replace(state, last_bust=bust), event, 0)
        case ev.RolledOff():
            return replace(state, turn=event.starter)
        case ev.LastRoundBegan():
            return replace(state, closer=event.seat)
        case ev.WonOutright():
            return replace(state, turn=None, turn_points=0, outright_winner=event.seat)


def _with_score(state: State, seat: int, score: int, banked_at: int) -> State:
    return replace(
        state, scores=_put(state.scores, seat, score), banked_at=_put(state.banked_at, seat, banked_at)
    )


def _end_turn(state: State, event: ev.Banked | ev.Busted, banked: int) -> State:
    last_turns = _put(state.last_turns, event.seat, banked)
    return replace(
        state,
        turn=event.next_seat,
        roll=(),
        aside=(),
        turn_points=0,
        last_turns=last_turns,
        previous=event.seat,
    )


def _put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
