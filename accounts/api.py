from typing import Any

from django.contrib.auth import get_user
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import browsers
from accounts.admission import require_guests_welcome
from accounts.guests import change_nickname, create_guest
from accounts.models import User
from accounts.permissions import signed_in
from accounts.tokens import issue_token
from config import languages
from config.limits import Limit, client_address

NEW_GUESTS = Limit("new guests", 1000, 3600, N_("Too many new guests."))


class NewGuest(serializers.Serializer[Any]):
    nickname = serializers.CharField(default="", allow_blank=True, write_only=True)
    session = serializers.BooleanField(
        default=False, write_only=True, help_text="Sign this browser in too, unless it is somebody already."
    )
    username = serializers.CharField(read_only=True)
    token = serializers.CharField(read_only=True, allow_null=True, help_text="Null only for an account.")


class Me(serializers.Serializer[Any]):
    username = serializers.CharField(read_only=True)
    name = serializers.CharField(source="shown_name", read_only=True, help_text="As shown at a table.")
    nickname = serializers.CharField(allow_blank=True, help_text="Only guests have one.")
    guest = serializers.BooleanField(source="is_guest", read_only=True)
    bot = serializers.BooleanField(source="is_bot", read_only=True)
    language = serializers.ChoiceField(
        list(languages.offered()), allow_blank=True, help_text="Empty leaves it to `Accept-Language`."
    )


@extend_schema(request=NewGuest, responses={201: NewGuest, 200: NewGuest})
@api_view(["POST"])
@permission_classes([AllowAny])
def guests(request: Request) -> Response:
    """Become a guest, who may play anything but ranked matches.

    With `session`, a browser that is already a guest or an account stays who it is, and the answer is 200.
    """
    asked = NewGuest(data=request.data)
    asked.is_valid(raise_exception=True)
    nickname, session = asked.validated_data["nickname"], asked.validated_data["session"]
    if session:
        SessionAuthentication().enforce_csrf(request)
    NEW_GUESTS.spend(client_address(request))
    known = get_user(request._request) if session else None
    if not isinstance(known, User):
        require_guests_welcome()
    if not session:
        return _introduction(create_guest(nickname), 201)
    if not isinstance(known, User):
        response = _introduction(browsers.become_guest(request._request, nickname), 201)
        response.delete_cookie(browsers.MARK)
        return response
    if known.is_guest and nickname:
        change_nickname(known, nickname)
    return _introduction(known, 200)


def _introduction(user: User, status: int) -> Response:
    token = issue_token(user) if user.is_guest else None  # an account's tokens take its password
    return Response({"username": user.username, "token": token}, status)


@extend_schema(request=Me, responses=Me)
@api_view(["GET", "PATCH"])
@permission_classes([IsAuthenticated])
def me(request: Request) -> Response:
    """Who the caller is. Anyone may choose a language, and a guest may change their nickname."""
    user = signed_in(request)
    if request.method == "PATCH":
        asked = Me(data=request.data, partial=True)
        asked.is_valid(raise_exception=True)
        change_nickname(user, asked.validated_data.get("nickname", user.nickname))
        if "language" in asked.validated_data:
            user.language = asked.validated_data["language"]
            user.save(update_fields=["language"])
    return Response(Me(user).data)
