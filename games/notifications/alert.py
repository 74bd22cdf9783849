from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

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
    "seated",
    "last_orders",
    "tournament",
    "tournament_off",
    "club_night",
    "club",
]


class Call(Struct, frozen=True, kw_only=True):
    """It is worked out from what is stored, so one that no longer applies is gone."""

    id: str  # a dismissal holds while this stays the same
    kind: Kind
    text: str
    url: str
    action: Annotated[str, Meta(description="The label of the link to `url`.")]
    match: str | None = None
    urgent: Annotated[bool, Meta(description="A clock is running, or others are waiting.")] = False
    until: Annotated[datetime | None, Meta(description="When it will end by itself.")] = None
    acknowledges: Annotated[
        int | None, Meta(description="The sanction that putting it away acknowledges.")
    ] = None
    dismissed: bool = False
