"""Recording outages, and repairing clocks after the system's time is set back.

An outage is a period in which people could not play. Recording one adds an `Outage` row and changes no match,
so it is quick however many matches there are. `deadlines.deadline` adds the lost time whenever it works out a
deadline. A match's stored `wake_at` may then be too early, and the wake-up corrects it.
"""

import logging
from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Least

from config import clock, pubsub
from games.matches.log import reader
from games.matches.models import ACTIVE, Match, Outage, Status, Step

logger = logging.getLogger(__name__)

OUTAGE_RECORDED = "outage_recorded"

# A stored time this far in the future shows that the time was set back. Processes differ by far less.
MAX_CLOCK_SKEW = timedelta(seconds=2)
# For this long after the time is set back, another process may still store steps with the old time.
SETTLING_SECONDS = 10
# No clock runs for longer than this. The longest is that of a night which never starts.
LONGEST_CLOCK = timedelta(days=31)


def record_outage(cause: str, began_at: datetime | None, ended_at: datetime) -> None:
    """Store an outage and tell every web process.

    If `began_at` is None, running clocks start afresh. Outages may overlap, because several processes may
    notice the same one.
    """
    Outage.objects.create(cause=cause, began_at=began_at and min(began_at, ended_at), ended_at=ended_at)
    pubsub.publish(OUTAGE_RECORDED, None)
    if began_at:
        logger.info("Clocks get %.1f s back: %s", max(0, (ended_at - began_at).total_seconds()), cause)


def last_outage() -> datetime | None:
    """Return when the latest restart or outage ended."""
    latest: datetime | None = Outage.objects.aggregate(latest=Max("ended_at"))["latest"]
    return latest


def forget_old_outages() -> None:
    """Delete the outages that are too old to affect any running clock.

    An outage's age counts only the time for which the site was up, since clocks stand still in an outage.
    """
    served, since = timedelta(), clock.now()
    for began_at, ended_at in Outage.objects.order_by("-ended_at").values_list("began_at", "ended_at"):
        served += max(since - ended_at, timedelta())
        if served > LONGEST_CLOCK:
            # The latest outage is kept, because rooms compare its id to learn whether there has been another.
            Outage.objects.filter(ended_at__lte=ended_at, pk__lt=reader.last_outage_id()).delete()
            return
        since = min(since, began_at or ended_at)


@transaction.atomic
def restart_clocks(cause: str, matches: QuerySet[Match]) -> None:
    """Start the clocks of these matches afresh. A match whose row is locked is skipped."""
    now = clock.now()
    running = matches.filter(status__in=ACTIVE)
    free = Match.objects.filter(pk__in=running.select_for_update(skip_locked=True, no_key=True).values("pk"))
    free.filter(wake_at__gt=now).update(wake_at=now)
    count = free.update(
        clock_reset_at=now, clock_reset_seq=F("seq"), revision=F("revision") + 1, claimed_until=None
    )
    record_outage(cause, now, now)
    logger.info("Restarted the clocks of %d matches: %s", count, cause)


class _TimeJumpDetector:
    """Notices that the site's time was set back, by comparing it with `monotonic`, which never is."""

    def __init__(self) -> None:
        self._offset: float | None = None  # the site's time minus `monotonic()`, at the last call
        self._check_until = 0.0

    def should_check(self) -> bool:
        """Return whether the time was recently set back.

        The first call returns True, because the time may have been set back while the server was stopped.
        """
        reading, before = monotonic(), self._offset
        self._offset = clock.now().timestamp() - reading
        if before is not None and before - self._offset > MAX_CLOCK_SKEW.total_seconds() / 2:
            self._check_until = reading + SETTLING_SECONDS
        return before is None or reading < self._check_until


_time_jumps = _TimeJumpDetector()


def look_for_time_set_back() -> None:
    """Run `correct_future_times` if the time has jumped back. It is too slow to run every second."""
    if _time_jumps.should_check():
        correct_future_times()


def correct_future_times() -> None:
    """Restart the clocks that began in the future, and move future outages to the present.

    Such times appear when the system's time is set back by, say, an hour. Without this, a clock of 30 seconds
    would run for that hour too. This reads every unfinished match.
    """
    now = clock.now()
    future, cause = now + MAX_CLOCK_SKEW, "the time was set back"
    stepped_later = Step.objects.filter(match=OuterRef("pk"), seq=OuterRef("seq"), at__gt=future)
    never_reset_here = Q(clock_reset_seq=None) | Q(clock_reset_seq__lt=F("seq"))
    ahead = Match.objects.filter(
        (Q(Exists(stepped_later)) | Q(status=Status.OPEN, created_at__gt=future)) & never_reset_here
        | Q(clock_reset_at__gt=future),
        status__in=ACTIVE,
    )
    if ahead.exists():
        restart_clocks(cause, ahead)
    outages_ahead = Outage.objects.filter(ended_at__gt=future)
    if outages_ahead.exists():
        with transaction.atomic():
            outages_ahead.update(began_at=Least("began_at", now), ended_at=now)
            put_off = Match.objects.filter(status__in=ACTIVE, wake_at__gt=now)
            free = put_off.select_for_update(skip_locked=True, no_key=True).values("pk")
            Match.objects.filter(pk__in=free).update(wake_at=now)
