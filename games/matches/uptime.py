"""Nobody loses time to our downtime.

Each web process leaves a heartbeat. A deadline is enforced only once every web process is known to
have been working when it passed. After a restart or a gap, every running clock starts afresh.
"""

import logging
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, Sum
from django.utils import timezone

from games.matches.models import ACTIVE, Heartbeat, Match, Outage

logger = logging.getLogger(__name__)

Role = Heartbeat.Role

# A silence this long is an outage.
GRACE = timedelta(seconds=6)
UNHURRIED_BEAT = timedelta(seconds=2)


@transaction.atomic
def restart_clocks(cause: str) -> None:
    """Open sockets learn of it at their process's next sweep."""
    now = timezone.now()
    # Locked in the order that appends use, or the two could deadlock.
    running = (
        Match.objects.filter(status__in=ACTIVE).order_by("pk").select_for_update(no_key=True).values("pk")
    )
    count = Match.objects.filter(pk__in=running).update(
        clock_reset_at=now, revision=F("revision") + 1, claimed_until=None
    )
    Outage.objects.create(ended_at=now, cause=cause)
    if count:
        logger.info("Restarted the clocks of %d matches: %s", count, cause)


def last_outage() -> datetime | None:
    """When the latest restart or outage ended."""
    latest: datetime | None = Outage.objects.aggregate(latest=Max("ended_at"))["latest"]
    return latest


class Pulse:
    """One web process's heartbeat."""

    def __init__(self) -> None:
        self.name = f"web:{secrets.token_hex(6)}"
        self._beat_at: datetime | None = None
        self._trouble: str | None = "a server started"

    def beat(self, sockets: int, players: int) -> None:
        """If this raises, the next beat that succeeds restarts the clocks first."""
        now = timezone.now()
        if self._beat_at and now - self._beat_at > GRACE:
            self._trouble = self._trouble or "a server stalled"
        try:
            if self._trouble:
                restart_clocks(self._trouble)
                if settings.TAPROOM_EMBEDDED:
                    Heartbeat.objects.filter(role=Role.WEB).delete()
            _record(Heartbeat(self.name, Role.WEB, now, sockets, players))
        except Exception:
            self.miss()
            raise
        self._beat_at, self._trouble = now, None

    def miss(self) -> None:
        self._trouble = self._trouble or "the database was away"

    def vouches_until(self) -> datetime | None:
        """For embedded mode, where the process that asks is the only one."""
        now = timezone.now()
        return now if self._beat_at and now - self._beat_at < GRACE and not self._trouble else None


def vouched_until() -> datetime | None:
    """Up to when every web process was working, or None if none is. Celery's tick calls this."""
    now = timezone.now()
    beats = list(Heartbeat.objects.exclude(role=Role.THINKING))
    ticked_at = next((beat.beat_at for beat in beats if beat.role == Role.CLOCK), None)
    webs = [beat for beat in beats if beat.role == Role.WEB]
    stopped = [beat.name for beat in webs if now - beat.beat_at > GRACE]
    with transaction.atomic():
        if stopped and Heartbeat.objects.filter(name__in=stopped).delete()[0]:
            restart_clocks("a server stopped")
        elif ticked_at and now - ticked_at > GRACE:
            restart_clocks("the clock stopped")
        if ticked_at is None or now - ticked_at > UNHURRIED_BEAT / 2:
            note_working(Role.CLOCK)
    return min((beat.beat_at for beat in webs if beat.name not in stopped), default=None)


def note_working(*roles: Role) -> None:
    _record(*(Heartbeat(role.value, role, timezone.now()) for role in roles))


def _record(*beats: Heartbeat) -> None:
    Heartbeat.objects.bulk_create(
        beats, update_conflicts=True, unique_fields=["name"], update_fields=["beat_at", "sockets", "players"]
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
        return self.clock_at is not None and timezone.now() - self.clock_at < GRACE

    @property
    def thinking_ok(self) -> bool:
        return self.thinking_at is not None and timezone.now() - self.thinking_at < 5 * GRACE


def health() -> Health:
    seen = dict(Heartbeat.objects.values_list("role").annotate(Max("beat_at")))
    webs = Heartbeat.objects.filter(role=Role.WEB, beat_at__gt=timezone.now() - GRACE)
    totals = webs.aggregate(sockets=Sum("sockets", default=0), players=Sum("players", default=0))
    return Health(
        seen.get(Role.CLOCK), seen.get(Role.THINKING), webs.count(), totals["sockets"], totals["players"]
    )
