"""Working out when a clock runs out. All code that enforces or shows a deadline calls `deadline`."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from games.matches.log.snapshot import Downtime, Header, Position
from games.matches.models import NO_CLOCK, Origin, Status

# People need time to reconnect after an outage, so a clock then has at least this long left. A shorter clock
# gets its full time.
MIN_TIME_AFTER_OUTAGE = timedelta(seconds=60)
# At a night's table, someone who has run out of time has this many seconds a move, until they move again.
ABSENT_PLAYER_CLOCK = 10
# A match with no clock still needs a wake-up. Its night ends it long before these seconds have passed.
WITHOUT_A_CLOCK = 7 * 86_400


class Deadline(NamedTuple):
    at: datetime
    extended: bool  # the clock was given time back because the site was down


def deadline(header: Header, position: Position | None = None, seat: int = 0) -> Deadline:
    """Return when the seat's clock runs out, or, with no position, when the open table expires.

    Two things can put a deadline off. A clock starts afresh at `clock_reset_at`, which is set when a pause
    ends or the system's time is set back. It also gets back the time of each outage.
    """
    if position is None:
        opened, allowed = header.created_at, timedelta(seconds=header.join_within)
    else:
        opened, allowed = _opened(position, seat), timedelta(seconds=_seconds_for(header, position, seat))
    if header.clock_reset_at is None and not header.outages:  # the usual case, on every move's path
        return Deadline(opened + allowed, extended=False)
    at = with_outages(clock_start(header, position, seat), allowed, header.outages)
    # Players expect a new clock after a pause, so that does not count as an extension.
    return Deadline(at, extended=at != max(opened, header.resumed_at or opened) + allowed)


def clock_start(header: Header, position: Position | None = None, seat: int = 0) -> datetime:
    """Return when the seat's clock started, or last started afresh. With no position, return the table's."""
    if position is None:
        return counted_from(header, 0, header.created_at)
    return counted_from(header, position.match_state.prompts[seat] or 0, _opened(position, seat))


def counted_from(header: Header, seq: int, opened: datetime) -> datetime:
    """Return the start of a wait that step `seq` opened at that time, allowing for a reset of the clocks."""
    if (reset_at := header.clock_reset_at) is None:
        return opened
    # This compares step numbers and not times, because the system's time may have been set back.
    opened_before_reset = header.clock_reset_seq is not None and seq <= header.clock_reset_seq
    return reset_at if opened_before_reset else max(opened, reset_at)


def earliest_start(header: Header, position: Position | None) -> datetime | None:
    """Return the start of the clock that has run longest, or None if no clock runs."""
    if position is None:
        return clock_start(header) if header.status == Status.OPEN else None
    return min((clock_start(header, position, seat) for seat in position.match_state.to_act), default=None)


def with_outages(start: datetime, allowed: timedelta, outages: Iterable[Downtime]) -> datetime:
    """Return when `allowed` has passed since `start`, not counting outages. Overlaps are given back once."""
    runs_out, counted_until = start + allowed, start
    for began_at, ended_at in sorted(outages, key=lambda outage: outage.began_at or outage.ended_at):
        if ended_at <= counted_until or (began_at and began_at >= runs_out):
            continue
        if began_at is None:
            runs_out = ended_at + allowed
        else:
            lost = ended_at - max(began_at, counted_until)
            runs_out = max(runs_out + lost, ended_at + min(allowed, MIN_TIME_AFTER_OUTAGE))
        counted_until = ended_at
    return runs_out


def _opened(position: Position, seat: int) -> datetime:
    opened = position.opened[seat]
    assert opened is not None, "Only a seat that is to act has a clock."
    return opened


def _seconds_for(header: Header, position: Position, seat: int) -> int:
    """Return the seat's time for a move. An absent player gets less, because others wait."""
    if seat in position.match_state.late:  # the clock has run out, so the rest of the turn is played at once
        return 0
    if header.clock == NO_CLOCK:
        return WITHOUT_A_CLOCK
    absent = header.origin == Origin.NIGHT and position.match_state.timeouts[seat] and not header.slow
    return min(header.clock, ABSENT_PLAYER_CLOCK) if absent else header.clock
