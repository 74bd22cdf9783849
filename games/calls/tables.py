"""Calls to a table at which other people are playing or waiting."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.urls import reverse

from accounts.models import User
from config import clock
from games.calls.call import Call
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches import reader
from games.matches.models import ACTIVE, SLOW_CLOCK, Seat
from games.matches.snapshot import Snapshot
from games.matches.wording import title_of
from games.rules import all_games

MOST_TABLES = 10
REMOVAL_TOLD_FOR = timedelta(hours=1)


def table_calls(user: User) -> Iterator[Call]:
    company = Seat.objects.filter(match=OuterRef("match"), user__isnull=False).exclude(user=user)
    seats = user.seats.filter(
        Exists(company), match__status__in=ACTIVE, match__failures=0, match__game__in=all_games()
    )
    for match_id in seats.order_by("match__clock", "-pk").values_list("match", flat=True)[:MOST_TABLES]:
        snapshot = reader.load(match_id)
        index = snapshot.index_of(user.pk)
        if index is not None and not snapshot.over:
            yield from (_at_play if snapshot.position else _before_the_deal)(snapshot, index)
    removals = user.removals.filter(at__gt=clock.now() - REMOVAL_TOLD_FOR).exclude(match__seats__user=user)
    for removal in removals.select_related("match"):
        yield Call(
            id=f"removed-{removal.pk}-{removal.at.timestamp():.0f}",
            kind="removed",
            text=f"The host has removed you from their table of {title_of(removal.match.game)}.",
            url=reverse("home"),
            action="Find another",
        )


def _at_play(snapshot: Snapshot, seat: int) -> Iterator[Call]:
    header, position = snapshot.header, snapshot.position
    assert position is not None
    missed = position.table.timeouts[seat]
    if seat not in position.table.contenders or (header.clock >= SLOW_CLOCK and not missed):
        return
    text = f"Your match of {title_of(header.game.key)} is under way, on a running clock."
    if missed:
        text = (
            f"You ran out of time in your match of {title_of(header.game.key)}: "
            f"{missed} of the {TIMEOUTS_TO_FORFEIT} in a row that forfeit it."
        )
    yield Call(
        id=f"under-way-{header.id}-{missed}",
        kind="under_way",
        text=text,
        url=reverse("match", args=[header.id]),
        action="Back to the table",
        match=header.id,
        urgent=True,
    )


def _before_the_deal(snapshot: Snapshot, index: int) -> Iterator[Call]:
    """A ranked pairing has the queue's own call."""
    header, title = snapshot.header, title_of(snapshot.header.game.key)
    url = reverse("match", args=[header.id])
    if header.ranked:
        return
    if not header.players[index].present:
        host = snapshot.index_of(header.host_id)
        who = "Someone" if host is None else header.players[host].name
        text = f"{who} offers you a rematch of {title}."
        yield Call(
            id=f"invited-{header.id}",
            kind="invited",
            text=text,
            url=url,
            action="See the table",
            match=header.id,
        )
        return
    company = (
        sum(
            bool(user_id) and each.present
            for user_id, each in zip(header.user_ids, header.players, strict=True)
        )
        - 1
    )
    if company and index in header.away:
        ready = all(player.present for player in header.players)
        yield Call(
            id=f"called-back-{header.id}-{company}-{ready:d}",
            kind="called_back",
            text=f"Your table of {title} is ready, and waits for you."
            if ready
            else f"There is company at your table of {title}.",
            url=url,
            action="Back to the table",
            match=header.id,
            urgent=True,
        )
