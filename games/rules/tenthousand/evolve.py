"""Applies an event to the state. No rule belongs here, because each event states all that changed."""

from msgspec.structs import asdict, replace

from games.engine.contract import with_seat
from games.rules.tenthousand import events as ev
from games.rules.tenthousand.model import Bust, Offer, State


def evolve(state: State, event: ev.AnyEvent) -> State:
    match event:
        case ev.Rolled():
            return replace(state, roll=event.dice, offer=None)
        case ev.Kept():
            aside = () if event.hot else (*state.aside, event.dice)
            return replace(state, roll=(), aside=aside, turn_points=state.turn_points + event.points)
        case ev.Banked():
            offer = Offer(event.points, event.offered, state.aside) if event.offered else None
            state = _with_score(state, event.seat, event.score)
            return _end_turn(state, event, event.points, run=0, offer=offer)
        case ev.Busted():
            if event.wiped or event.penalty:
                score = 0 if event.wiped else state.scores[event.seat] - event.penalty
                state = _with_score(state, event.seat, score)
            bust = Bust(event.seat, state.roll, event.lost, event.wiped, event.penalty)
            return _end_turn(replace(state, last_bust=bust), event, 0, run=event.run, offer=None)
        case ev.TookOver():
            assert state.offer
            return replace(state, aside=state.offer.aside, turn_points=event.points, offer=None)
        case ev.Left():
            if event.seat == state.turn:
                state = replace(state, roll=(), aside=(), turn_points=0, offer=None, previous=None)
            return replace(_with_score(state, event.seat, 0), turn=event.turn, left=(*state.left, event.seat))
        case ev.RolledOff():
            return replace(state, turn=event.starter, starter=event.starter or 0)
        case ev.LastRoundBegan():
            return replace(state, closer=event.seat)
        case ev.WonOutright():
            return replace(state, turn=None, turn_points=0, outright_winner=event.seat)
        case ev.SetUp():
            banked_at = tuple(seat + 1 if score else 0 for seat, score in enumerate(event.scores))
            return replace(state, turn=0, banked_at=banked_at, **asdict(event))


def _with_score(state: State, seat: int, score: int) -> State:
    banked_at = max(state.banked_at) + 1 if score else 0
    return replace(
        state,
        scores=with_seat(state.scores, seat, score),
        banked_at=with_seat(state.banked_at, seat, banked_at),
    )


def _end_turn(
    state: State, event: ev.Banked | ev.Busted, banked: int, *, run: int, offer: Offer | None
) -> State:
    last_turns = with_seat(state.last_turns, event.seat, banked)
    return replace(
        state,
        turn=event.next_seat,
        roll=(),
        aside=(),
        turn_points=0,
        last_turns=last_turns,
        previous=event.seat,
        busts=state.busts and with_seat(state.busts, event.seat, run),
        offer=offer,
    )
