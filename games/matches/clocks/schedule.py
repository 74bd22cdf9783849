"""When a match next needs the server: for a timeout, a bot's turn, the end of a pause or a table's expiry."""

import zlib
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.matches.clocks.deadlines import clock_start, deadline
from games.matches.log.snapshot import Header, Position, Snapshot
from games.matches.models import Status, WakeFor


class WakeUp(NamedTuple):
    at: datetime
    purpose: str
    seat: int | None  # None when an open table expires, or a pause ends


def next_wake_up(snapshot: Snapshot) -> WakeUp | None:
    header, position = snapshot.header, snapshot.position
    if position is None:
        return WakeUp(deadline(header).at, WakeFor.CLOCK, None) if header.status == Status.OPEN else None
    if until := paused_until(snapshot):
        return WakeUp(until, WakeFor.CLOCK, None)
    return min((_wake_up_for(header, position, seat) for seat in position.match_state.to_act), default=None)


def paused_until(snapshot: Snapshot) -> datetime | None:
    """Return when the match's pause ends, or None. A pause also ends when every person has forfeited."""
    header, position = snapshot.header, snapshot.position
    if header.paused_until is None or position is None or position.match_state.end:
        return None
    return None if deserted(header, position) else header.paused_until


def is_on_the_clock(snapshot: Snapshot, seat: int) -> bool:
    """Return whether the seat is to act, in a match that is not paused."""
    return bool(snapshot.position and snapshot.position.opened[seat] and not paused_until(snapshot))


def deserted(header: Header, position: Position) -> bool:
    """Return whether every person has forfeited, so that only house bots are left."""
    forfeited = position.match_state.forfeited
    return all(player.level or seat in forfeited for seat, player in enumerate(header.players))


def people_in_play(header: Header, position: Position) -> list[int]:
    """Return the seats that are still in the game, apart from those of house bots."""
    return [seat for seat in position.match_state.contenders if header.players[seat].level is None]


def _wake_up_for(header: Header, position: Position, seat: int) -> WakeUp:
    level = header.players[seat].level
    if level is None:
        return WakeUp(deadline(header, position, seat).at, WakeFor.CLOCK, seat)
    start = clock_start(header, position, seat)
    if deserted(header, position):
        return WakeUp(start, WakeFor.BOT, seat)
    purpose = WakeFor.HARD_BOT if level == "hard" else WakeFor.BOT
    return WakeUp(start + _bot_delay(header, seat, position.match_state.prompts[seat]), purpose, seat)


def _bot_delay(header: Header, seat: int, prompt: int | None) -> timedelta:
    """Return how long a bot waits to move. It depends only on public facts, so it reveals no card or die."""
    spread = zlib.crc32(f"{header.id}:{seat}:{prompt}".encode()) / 2**32
    return timedelta(seconds=settings.TAPROOM_BOT_DELAY * (0.7 + 0.6 * spread))
