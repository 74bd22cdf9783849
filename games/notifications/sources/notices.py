"""Alerts for the notices that `games.notices.tell` has stored."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from config import clock
from config.db.compiled import compiled_models
from config.i18n import times
from games.matches.presenters.wording import title_of
from games.notices import Notice
from games.notifications.alert import Alert, Banner, BannerKind, Kind
from games.notifications.models import Notification

MOST_NOTICES = 20
BANNER_SHOWN_FOR = timedelta(days=1)
# Any other notice has a banner of the kind "notice". A night's page leaves out the kinds that it says itself.
_BANNERS: dict[str, BannerKind | None] = {
    Notice.BOT_MATCH_PAUSED: None,  # it comes just as the user is called to another table
    Notice.MISSED_TABLE: "missed",
    Notice.MISSED_GAME: "missed",
    Notice.REMOVED_FROM_NIGHT: "removed",
    Notice.REMOVED_BY_HOST: "removed",
    Notice.REMOVED_FROM_CLUB: "removed",
}


def notice_alerts(user: User) -> Iterator[Alert]:
    """Yield the user's notices. Of those that lead to one page, only the latest can have a banner."""
    pages = set()
    for row in _latest(user.pk):
        fresh = row.read_at is None and clock.now() - row.created_at < BANNER_SHOWN_FOR
        kind = _BANNERS.get(row.notice, "notice") if fresh and row.url not in pages else None
        yield Alert(
            user_id=user.pk,
            key=row.key,
            kind=Kind.NOTICE,
            banner=Banner(kind, _("Details")) if kind else None,
            text=_text_of(row),
            url=row.url,
        )
        pages.add(row.url)


@compiled_models
def _latest(user_id: int) -> QuerySet[Notification]:
    return Notification.objects.filter(user=user_id, kind=Kind.NOTICE).order_by("-pk")[:MOST_NOTICES]


def _text_of(row: Notification) -> str:
    text, time = Notice(row.notice).label, ""
    if "{time}" in text and row.about:
        time = times.in_words(datetime.fromtimestamp(row.about, UTC), named_zone=True)
    return text.format(name=row.name, game=row.game and title_of(row.game), number=row.about, time=time)
