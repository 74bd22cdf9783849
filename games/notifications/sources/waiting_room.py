"""Calls to a table at which other people are playing or waiting."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from config import clock
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches.clocks import pausing, schedule
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import OVER, Match, Origin, Removal, Seat
from games.matches.presenters.wording import title_of
from games.notifications.alert import Call
from games.notifications.models import Notification
from games.notifications.sources.slow_matches import invitation_kind
from games.notifications.wording import invitation_in_words
from games.rules import all_games

MOST_TABLES = 10
REMOVAL_TOLD_FOR = timedelta(hours=1)


def table_calls(user: User) -> Iterator[Call]:
    for match_id in (match_id for match_id, game in _shared_tables(user.pk) if game in all_games()):
        snapshot = reader.load(match_id)
        index = snapshot.index_of(user.pk)
        if index is not None and not snapshot.over:
            yield from (_at_play if snapshot.position else _before_the_deal)(snapshot, index)
    for removal in _removals(user.pk, clock.now() - REMOVAL_TOLD_FOR):
        yield Call(
            id=f"removed-{removal.pk}-{removal.at.timestamp():.0f}",
            kind="removed",
            text=_("The host has removed you from their table of {game}.").format(
                game=title_of(removal.match.game)
            ),
            url=reverse("home"),
            action=_("Find another"),
        )


def _shared_tables(user_id: int) -> QuerySet[Seat, tuple[str, str]]:
    company = Seat.objects.filter(~Q(user=user_id), match=OuterRef("match"), user__isnull=False)
    seats = Seat.objects.filter(Exists(company) | Q(match__origin=Origin.NIGHT), user=user_id)
    unfinished = seats.filter(match__failures=0).exclude(match__status__in=OVER)
    return unfinished.order_by("match__clock", "-pk").values_list("match", "match__game")[:MOST_TABLES]


def _removals(user_id: int, since: datetime) -> QuerySet[Removal]:
    back = Seat.objects.filter(match=OuterRef("match"), user=user_id)
    return Removal.objects.filter(~Exists(back), user=user_id, at__gt=since).select_related("match")


def _at_play(snapshot: Snapshot, seat: int) -> Iterator[Call]:
    header, position = snapshot.header, snapshot.position
    assert position is not None
    missed = position.match_state.timeouts[seat]
    if seat not in position.match_state.contenders or (header.slow and not missed):
        return
    if until := schedule.paused_until(snapshot):
        if not header.slow and until - clock.now() <= pausing.NOTICE:
            yield Call(
                id=f"resuming-{header.id}-{until.timestamp():.0f}",
                kind="under_way",
                text=_("Your paused match of {game} is about to go on.").format(
                    game=title_of(header.game.key)
                ),
                url=reverse("match", args=[header.id]),
                action=_("Back to the table"),
                match=header.id,
                urgent=True,
            )
        return
    text = _("Your match of {game} is under way, on a running clock.").format(game=title_of(header.game.key))
    if missed:
        text = _(
            "You ran out of time in your match of {game}: "
            "{missed} of the {most} turns in a row that forfeit it."
        ).format(game=title_of(header.game.key), missed=missed, most=TIMEOUTS_TO_FORFEIT)
    yield Call(
        id=f"under-way-{header.id}-{missed}",
        kind="under_way",
        text=text,
        url=reverse("match", args=[header.id]),
        action=_("Back to the table"),
        match=header.id,
        urgent=True,
    )


def _before_the_deal(snapshot: Snapshot, index: int) -> Iterator[Call]:
    """A pairing has the queue's own call, and a slow table's news can wait in the inbox."""
    header, title = snapshot.header, title_of(snapshot.header.game.key)
    url = reverse("match", args=[header.id])
    if header.origin == Origin.NIGHT and not header.players[index].present:
        yield Call(
            id=f"seated-{header.id}",
            kind="seated",
            text=_("Your table of {game} is ready, and waits for you.").format(game=title),
            url=url,
            action=_("Take a seat"),
            match=header.id,
            urgent=True,
        )
        return
    if header.origin == Origin.QUEUE or header.slow:
        return
    if not header.players[index].present:
        match = Match.objects.select_related("host").get(pk=header.id)
        kind = invitation_kind(match)
        yield Call(
            id=f"invited-{header.id}",
            kind="invited",
            text=invitation_in_words(kind, match),
            url=url,
            action=_("See the table"),
            match=header.id,
            urgent=kind == Notification.Kind.CHALLENGE,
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
            text=_("Your table of {game} is ready, and waits for you.").format(game=title)
            if ready
            else _("There is company at your table of {game}.").format(game=title),
            url=url,
            action=_("Back to the table"),
            match=header.id,
            urgent=True,
        )
