"""An alert is one thing that a person should know now. Banners and notifications are both made from it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from config import clock
from games.notifications.models import Notification

Kind = Notification.Kind
BannerKind = Literal[
    "ban",
    "sanction",
    "lifted",
    "appeal",
    "queue_ban",
    "abandoned",
    "under_way",
    "called_back",
    "invited",
    "removed",
    "seated",
    "last_orders",
    "tournament",
    "tournament_off",
    "club_night",
    "club",
    "busy",
    "missed",
    "notice",
]


@dataclass(frozen=True)
class Banner:
    """How an alert is shown at the top of every page. The API's word for a banner is "call"."""

    kind: BannerKind
    action: str  # the label of its link
    id: str = ""  # a dismissal holds while this stays the same; by default it is the alert's key
    urgent: bool = False
    until: datetime | None = None
    acknowledges: int | None = None  # the sanction that dismissing it acknowledges


@dataclass(frozen=True, kw_only=True)
class Alert:
    """An alert is worked out from what is stored, and is never stored itself, so it cannot outlive its cause.

    With a `kind` it becomes a `Notification` in the inbox. With a `banner` it is shown on every page.
    """

    user_id: int
    key: str  # it stays the same while this is the same news, because nobody is told twice of one key
    kind: Kind | None = None
    banner: Banner | None = None
    # A notification about a match needs neither of these, since `wording` makes its text when it is read.
    text: str = ""
    url: str = ""
    match_id: str | None = None
    about: int | None = None
    starts_at: datetime | None = None
    until: datetime | None = None
    delivered: bool = True  # the notification also goes out by push and mail

    @property
    def has_started(self) -> bool:
        return self.starts_at is None or self.starts_at <= clock.now()


def match_alert(user_id: int, kind: Kind, match_id: str, *marks: object, **details: Any) -> Alert:
    """Return an alert about a match. `marks` go into its key, to tell apart several alerts of one kind."""
    key = "-".join(map(str, (kind.value, match_id, *marks)))
    return Alert(user_id=user_id, key=key, kind=kind, match_id=match_id, **details)
