"""When a match next needs the server: for a timeout, a bot's move, the end of a pause or a table's expiry."""

import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import attrgetter
from random import Random
from typing import NamedTuple

from django.conf import settings

from games.engine.messages import Action
from games.matches.clocks.deadlines import clock_start, counted_from, deadline
from games.matches.log.snapshot import Header, Position, Snapshot
from games.matches.models import Status, WakeFor

# While a play out of turn is possible, a bot that is to act waits at least this long after each step.
TIME_TO_JUMP_IN = timedelta(seconds=2.2)
# A bot that plays out of turn takes between these many seconds, as a person would.
BOT_REFLEXES = (1.2, 2.0)


class WakeUp(NamedTuple):
    at: datetime
    purpose: str
    seat: int | None  # None when an open table expires, or a pause ends
    out_of_turn: Action | None = None  # what a bot that is not to act will play then


def next_wake_up(snapshot: Snapshot) -> WakeUp | None:
    header, position = snapshot.header, snapshot.position
    if position is None:
        return WakeUp(deadline(header).at, WakeFor.CLOCK, None) if header.status == Status.OPEN else None
    if until := paused_until(snapshot):
        return WakeUp(until, WakeFor.CLOCK, None)
    due = [_wake_up_for(header, position, seat) for seat in position.match_state.to_act]
    if position.match_state.interruptible and not deserted(header, position):
        due += _bots_out_of_turn(header, position)
    return min(due, key=attrgetter("at"), default=None)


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
    # The pause depends only on public facts, so it reveals no card or die, nor who could jump in.
    spread = zlib.crc32(f"{header.id}:{seat}:{position.match_state.prompts[seat]}".encode()) / 2**32
    at = start + timedelta(seconds=settings.TAPROOM_BOT_DELAY * (0.7 + 0.6 * spread))
    if position.match_state.interruptible:
        at = max(at, _latest_step_at(header, position) + TIME_TO_JUMP_IN)
    return WakeUp(at, purpose, seat)


def _bots_out_of_turn(header: Header, position: Position) -> Iterator[WakeUp]:
    """Yield a wake-up for each bot that will play out of turn, unless somebody is quicker.

    Every process must come to the same answer, and no player may foresee it. So it follows from the seed.
    """
    match_state = position.match_state
    for seat, player in enumerate(header.players):
        if player.level and match_state.out_of_turn(seat):
            rng = Random(header.seed + f"out of turn:{seat}:{match_state.seq}".encode())
            view = header.game.view(match_state.state, seat)
            if action := header.game.bot_out_of_turn(view, player.level, rng):
                at = _latest_step_at(header, position) + timedelta(seconds=rng.uniform(*BOT_REFLEXES))
                yield WakeUp(at, WakeFor.BOT, seat, action)


def _latest_step_at(header: Header, position: Position) -> datetime:
    return counted_from(header, position.step.seq, position.at)
