"""Working out the alerts that apply now. Each situation is described once, in one of these modules."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from config.db.compiled import compiled_values
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import ACTIVE, SLOW_CLOCK, Match, Origin, Seat
from games.nights.context import night_of
from games.notifications.alert import Alert
from games.notifications.sources import (
    conduct,
    endings,
    live_matches,
    nights,
    notices,
    slow_matches,
    waiting_room,
)
from games.rules import all_games

# Each of these takes a user, and yields their alerts that belong to no match.
PERSONAL_SOURCES = (nights.night_alerts, conduct.conduct_alerts, notices.notice_alerts)
MOST_TABLES = 10


def personal_alerts(user: User) -> list[Alert]:
    """Return the user's alerts that belong to no match."""
    return [alert for source in PERSONAL_SOURCES for alert in source(user)]


def table_alerts(user: User) -> Iterator[Alert]:
    """Yield the user's alerts about unfinished tables that they share with other people."""
    for match_id, game in _shared_tables(user.pk):
        if game in all_games():
            yield from _alerts_at(reader.load(match_id), user.pk)
    yield from waiting_room.removal_alerts(user)


def match_alerts(match: Match) -> Iterator[Alert]:
    """Yield everyone's alerts about a match. Prefetch its seats and users, declines and notifications."""
    yield from endings.decline_alerts(match)
    if match.status not in ACTIVE:
        yield from endings.ending_alerts(match)
        return
    if match.started_at and match.clock < SLOW_CLOCK:
        yield from live_matches.start_alerts(match)
        if not match.paused_until:
            return  # nothing else of a live match reaches the inbox, so its log need not be replayed
    snapshot = reader.load(match.pk)
    for user_id in snapshot.header.people:
        yield from _alerts_at(snapshot, user_id)
    if snapshot.header.slow and snapshot.position and not snapshot.over:
        yield from slow_matches.slow_match_alerts(match, snapshot, snapshot.position)


def _alerts_at(snapshot: Snapshot, user_id: int) -> Iterator[Alert]:
    if snapshot.over or (index := snapshot.index_of(user_id)) is None:
        return
    if snapshot.position:
        alerts = live_matches.play_alerts(snapshot, snapshot.position, index, user_id)
    else:
        alerts = waiting_room.waiting_room_alerts(snapshot.header, index, user_id)
    if snapshot.header.at_friends_table and (night := night_of(snapshot.header.id)):
        alerts = (replace(alert, url=night.get_absolute_url()) for alert in alerts)
    yield from alerts


@compiled_values
def _shared_tables(user_id: int) -> QuerySet[Seat, tuple[str, str]]:
    company = Seat.objects.filter(~Q(user=user_id), match=OuterRef("match"), user__isnull=False)
    seats = Seat.objects.filter(Exists(company) | Q(match__origin=Origin.NIGHT), user=user_id)
    unfinished = seats.unfinished().filter(match__failures=0)
    return unfinished.order_by("match__clock", "-pk").values_list("match", "match__game")[:MOST_TABLES]
