from datetime import datetime
from typing import Literal

from msgspec import Struct

from accounts.models import Dismissal

# Something that has happened is told for this long, unless it is dismissed sooner.
NEWS_FOR = Dismissal.KEPT_FOR

Kind = Literal[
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
]


class Call(Struct, frozen=True, kw_only=True):
    """It is worked out from what is stored, so one that no longer applies is gone."""

    id: str  # a dismissal holds while this stays the same
    kind: Kind
    text: str
    url: str
    action: str  # the label of the link to `url`
    match: str | None = None
    urgent: bool = False  # a clock is running, or others are waiting
    until: datetime | None = None
    acknowledges: int | None = None  # the sanction that putting it away acknowledges
    dismissed: bool = False
