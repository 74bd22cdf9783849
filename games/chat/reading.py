"""Picks the lines of chat to show a viewer, and describes a line for the API and the socket."""

from collections.abc import Mapping
from typing import Annotated

from django.db.models import QuerySet
from msgspec import Meta, Struct

from accounts.models import Block
from accounts.names.labels import shown_name
from config.rest.openapi import AwareDatetime
from games.chat.conversations import Conversation
from games.chat.models import Line
from games.chat.phrases import as_read

SHOWN = 500


class ChatLine(Struct, frozen=True):
    id: int
    username: str
    name: Annotated[str, Meta(description="What the author is called at the table.")]
    text: Annotated[str, Meta(description="Plain text, never markup.")]
    match: Annotated[
        str | None, Meta(description="At a friends' table, the latest game that had been dealt.")
    ]
    seq: Annotated[int, Meta(description="The step that the match had reached.")]
    spectator: bool
    forfeit: Annotated[
        bool, Meta(description="The text is the table's new forfeit. If empty, there is none.")
    ]
    at: AwareDatetime


def lines_for(conversation: Conversation, user_id: int | None) -> list[Line]:
    """Return the latest lines to show this viewer, the oldest first."""
    return list(_unblocked(conversation, user_id).order_by("-pk")[:SHOWN])[::-1]


def forfeit_for(conversation: Conversation, user_id: int | None) -> str:
    """Return the table's forfeit. It is empty if there is none, or if the viewer may not read its line."""
    latest = conversation.lines().filter(forfeit=True).order_by("-pk").values("pk")[:1]
    return (
        _unblocked(conversation, user_id).filter(pk__in=latest).values_list("text", flat=True).first() or ""
    )


def describe(line: Line, names: Mapping[int | None, str]) -> ChatLine:
    return ChatLine(
        id=line.pk,
        username=line.author.username,
        name=shown_name(names.get(line.author_id, line.author.display_name)),
        text=as_read(line.text),
        match=line.match_id,
        seq=line.seq,
        spectator=line.spectator,
        forfeit=line.forfeit,
        at=line.said_at,
    )


def _unblocked(conversation: Conversation, user_id: int | None) -> QuerySet[Line]:
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    return conversation.visible_to(user_id).exclude(author__in=blocked)
