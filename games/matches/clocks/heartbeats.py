"""Noticing outages. Each web process leaves a heartbeat, and a break in one is an outage.

A deadline is enforced only once every web process has heard whatever was sent to it by then.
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
# Embedded mode has nobody to tell but its next start, so it stores a beat only this often.
STORE_INTERVAL = timedelta(seconds=2)
# After a beat this late, moves may be waiting to be read, and timeouts wait a few beats for them.
LATE = timedelta(seconds=0.6)
BEATS_TO_CATCH_UP = 4
# A gap this long is an outage.
STALL = timedelta(seconds=2)
# After this much silence, the others go on without a process.
GRACE = timedelta(seconds=6)
# Timeouts wait this long for a stopped process's players to reach another.
HANDOVER = timedelta(seconds=3)
# A process that alone stalls this often is not waited for, or no clock would ever run out.
MAX_LONE_STALLS = 5
STALLS_REMEMBERED_FOR = timedelta(minutes=5)

_BEAT_FIELDS = ("beat_at", "sockets", "players", "heard_until", "working_since", "steady")


class HeartbeatRecorder:
    """One web process's heartbeat. It uses no transaction, so that a frozen process holds no lock."""

    def __init__(self) -> None:
        self.name = f"web:{secrets.token_hex(6)}"
        self._outage_cause: str | None = "a server started"
        self._beat_at: datetime | None = None
        self._beat_monotonic = monotonic()  # at that beat
        self._heard_until: datetime | None = None
        self._stored: Heartbeat | None = None
        # For each recent beat that came late, the time of the one before.
        self._behind_since: deque[datetime | None] = deque(maxlen=BEATS_TO_CATCH_UP)
        self._lone_stalls: deque[datetime] = deque(maxlen=MAX_LONE_STALLS)

    def beat(self, sockets: int, players: int) -> None:
        """If this raises, the next beat that succeeds records the outage."""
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
        self._outage_cause = self._outage_cause or cause

    def stop(self) -> None:
        """This process takes no more moves. That is an outage only if no other does."""
        row = Heartbeat.objects.filter(name=self.name)
        row.update(stopped=True, beat_at=clock.now(), heard_until=self._heard_until, sockets=0, players=0)

    def heard_until(self) -> datetime | None:
        """For embedded mode, where the process that asks is the only one."""
        now = clock.now()
        if self._outage_cause or not self._heard_until or not self._beat_at or now - self._beat_at > STALL:
            return None
        return min(self._heard_until, now)

    def _allow_for_time_set_back(self, now: datetime, reading: float) -> None:
        """Otherwise that would hide a gap which came at the same moment."""
        last_beat = now - timedelta(seconds=reading - self._beat_monotonic)
        if self._beat_at and last_beat < self._beat_at - LATE:
            self._beat_at = self._heard_until = last_beat
            self._behind_since.clear()

    def _must_store(self, now: datetime) -> bool:
        if self._outage_cause or not self._stored or not settings.TAPROOM_EMBEDDED:
            return True
        return abs(now - self._stored.beat_at) > STORE_INTERVAL

    def _store(self, mine: Heartbeat) -> None:
        """Outages come first: a timeout that this beat lets through must find them."""
        now, processes = mine.beat_at, list(Heartbeat.objects.filter(role=Role.WEB))
        others = [process for process in processes if process.name != self.name]
        mine.working_since = self._stored.working_since if self._stored and not self._outage_cause else now
        healthy_others = [
            process for process in others if process.steady and _is_working(process, now, STALL)
        ]
        if self._outage_cause and any(_worked_since(process, self._beat_at) for process in healthy_others):
            self._lone_stalls.append(now)
        mine.steady = sum(now - at < STALLS_REMEMBERED_FOR for at in self._lone_stalls) < MAX_LONE_STALLS
        # With no row of its own it is new, or the others have recorded its outage and gone on without it.
        listed = len(others) < len(processes)
        waited_for = listed and (mine.steady or not healthy_others)
        if self._outage_cause and (waited_for or not others):
            record_outage(self._outage_cause, self._heard_until, now)
        gone = [process for process in others if self._check_if_gone(process, [mine, *others])]
        if listed:  # if it froze just now and was dropped, an old beat must not bring it back
            Heartbeat.objects.filter(name=self.name).update(
                **{name: getattr(mine, name) for name in _BEAT_FIELDS}
            )
        else:
            _upsert(mine)
        self._stored = mine
        for process in gone:
            Heartbeat.objects.filter(name=process.name, beat_at=process.beat_at).delete()

    def _check_if_gone(self, process: Heartbeat, processes: Sequence[Heartbeat]) -> bool:
        """Whether that other process has gone. If so, what its going cost is recorded."""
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
    """In embedded mode, another process's row is always that of an earlier run."""
    return not (settings.TAPROOM_EMBEDDED or process.stopped) and abs(now - process.beat_at) <= silence


def _worked_since(process: Heartbeat, moment: datetime | None) -> bool:
    return bool(process.working_since and moment and process.working_since <= moment)


def _took_over(other: Heartbeat, stopped: Heartbeat) -> bool:
    outlasted = not other.stopped or other.beat_at > stopped.beat_at
    return outlasted and _worked_since(other, stopped.beat_at)


def heard_until() -> datetime | None:
    """Up to when every web process has heard its players, or None if none works. Celery's tick calls this."""
    now = clock.now()
    beats = list(Heartbeat.objects.exclude(role=Role.THINKING))
    ticked_at = next((beat.beat_at for beat in beats if beat.role == Role.CLOCK), None)
    # Redis may have been the cause, and without it frames come late.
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
    _upsert(*(Heartbeat(role.value, role, clock.now()) for role in roles))


def _upsert(*beats: Heartbeat) -> None:
    Heartbeat.objects.bulk_create(
        beats, update_conflicts=True, unique_fields=["name"], update_fields=_BEAT_FIELDS
    )


@dataclass(frozen=True)
class Health:
    """When each part was last seen working, and who is connected."""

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
