"""Prometheus metrics. They are read from the database, so any web process reports for the whole site."""

from collections.abc import Iterator
from typing import Any

from django.db import Error
from django.db.models import Count, Min, Q, Sum
from msgspec.structs import asdict
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from config import clock
from games.analysis.models import Analysis
from games.matches import endings
from games.matches.clocks import heartbeats
from games.matches.log.reader import last_outage_id
from games.matches.models import ACTIVE, MAX_FAILURES, Match, Status, WakeFor
from games.notifications.models import Delivery
from games.operations.health import check_parts
from games.rules import all_games


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        parts = asdict(check_parts())
        try:
            figures = [*_connections(), *_matches(), *_backlogs()] if parts["database"] else []
        except Error:
            parts["database"], figures = False, []
        working = GaugeMetricFamily("taproom_working", "1 if that part works.", labels=["part"])
        for part, works in parts.items():
            working.add_metric([part], works)
        yield working
        yield from figures


def _connections() -> Iterator[Metric]:
    health = heartbeats.health()
    yield GaugeMetricFamily("taproom_web_processes", "Web processes at work.", health.web_processes)
    yield GaugeMetricFamily("taproom_sockets", "Open sockets.", health.sockets)
    yield GaugeMetricFamily("taproom_players_online", "Accounts with a socket.", health.players_online)
    # Old outages are deleted, so the count comes from the id of the latest.
    yield CounterMetricFamily("taproom_clock_restarts", "Starts and outages.", last_outage_id() or 0)


def _matches() -> Iterator[Metric]:
    by_status = {status: Count("pk", filter=Q(status=status)) for status in Status.values}
    by_game = Match.objects.values("game").annotate(steps=Sum("seq"), **by_status)
    rows: dict[str, Any] = {row["game"]: row for row in by_game}
    matches = GaugeMetricFamily("taproom_matches", "Stored matches.", labels=["game", "status"])
    steps = CounterMetricFamily("taproom_steps", "Stored steps.", labels=["game"])
    for game in all_games():
        row = rows.get(game, {})
        steps.add_metric([game], row.get("steps", 0))
        for status in Status.values:
            matches.add_metric([game, status], row.get(status, 0))
    yield from (matches, steps)


def _backlogs() -> Iterator[Metric]:
    now = clock.now()
    oldest = dict(Match.objects.due(now).values_list("wake_for").annotate(Min("wake_at")))
    late = GaugeMetricFamily("taproom_overdue_seconds", "Age of the oldest due wake-up.", labels=["kind"])
    for kind, purposes in (("clock", [WakeFor.CLOCK]), ("bot", [WakeFor.BOT, WakeFor.HARD_BOT])):
        late.add_metric([kind], (now - min(oldest.get(each, now) for each in purposes)).total_seconds())
    yield late
    set_aside = Match.objects.filter(status__in=ACTIVE, failures__gte=MAX_FAILURES).count()
    yield GaugeMetricFamily("taproom_matches_set_aside", "Matches that kept raising.", set_aside)
    unsettled = endings.unsettled().filter(status=Status.FINISHED).count()
    yield GaugeMetricFamily("taproom_matches_unsettled", "Not yet in ratings.", unsettled)
    failing = Delivery.objects.filter(attempts__gt=0).count()
    yield GaugeMetricFamily("taproom_deliveries_failing", "Pushes and mails to be tried again.", failing)
    waiting = Analysis.objects.filter(status=Analysis.Status.WORKING).count()
    yield GaugeMetricFamily("taproom_analyses_waiting", "Unfinished analyses.", waiting)
