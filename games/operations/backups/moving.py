"""Closes a site for a move, so that its matches can stay rated on the new server, and reopens it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction

from config.db.connections import migrate
from config.site.models import Move
from games.jobs.startup import claim_data_folder
from games.matches.models import Heartbeat
from games.operations.backups.live_matches import assume_played_on
from games.operations.backups.saving import known_migrations

# A web process or a worker that runs stores a heartbeat more often than this.
WATCH_SECONDS = 3


@contextmanager
def closing_for_a_move() -> Iterator[None]:
    """Close the site, and leave it closed unless the block raises. Raise CommandError if it is running."""
    known_migrations()
    with claim_data_folder():
        _require_stopped()
        migrate()
        move = Move.objects.create()
        try:
            _require_stopped()  # a server that was starting may have checked just before the row existed
            yield
        except BaseException:
            move.delete()
            raise


@transaction.atomic
def reopen() -> bool:
    """Cancel a move. Return False, and change nothing, if the site is not closed for a move."""
    closed = Move.objects.all().delete()[0] > 0
    if closed:
        assume_played_on()
    return closed


def _require_stopped() -> None:
    """Raise CommandError if any process of the site is running.

    The tables may be from an earlier release, so this reads only columns that every release has.
    """
    if settings.TAPROOM_EMBEDDED:  # holding the data folder proves that the site is stopped
        return
    beats = Heartbeat.objects.values_list("name", "beat_at")
    before, stop_at = set(beats.all()), time.monotonic() + WATCH_SECONDS
    while time.monotonic() < stop_at:
        if set(beats.all()) != before:
            raise CommandError("The site is running. Stop its web processes and workers before a move.")
        time.sleep(0.1)
