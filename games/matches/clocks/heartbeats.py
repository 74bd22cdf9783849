"""Heartbeats, which keep a player from losing on time while the server cannot receive their move.

Each web process updates its own `Heartbeat` row four times a second. The rows have two uses:

1. They say when a timeout is safe. A row's `heard_until` means "this process has read every move that was
   sent to it before this time". The tick enforces a deadline only when every process's `heard_until` has
   passed it.
2. They reveal outages. A gap in a heartbeat is stored as an `Outage`, and clocks get that time back. A
   process records its own gap when it recovers. If it never recovers, another process records the gap.

A rolling restart is not an outage, because some process takes moves throughout. `games.jobs.heartbeat` holds
the loop that calls `HeartbeatRecorder.beat`.
"""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic

from django.conf import settings
from django.db.models import Max, Sum

from config import clock
from games.matches.clocks.outages import record_outage
from games.matches.models import Heartbeat

Role = Heartbeat.Role

BEAT = timedelta(seconds=0.25)
# In embedded mode no other process waits for the row, so a beat is stored only this often.
STORE_INTERVAL = timedelta(seconds=2)
# When two beats are this far apart, moves may be waiting unread. Timeouts then wait for a few more beats.
LATE = timedelta(seconds=0.6)
BEATS_TO_CATCH_UP = 4
# A gap this long between two beats is an outage.
STALL = timedelta(seconds=2)
# When a process has been silent for this long, the others treat it as dead.
GRACE = timedelta(seconds=6)
# After a process stops, timeouts wait this long for its players to reconnect to another.
HANDOVER = timedelta(seconds=3)
# A process that stalls this often while the others work is marked as not `steady`. Timeouts do not wait for
# such a process, or no clock would ever run out.
MAX_LONE_STALLS = 5
STALLS_REMEMBERED_FOR = timedelta(minutes=5)

_BEAT_FIELDS = ("beat_at", "sockets", "players", "heard_until", "working_since", "steady")


class HeartbeatRecorder:
    """Stores the heartbeat of one web process, and records the outages that it notices.

    It uses no transaction, so that a process which freezes holds no lock.
    """

    def __init__(self) -> None:
        self.name = f"web:{secrets.token_hex(6)}"
        self._outage_cause: str | None = "a server started"  # set until a beat has dealt with the outage
        self._beat_at: datetime | None = None
        self._beat_monotonic = monotonic()  # `monotonic()` at the time of `_beat_at`
        self._heard_until: datetime | None = None
        self._stored: Heartbeat | None = None
        # This has an entry for each recent beat: None if it was on time, or else the time of the beat before
        # it.
        self._behind_since: deque[datetime | None] = deque(maxlen=BEATS_TO_CATCH_UP)
        self._lone_stalls: deque[datetime] = deque(maxlen=MAX_LONE_STALLS)

    def beat(self, sockets: int, players: int) -> None:
        """Store one beat. If this raises, the next beat that succeeds records an outage."""
        now, reading = clock.now(), monotonic()
        self._allow_for_time_set_back(now, reading)
        gap = now - (self._beat_at or now)
        if gap > STALL:
            self.miss("a server stalled")
        if self._outage_cause:
            self._behind_since.clear()
        else:
            self._behind_since.append(self._beat_at if gap > LATE else None)
        heard_until = min(filter(None, self._behind_since), default=now)
        try:
            if self._must_store(now):
                self._store(Heartbeat(self.name, Role.WEB, now, sockets, players, heard_until))
        except Exception:
            self.miss()
            raise
        self._beat_at, self._heard_until, self._outage_cause = now, heard_until, None
        self._beat_monotonic = reading

    def miss(self, cause: str = "the database was away") -> None:
        """Note that this process cannot take moves now. The next successful beat records the outage."""
        self._outage_cause = self._outage_cause or cause

    def stop(self) -> None:
        """Mark this process as stopped. That counts as an outage only if no other process is working."""
        row = Heartbeat.objects.filter(name=self.name)
        row.update(stopped=True, beat_at=clock.now(), heard_until=self._heard_until, sockets=0, players=0)

    def heard_until(self) -> datetime | None:
        """Return the time up to which this process has read its players' moves, or None during an outage.

        Embedded mode has only one process, so its tick asks here and not the database.
        """
        now = clock.now()
        if self._outage_cause or not self._heard_until or not self._beat_at or now - self._beat_at > STALL:
            return None
        return min(self._heard_until, now)

    def _allow_for_time_set_back(self, now: datetime, reading: float) -> None:
        """If the system's time was set back, move the last beat back too, so that a gap still shows."""
        last_beat = now - timedelta(seconds=reading - self._beat_monotonic)
        if self._beat_at and last_beat < self._beat_at - LATE:
            self._beat_at = self._heard_until = last_beat
            self._behind_since.clear()

    def _must_store(self, now: datetime) -> bool:
        if self._outage_cause or not self._stored or not settings.TAPROOM_EMBEDDED:
            return True
        return abs(now - self._stored.beat_at) > STORE_INTERVAL

    def _store(self, mine: Heartbeat) -> None:
        """Record any outage, save this process's row, and delete the rows of processes that have gone.

        Outages are stored first, because the saved row lets timeouts fire, and they must see the outages.
        """
        now, processes = mine.beat_at, list(Heartbeat.objects.filter(role=Role.WEB))
        others = [process for process in processes if process.name != self.name]
        mine.working_since = self._stored.working_since if self._stored and not self._outage_cause else now
        healthy_others = [
            process for process in others if process.steady and _is_working(process, now, STALL)
        ]
        if self._outage_cause and any(_worked_since(process, self._beat_at) for process in healthy_others):
            self._lone_stalls.append(now)
        mine.steady = sum(now - at < STALLS_REMEMBERED_FOR for at in self._lone_stalls) < MAX_LONE_STALLS
        # A process has no row if it is new, or if the others have already recorded its outage and deleted the
        # row.
        listed = len(others) < len(processes)
        waited_for = listed and (mine.steady or not healthy_others)
        if self._outage_cause and (waited_for or not others):
            record_outage(self._outage_cause, self._heard_until, now)
        gone = [process for process in others if self._check_if_gone(process, [mine, *others])]
        if listed:  # only update: if this process froze and its row was deleted, the row must stay gone
            Heartbeat.objects.filter(name=self.name).update(
                **{name: getattr(mine, name) for name in _BEAT_FIELDS}
            )
        else:
            _upsert(mine)
        self._stored = mine
        for process in gone:
            Heartbeat.objects.filter(name=process.name, beat_at=process.beat_at).delete()

    def _check_if_gone(self, process: Heartbeat, processes: Sequence[Heartbeat]) -> bool:
        """Return whether another process has gone, and record an outage if its players lost time.

        `processes` holds every web process's row, and the first is this process's own.
        """
        mine, now = processes[0], processes[0].beat_at
        if process.stopped:
            if any(_took_over(other, process) for other in processes):
                return abs(now - process.beat_at) > HANDOVER
        elif _is_working(process, now, STALL if self._outage_cause else GRACE):
            return False
        if process.steady or not mine.steady:
            cause = "a server restarted" if process.stopped else "a server stopped"
            record_outage(cause, process.heard_until or process.beat_at, now)
        return True


def _is_working(process: Heartbeat, now: datetime, silence: timedelta) -> bool:
    """Return whether the process has beaten within `silence`, and has not stopped.

    In embedded mode this is never so, because any other row was left by an earlier run of the server.
    """
    return not (settings.TAPROOM_EMBEDDED or process.stopped) and abs(now - process.beat_at) <= silence


def _worked_since(process: Heartbeat, moment: datetime | None) -> bool:
    """Return whether the process has worked without a break since `moment`."""
    return bool(process.working_since and moment and process.working_since <= moment)


def _took_over(other: Heartbeat, stopped: Heartbeat) -> bool:
    """Return whether `other` was working when `stopped` stopped, and so could take its players."""
    outlasted = not other.stopped or other.beat_at > stopped.beat_at
    return outlasted and _worked_since(other, stopped.beat_at)


def heard_until() -> datetime | None:
    """Return the time up to which every web process has read its players' moves, or None if none works.

    Celery's tick calls this. It also stores the tick's own heartbeat, and records a gap in that as an outage.
    """
    now = clock.now()
    beats = list(Heartbeat.objects.exclude(role=Role.THINKING))
    ticked_at = next((beat.beat_at for beat in beats if beat.role == Role.CLOCK), None)
    # The tick may have stopped because Redis was down, and without Redis players see moves late.
    if ticked_at and now - ticked_at > GRACE:
        record_outage("the clock stopped", ticked_at, now)
    if ticked_at is None or abs(now - ticked_at) > STORE_INTERVAL / 2:
        record_heartbeat(Role.CLOCK)
    processes = [beat for beat in beats if beat.role == Role.WEB]
    working = [process for process in processes if _is_working(process, now, GRACE)]
    if any(process.steady for process in working):
        processes = [process for process in processes if process.steady]
    return min(now, *(process.heard_until or process.beat_at for process in processes)) if working else None


def record_heartbeat(*roles: Role) -> None:
    """Record that the background workers with these roles are working now."""
    _upsert(*(Heartbeat(role.value, role, clock.now()) for role in roles))


def _upsert(*beats: Heartbeat) -> None:
    Heartbeat.objects.bulk_create(
        beats, update_conflicts=True, unique_fields=["name"], update_fields=_BEAT_FIELDS
    )


@dataclass(frozen=True)
class Health:
    """When the tick and the bots' workers were last seen working, and how many people are connected."""

    clock_at: datetime | None
    thinking_at: datetime | None
    web_processes: int
    sockets: int
    players_online: int  # someone connected to two processes counts twice

    @property
    def clock_ok(self) -> bool:
        return self.clock_at is not None and abs(clock.now() - self.clock_at) < GRACE

    @property
    def thinking_ok(self) -> bool:
        return self.thinking_at is not None and abs(clock.now() - self.thinking_at) < 5 * GRACE


def health() -> Health:
    seen = dict(Heartbeat.objects.values_list("role").annotate(Max("beat_at")))
    processes = Heartbeat.objects.filter(role=Role.WEB, stopped=False, beat_at__gt=clock.now() - GRACE)
    totals = processes.aggregate(sockets=Sum("sockets", default=0), players=Sum("players", default=0))
    return Health(
        seen.get(Role.CLOCK), seen.get(Role.THINKING), processes.count(), totals["sockets"], totals["players"]
    )
