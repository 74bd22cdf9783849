"""The API's routes for guests, the caller's own settings and following other players."""

from typing import Annotated, Any

from django.contrib.auth import get_user
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.auth.admission import require_guests_welcome
from accounts.auth.tokens import issue_token
from accounts.guests import browsers, managed
from accounts.guests.authentication import NEW_GUESTS
from accounts.guests.users import change_nickname, create_guest
from accounts.guests.views import link_and_code
from accounts.models import GuestLink, User
from accounts.models.user import Challengers
from accounts.names.validation import find_user
from accounts.permissions import signed_in
from accounts.social import following
from config.http.rate_limits import client_address
from config.i18n import languages
from config.rest.openapi import one_of
from config.rest.parsing import read

_NICKNAME = "Only guests have one."
_LANGUAGE = "Empty leaves it to `Accept-Language`."
_CHALLENGERS = "Who may challenge the caller."
_SHOWS_PRESENCE = "Followers see when the caller is here."


class NewGuestSerializer(serializers.Serializer[Any]):
    nickname = serializers.CharField(default="", allow_blank=True)
    session = serializers.BooleanField(
        default=False, help_text="Sign this browser in too, unless it is somebody already."
    )


class NewGuest(Struct, frozen=True):
    username: str
    token: Annotated[str | None, Meta(description="Null only for an account.")]


class MeSerializer(serializers.Serializer[Any]):
    nickname = serializers.CharField(allow_blank=True, help_text=_NICKNAME)
    language = serializers.ChoiceField(list(languages.offered()), allow_blank=True, help_text=_LANGUAGE)
    challengers = serializers.ChoiceField(Challengers.values, help_text=_CHALLENGERS)
    shows_presence = serializers.BooleanField(help_text=_SHOWS_PRESENCE)


class Me(Struct, frozen=True):
    username: str
    name: Annotated[str, Meta(description="As shown at a table.")]
    nickname: Annotated[str, Meta(description=_NICKNAME)]
    guest: bool
    bot: bool
    language: Annotated[str, one_of([*languages.offered(), ""]), Meta(description=_LANGUAGE)]
    challengers: Annotated[str, one_of(Challengers.values), Meta(description=_CHALLENGERS)]
    shows_presence: Annotated[bool, Meta(description=_SHOWS_PRESENCE)]


class NewFollow(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100)


class Follows(Struct, frozen=True):
    results: list[following.Followed]


@extend_schema(request=NewGuestSerializer, responses={201: NewGuest, 200: NewGuest})
@api_view(["POST"])
@permission_classes([AllowAny])
def guests(request: Request) -> Response:
    """Create a guest, who may play anything but ranked matches.

    With `session`, a browser that is already signed in keeps its guest or account, and the status is 200.
    """
    asked = read(NewGuestSerializer, request)
    nickname, session = asked["nickname"], asked["session"]
    if session:
        SessionAuthentication().enforce_csrf(request)
    NEW_GUESTS.spend(client_address(request))
    known = get_user(request._request) if session else None
    if isinstance(known, User):
        if known.is_guest and nickname:
            change_nickname(known, nickname)
        return _guest_response(known, 200)
    require_guests_welcome()
    if not session:
        return _guest_response(create_guest(nickname), 201)
    return _guest_response(browsers.become_guest(request._request, nickname), 201)


def _guest_response(user: User, status: int) -> Response:
    token = issue_token(user) if user.is_guest else None  # an account needs its password to get a token
    return Response(NewGuest(user.username, token), status)


@extend_schema(request=MeSerializer, responses=Me)
@api_view(["GET", "PATCH"])
@permission_classes([IsAuthenticated])
def me(request: Request) -> Response:
    """GET returns your name and settings, and PATCH changes the settings. Only a guest has a nickname."""
    user = signed_in(request)
    if request.method == "PATCH":
        choices = read(MeSerializer, request, partial=True)
        change_nickname(user, choices.pop("nickname", user.nickname))
        for field, value in choices.items():
            setattr(user, field, value)
        user.save(update_fields=list(choices))
    return Response(
        Me(
            username=user.username,
            name=user.shown_name,
            nickname=user.nickname,
            guest=user.is_guest,
            bot=user.is_bot,
            language=user.language,
            challengers=user.challengers,
            shows_presence=user.shows_presence,
        )
    )


@extend_schema(methods=["GET"], operation_id="follows_list", responses=Follows)
@extend_schema(methods=["POST"], request=NewFollow, responses={201: following.Followed})
@api_view(["GET", "POST"])
def follows(request: Request) -> Response:
    """GET lists the players you follow, and says which of them are here. POST follows a player."""
    user = signed_in(request)
    if request.method == "POST":
        other = find_user(read(NewFollow, request)["username"])
        following.follow(user, other)
        return Response(following.describe(other), 201)
    return Response(Follows(following.followed_by(user)))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def unfollow(request: Request, username: str) -> Response:
    """Stop following a player."""
    following.unfollow(signed_in(request), find_user(username))
    return Response(status=204)


class PlayersNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)


@extend_schema(request=PlayersNameSerializer, responses={204: None})
@api_view(["PATCH"])
def rename_player(request: Request, username: str) -> Response:
    """Change the name of a player whom you look after."""
    managed.rename(signed_in(request), username, read(PlayersNameSerializer, request)["name"])
    return Response(status=204)


class PlayersLink(Struct, frozen=True):
    url: str
    qr: Annotated[str, Meta(description="The link's QR code, as a data URI.")]
    days: Annotated[int, Meta(description="How long the link lasts.")]


@extend_schema(request=None, responses={201: PlayersLink})
@api_view(["POST"])
def players_link(request: Request, username: str) -> Response:
    """Make the one-time link with which a player whom you look after takes their name over.

    Any earlier link of theirs stops working.
    """
    _player, secret = managed.issue_link(signed_in(request), username)
    return Response(PlayersLink(*link_and_code(request, secret), GuestLink.GOOD_FOR_IF_MANAGED.days), 201)
