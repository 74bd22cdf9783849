"""Decides who may read which lines of chat, and describes a line for the API and the socket."""

from collections.abc import Mapping
from typing import Annotated

from django.db.models import Q, QuerySet
from msgspec import Meta, Struct

from accounts.models import Block
from accounts.names.labels import shown_name
from config.rest.openapi import AwareDatetime
from games.chat.models import Line
from games.chat.phrases import as_read
from games.matches.log.players import players_at
from games.matches.models import ACTIVE, Match

SHOWN = 500


class ChatLine(Struct, frozen=True):
    id: int
    username: str
    name: Annotated[str, Meta(description="What the author is called at the table.")]
    text: Annotated[str, Meta(description="Plain text, never markup.")]
    seq: Annotated[int, Meta(description="The step that the match had reached.")]
    spectator: bool
    at: AwareDatetime


def is_seated(match: Match, user_id: int | None) -> bool:
    return user_id is not None and match.seats.filter(user=user_id).exists()


def was_there(match: Match, user_id: int | None) -> bool:
    """Return whether the user had a seat at the table or posted in its chat."""
    spoke = user_id is not None and Line.objects.filter(match=match, author=user_id).exists()
    return spoke or is_seated(match, user_id)


def is_open_to(match: Match, user_id: int | None) -> bool:
    return match.status in ACTIVE or was_there(match, user_id)


def visible_to(match: Match, user_id: int | None) -> QuerySet[Line]:
    """Return the lines that this viewer may read, including those by people they have blocked."""
    if not is_open_to(match, user_id):
        return Line.objects.none()
    lines = Line.objects.filter(match=match, hidden=False).select_related("author")
    if match.status in ACTIVE and is_seated(match, user_id):
        return lines.filter(Q(spectator=False) | Q(author=user_id))
    return lines


def lines_for(match: Match, user_id: int | None) -> list[Line]:
    """Return the latest lines to show this viewer, the oldest first."""
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    return list(visible_to(match, user_id).exclude(author__in=blocked).order_by("-pk")[:SHOWN])[::-1]


def names_at(match: Match) -> dict[int | None, str]:
    """Return each player's name at this table, by user id. Guests who share a nickname are numbered."""
    seats = list(match.seats.select_related("user"))
    return {seat.user_id: player.name for seat, player in zip(seats, players_at(seats), strict=True)}


def describe(line: Line, names: Mapping[int | None, str]) -> ChatLine:
    return ChatLine(
        id=line.pk,
        username=line.author.username,
        name=shown_name(names.get(line.author_id, line.author.display_name)),
        text=as_read(line.text),
        seq=line.seq,
        spectator=line.spectator,
        at=line.said_at,
    )
