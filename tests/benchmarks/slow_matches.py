"""What live matches cost while nothing is due: `python -m tests.benchmarks.slow_matches`."""

import argparse
import time
from itertools import product
from statistics import median

import psutil

from tests.benchmarks.load import SITES, add_against, contenders, deal, show

IDLE_SECONDS = 20

# Copies of one match, between many players, whose deadlines are spread over the coming day.
FILL = """
    from copy import copy
    from datetime import timedelta
    from django.db import connection, transaction
    from django.utils import timezone
    from accounts.models import User
    from games.matches import models

    def like(row, **changes):
        twin = copy(row)
        vars(twin).update(changes)
        return twin

    source, now = models.Match.objects.get(), timezone.now()
    parts = [*models.Seed.objects.all(), *models.Step.objects.all()]
    seats = list(source.seats.all())
    users = User.objects.bulk_create(User(username=f"regular{{n}}") for n in range({count} // 5))
    for first in range(0, {count}, 1000):
        matches = [
            like(source, id=models.new_match_id(), wake_at=now + timedelta(hours=1, seconds=n * 0.8))
            for n in range(first, first + 1000)
        ]
        with transaction.atomic():
            models.Match.objects.bulk_create(matches)
            for part in parts:
                type(part).objects.bulk_create(like(part, match_id=match.pk) for match in matches)
            models.Seat.objects.bulk_create(
                like(seat, id=None, match_id=match.pk, user_id=users[(2 * n + seat.chair) % len(users)].pk)
                for n, match in enumerate(matches, first)
                for seat in seats
            )
            if hasattr(models, "NotificationCheck"):
                checks = (models.NotificationCheck(match=match, due_at=match.wake_at) for match in matches)
                models.NotificationCheck.objects.bulk_create(checks)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have
"""

TICKS = """
    import time
    from django.utils import timezone
    from tests.support.ticks import claim_due
    result = []
    for _ in range(50):
        began = time.perf_counter()
        claim_due(timezone.now())
        result.append(time.perf_counter() - began)
"""


def measure(site):
    tick = median(site.python(TICKS))
    cores = psutil.cpu_count() * psutil.cpu_percent(IDLE_SECONDS) / 100
    visitor, seconds = site.player(), []
    for _ in range(11):
        began = time.perf_counter()
        visitor.get("/").raise_for_status()
        seconds.append(time.perf_counter() - began)
    return {"tick_ms": 1000 * tick, "idle_cores": cores, "home_ms": 1000 * median(seconds)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--databases", nargs="+", choices=SITES, default=list(SITES))
    options = parser.parse_args()
    for database, (name, command) in product(options.databases, contenders(options).items()):
        with SITES[database](taproom=command) as site:
            deal(site, 1, clock=86_400)
            show(f"{name}, {database}, one match", measure(site))
            site.python(FILL.format(count=options.matches))
            show(f"{name}, {database}, {options.matches:,}", measure(site))


if __name__ == "__main__":
    main()
