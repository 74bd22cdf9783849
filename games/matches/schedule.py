"""When a match next needs attention: deadlines, bots' pauses and the expiry of open tables."""

import zlib
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.matches.models import Status, WakeFor
from games.matches.snapshot import Header, Position, Snapshot


class WakeUp(NamedTuple):
    at: datetime
    purpose: str
    seat: int | None  # None: the open table expires


def next_wake_up(snapshot: Snapshot) -> WakeUp | None:
    header, position = snapshot.header, snapshot.position
    if position is None:
        return WakeUp(expiry(header), WakeFor.CLOCK, None) if header.status == Status.OPEN else None
    wake_ups = [
        WakeUp(opened + _pause(header, position, seat), WakeFor.BOT, seat)
        if header.players[seat].level
        else WakeUp(deadline(header, opened), WakeFor.CLOCK, seat)
        for seat, opened in enumerate(position.opened)
        if opened
    ]
    return min(wake_ups, default=None)


def deadline(header: Header, opened: datetime) -> datetime:
    return _afresh(header, opened) + timedelta(seconds=header.clock)


def expiry(header: Header) -> datetime:
    return _afresh(header, header.created_at) + timedelta(seconds=header.join_within)


def deserted(header: Header, position: Position) -> bool:
    """Every person has forfeited, so the bots need not keep anyone entertained."""
    forfeited = position.table.forfeited
    return all(player.level or seat in forfeited for seat, player in enumerate(header.players))


def _afresh(header: Header, began: datetime) -> datetime:
    return max(began, header.clock_reset_at) if header.clock_reset_at else began


def _pause(header: Header, position: Position, seat: int) -> timedelta:
    """It varies, but only with what is public, so it tells nothing of a bot's cards or dice."""
    if deserted(header, position):
        return timedelta(0)
    spread = zlib.crc32(f"{header.id}:{seat}:{position.table.prompts[seat]}".encode()) / 2**32
    return timedelta(seconds=settings.TAPROOM_BOT_DELAY * (0.7 + 0.6 * spread))
