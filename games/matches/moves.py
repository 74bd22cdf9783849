"""Checking a move against a snapshot, and working out its result. Nothing here touches the database."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from msgspec.structs import replace

from config import clock
from config.refusal import Refusal
from games.engine import referee
from games.engine.errors import IllegalAction, MalformedAction
from games.engine.match_state import Source
from games.engine.messages import Action, Resign
from games.engine.referee import Move
from games.matches.clocks import deadlines, schedule
from games.matches.log.snapshot import Header, Position, Snapshot, advance

# A proposal returns the match as it would be after the move, or raises Refusal. It is a function so that it
# can be tried again on a newer snapshot if another move is stored first.
Proposal = Callable[[Snapshot], Snapshot]


def by_player(
    user_id: int | None, prompt: int | None, raw_action: object, for_seat: int | None = None
) -> Proposal:
    def propose(snapshot: Snapshot) -> Snapshot:
        seat, position = seat_for(snapshot, user_id, for_seat), _dealt(snapshot)
        try:
            action = referee.read_action(snapshot.header.game, raw_action)
        except MalformedAction as error:
            raise Refusal("illegal_action", str(error), 422) from None
        _require_prompt(snapshot, position, seat, prompt)
        return _act(snapshot, position, seat, action, Source.PLAYER)

    return propose


def resignation(user_id: int, for_seat: int | None = None) -> Proposal:
    def propose(snapshot: Snapshot) -> Snapshot:
        seat, position = seat_for(snapshot, user_id, for_seat), _dealt(snapshot)
        if position.match_state.end:
            raise match_over()
        return _act(snapshot, position, seat, Resign(), Source.PLAYER)

    return propose


def by_bot(seat: int, prompt: int | None, action: Action) -> Proposal:
    def propose(snapshot: Snapshot) -> Snapshot:
        position = _dealt(snapshot)
        _require_prompt(snapshot, position, seat, prompt)
        return _act(snapshot, position, seat, action, Source.BOT)

    return propose


def timed_out(snapshot: Snapshot, seat: int) -> Snapshot:
    return after(snapshot, referee.time_out(_dealt(snapshot).match_state, seat, snapshot.chance()))


def time_called(snapshot: Snapshot) -> Snapshot:
    if snapshot.over:
        raise match_over()
    return after(snapshot, referee.call_time(_dealt(snapshot).match_state))


def after(snapshot: Snapshot, move: Move) -> Snapshot:
    """Return the snapshot that follows the move. It drops outages that can affect no running clock."""
    header, position = snapshot.header, advance(snapshot.position, move, clock.now())
    if header.outages and _outlived_outages(header, position):
        header = replace(header, outages=())
    return Snapshot(header, position)


def _outlived_outages(header: Header, position: Position) -> bool:
    """Return whether every running clock started after the last of the header's outages."""
    start = deadlines.earliest_start(header, position)
    return start is None or all(outage.ended_at <= start for outage in header.outages)


def _act(snapshot: Snapshot, position: Position, seat: int, action: Action, source: Source) -> Snapshot:
    try:
        return after(snapshot, referee.act(position.match_state, seat, action, snapshot.chance(), source))
    except IllegalAction as error:
        raise Refusal("illegal_action", str(error), 422) from None


def match_over() -> Refusal:
    return Refusal("match_over", _("The match is over."), 409)


def not_seated() -> Refusal:
    return Refusal("not_seated", _("You have no seat at this table."), 403)


def seat_for(snapshot: Snapshot, user_id: int | None, asked: int | None) -> int:
    """Return the seat that was asked for, or else the user's own. Raise Refusal if they do not play it."""
    if asked is not None and asked not in snapshot.seats_of(user_id):
        raise Refusal("not_seated", _("That seat is not yours to play."), 403)
    seat = snapshot.index_of(user_id) if asked is None else asked
    if seat is None:
        raise not_seated()
    return seat


def _dealt(snapshot: Snapshot) -> Position:
    if snapshot.position is None:
        raise Refusal("not_started", _("The match has not started."), 409)
    return snapshot.position


def _require_prompt(snapshot: Snapshot, position: Position, seat: int, prompt: int | None) -> None:
    if schedule.paused_until(snapshot):
        raise Refusal("paused", _("The match is paused."), 409)
    # A play out of turn is tied to the latest step, so that it cannot land on another position.
    current = snapshot.seq if snapshot.out_of_turn(seat) else position.match_state.prompts[seat]
    if current is None:
        detail = _("The match is over.") if position.match_state.end else _("It is not your turn.")
        raise Refusal("stale_prompt", detail, 409)
    if prompt != current:
        raise Refusal("stale_prompt", _("That decision has already been made; the table has moved on."), 409)
