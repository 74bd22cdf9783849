"""When a match next needs attention: deadlines, bots' pauses and the expiry of open tables."""

import zlib
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.matches.log.snapshot import Downtime, Header, Position, Snapshot
from games.matches.models import Origin, Status, WakeFor

# People need time to find their way back, so this much is left after an outage, or the whole clock if less.
LEAST_LEFT = timedelta(seconds=60)
# At a night's table, the seconds a move of someone who has run out of time, until they move again.
HURRIED_CLOCK = 10


class WakeUp(NamedTuple):
    at: datetime
    purpose: str
    seat: int | None  # None: the open table expires, or the pause ends


def next_wake_up(snapshot: Snapshot) -> WakeUp | None:
    header, position = snapshot.header, snapshot.position
    if position is None:
        return WakeUp(expiry(header), WakeFor.CLOCK, None) if header.status == Status.OPEN else None
    if until := paused_until(snapshot):
        return WakeUp(until, WakeFor.CLOCK, None)
    wake_ups = [
        _wake_up_for(header, position, seat, opened) for seat, opened in enumerate(position.opened) if opened
    ]
    return min(wake_ups, default=None)


def paused_until(snapshot: Snapshot) -> datetime | None:
    """A pause is over once the match is, or once nobody is left who asked for it."""
    header, position = snapshot.header, snapshot.position
    if (
        header.paused_until is None
        or position is None
        or position.match_state.end
        or deserted(header, position)
    ):
        return None
    return header.paused_until


def deadline(
    header: Header, opened: datetime, prompt: int | None = None, seconds: int | None = None
) -> datetime:
    start, allowed = _start(header, opened, prompt), timedelta(0, seconds or header.clock)
    return after_outages(start, allowed, header.outages) if header.outages else start + allowed


def clock_of(header: Header, position: Position, seat: int) -> int:
    """In seconds. A whole room may be waiting for a night's table."""
    hurried = header.origin == Origin.NIGHT and position.match_state.timeouts[seat] and not header.slow
    return min(header.clock, HURRIED_CLOCK) if hurried else header.clock


def turn_deadline(snapshot: Snapshot, seat: int) -> datetime | None:
    """None unless that seat is to act, on a clock that runs."""
    position = snapshot.position
    if position is None or (opened := position.opened[seat]) is None or paused_until(snapshot):
        return None
    header = snapshot.header
    return deadline(header, opened, position.match_state.prompts[seat], clock_of(header, position, seat))


def expiry(header: Header) -> datetime:
    start = _start(header, header.created_at, 0)
    return after_outages(start, timedelta(seconds=header.join_within), header.outages)


def after_outages(start: datetime, allowed: timedelta, outages: Iterable[Downtime]) -> datetime:
    """When a clock runs out. Time in two outages at once is given back once."""
    runs_out, counted_until = start + allowed, start
    for began_at, ended_at in sorted(outages, key=lambda outage: outage.began_at or outage.ended_at):
        if ended_at <= counted_until or (began_at and began_at >= runs_out):
            continue
        if began_at is None:
            runs_out = ended_at + allowed
        else:
            lost = ended_at - max(began_at, counted_until)
            runs_out = max(runs_out + lost, ended_at + min(allowed, LEAST_LEFT))
        counted_until = ended_at
    return runs_out


def earliest_start(header: Header, position: Position | None) -> datetime | None:
    """Since when the longest-running clock has run, or None if none does."""
    if position is None:
        return _start(header, header.created_at, 0) if header.status == Status.OPEN else None
    decisions = zip(position.opened, position.match_state.prompts, strict=True)
    return min((_start(header, opened, prompt) for opened, prompt in decisions if opened), default=None)


def deserted(header: Header, position: Position) -> bool:
    """Every person has forfeited, so the bots need not keep anyone entertained."""
    forfeited = position.match_state.forfeited
    return all(player.level or seat in forfeited for seat, player in enumerate(header.players))


def people_in_play(header: Header, position: Position) -> list[int]:
    """The seats of those who are neither out nor house bots."""
    return [seat for seat in position.match_state.contenders if header.players[seat].level is None]


def _wake_up_for(header: Header, position: Position, seat: int, opened: datetime) -> WakeUp:
    level, prompt = header.players[seat].level, position.match_state.prompts[seat]
    if level is None:
        return WakeUp(deadline(header, opened, prompt, clock_of(header, position, seat)), WakeFor.CLOCK, seat)
    start = _start(header, opened, prompt)
    if deserted(header, position):
        return WakeUp(start, WakeFor.BOT, seat)
    purpose = WakeFor.HARD_BOT if level == "hard" else WakeFor.BOT
    return WakeUp(start + _pause(header, seat, prompt), purpose, seat)


def _start(header: Header, opened: datetime, prompt: int | None) -> datetime:
    if header.clock_reset_at is None:
        return opened
    if prompt is not None and header.clock_reset_seq is not None and prompt <= header.clock_reset_seq:
        return header.clock_reset_at
    return max(opened, header.clock_reset_at)


def _pause(header: Header, seat: int, prompt: int | None) -> timedelta:
    """It varies, but only with what is public, so it tells nothing of a bot's cards or dice."""
    spread = zlib.crc32(f"{header.id}:{seat}:{prompt}".encode()) / 2**32
    return timedelta(seconds=settings.TAPROOM_BOT_DELAY * (0.7 + 0.6 * spread))
