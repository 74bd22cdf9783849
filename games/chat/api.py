"""The API's routes for chat and for blocking players."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names.validation import find_user
from accounts.permissions import signed_in, viewer_of
from config.http.prefer import prefers
from config.refusal import NotFound
from config.rest.parsing import read
from games.chat import blocking, posting, reading
from games.chat.conversations import Conversation, TableChat, at_match
from games.chat.models import MAX_FORFEIT, MAX_TEXT
from games.chat.presenter import Chat, chat_for
from games.chat.reading import ChatLine
from games.matches.log import reader
from games.nights.night.state import find_night


class ChatLineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TEXT, help_text="Plain text, never markup.")


class ForfeitSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        max_length=MAX_FORFEIT, allow_blank=True, help_text="It follows the loser's name. Empty for none."
    )


class PersonSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100)


class Person(Struct, frozen=True):
    username: str
    name: str


class Blocks(Struct, frozen=True):
    results: list[Person]


class SeatedPerson(Struct, frozen=True):
    username: Annotated[str | None, Meta(description="Null for a house bot, or an empty seat.")]
    blocked: bool
    followed: bool


class SeatedPeople(Struct, frozen=True):
    results: list[SeatedPerson]


@extend_schema(methods=["GET"], responses=Chat)
@extend_schema(methods=["POST"], request=ChatLineSerializer, responses={201: ChatLine})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticatedOrReadOnly])
def chat(request: Request, match_id: str) -> Response:
    """GET returns the last 500 lines of the table's chat that you may read. POST adds a line."""
    return _chat(request, at_match(reader.find_row(match_id)))


@extend_schema(methods=["GET"], responses=Chat)
@extend_schema(methods=["POST"], request=ChatLineSerializer, responses={201: ChatLine})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticatedOrReadOnly])
def evening_chat(request: Request, night_id: str) -> Response:
    """Read or add to the chat of a friends' table, which lasts from game to game."""
    return _chat(request, _at_friends_table(night_id))


@extend_schema(request=ForfeitSerializer, responses={201: ChatLine})
@api_view(["POST"])
def forfeit(request: Request, night_id: str) -> Response:
    """Say what the loser at a friends' table must do, such as "buys the next round"."""
    conversation, text = _at_friends_table(night_id), read(ForfeitSerializer, request)["text"]
    line = posting.set_forfeit(conversation, signed_in(request), text)
    return Response(reading.describe(line, conversation.names()), 201)


def _at_friends_table(night_id: str) -> TableChat:
    if not (night := find_night(night_id)).one_table:
        raise NotFound("no_such_chat", _("Only a friends’ table has a chat of its own. Use a match’s chat."))
    return TableChat(night)


def _chat(request: Request, conversation: Conversation) -> Response:
    if request.method == "POST":
        line = posting.say(conversation, signed_in(request), read(ChatLineSerializer, request)["text"])
        return Response(reading.describe(line, conversation.names()), 201)
    return Response(chat_for(conversation, viewer_of(request), plain=prefers(request, "plain-words")))


@extend_schema(responses=SeatedPeople)
@api_view()
@permission_classes([IsAuthenticated])
def people(request: Request, match_id: str) -> Response:
    """List the username in each seat, for a block, a report or a challenge.

    The order is that of a frame's `players`.
    """
    seats = reader.find_row(match_id).seats.select_related("user").order_by("number", "chair")
    blocked = set(signed_in(request).blocks.values_list("blocked_id", flat=True))
    names = {seat.user_id: seat.user.username for seat in seats if seat.user and not seat.user.deleted_at}
    followed = set(signed_in(request).follows.values_list("followed_id", flat=True))
    results = [
        SeatedPerson(names.get(user_id), blocked=user_id in blocked, followed=user_id in followed)
        for user_id in (seat.user_id for seat in seats)
    ]
    return Response(SeatedPeople(results))


@extend_schema(methods=["GET"], operation_id="blocks_list", responses=Blocks)
@extend_schema(methods=["POST"], request=PersonSerializer, responses={201: Person})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def blocks(request: Request) -> Response:
    """GET lists the players you have blocked. POST blocks a player."""
    if request.method == "POST":
        other = find_user(read(PersonSerializer, request)["username"])
        blocking.block(signed_in(request), other)
        return Response(Person(other.username, other.shown_name), 201)
    blocked = blocking.blocked_by(signed_in(request))
    return Response(Blocks([Person(user.username, user.shown_name) for user in blocked]))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def unblock(request: Request, username: str) -> Response:
    """Unblock a player."""
    blocking.unblock(signed_in(request), find_user(username))
    return Response(status=204)
