"""Matches that were under way at a backup. If the site played on, their seeds and cards became public."""

import secrets
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from games.calls.models import Delivery
from games.engine.chance import SEED_BYTES
from games.jobs.startup import data_folder_is_claimed
from games.matches import play, uptime
from games.matches.models import Heartbeat, Match, Seat, Seed, Status
from games.operations.backups.archive import Header

WATCH_SECONDS = 3
# A running site stores a heartbeat more often than this.
LATEST_BEAT = uptime.UNHURRIED_BEAT + timedelta(seconds=0.3)


def site_is_serving() -> bool:
    """The tables may be an earlier release's, so it reads only columns that all have."""
    if settings.TAPROOM_EMBEDDED:
        return data_folder_is_claimed()
    beats = Heartbeat.objects.filter(role=uptime.Role.WEB).values_list("name", "beat_at")
    before, stop_at = set(beats.all()), time.monotonic() + WATCH_SECONDS
    while before and time.monotonic() < stop_at:
        if set(beats.all()) != before:
            return True
        time.sleep(0.1)
    return False


@transaction.atomic
def settle_live_matches(header: Header, *, abort: bool) -> None:
    """For a site that has just been restored."""
    live = Match.objects.filter(status=Status.PLAYING)
    if _taken_during_play(header):
        live.update(restored=True, ranked=False)
        Delivery.objects.all().delete()  # the site that played on has sent them
        # Nothing was dealt from these, so they need only be replaced.
        for match_id in list(Match.objects.filter(status=Status.OPEN).values_list("pk", flat=True)):
            Seed.objects.filter(pk=match_id).update(hex=secrets.token_hex(SEED_BYTES))
        # A browser that is still there sees the new commitment, and sends more.
        Seat.objects.filter(match__status=Status.OPEN).update(entropy="")
    if abort:
        for match_id in list(live.values_list("pk", flat=True)):
            play.abort(match_id, "restored")


def _taken_during_play(header: Header) -> bool:
    if header.during_play is not None:
        return header.during_play
    return Heartbeat.objects.filter(role=uptime.Role.WEB, beat_at__gt=header.made_at - LATEST_BEAT).exists()
