from typing import Any, cast

from django.contrib.auth import login
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import names
from accounts.guests import create_guest
from accounts.models import User
from accounts.permissions import MayPlay
from accounts.tokens import issue_token
from config.limits import Limit, client_address
from config.refusal import Refusal

NEW_GUESTS = Limit("new guests", 600, 3600)
NEW_NICKNAMES = Limit("changes of nickname", 30, 3600)


class NewGuest(serializers.Serializer[Any]):
    nickname = serializers.CharField(default="", allow_blank=True, write_only=True)
    session = serializers.BooleanField(default=False, write_only=True, help_text="Sign this browser in too.")
    username = serializers.CharField(read_only=True)
    token = serializers.CharField(read_only=True)


class Me(serializers.Serializer[Any]):
    username = serializers.CharField(read_only=True)
    name = serializers.CharField(source="display_name", read_only=True, help_text="As shown at a table.")
    nickname = serializers.CharField(allow_blank=True, help_text="Only guests have one.")
    guest = serializers.BooleanField(source="is_guest", read_only=True)
    bot = serializers.BooleanField(source="is_bot", read_only=True)


@extend_schema(request=NewGuest, responses={201: NewGuest})
@api_view(["POST"])
@permission_classes([AllowAny])
def guests(request: Request) -> Response:
    """Become a guest, who may play anything but ranked matches."""
    asked = NewGuest(data=request.data)
    asked.is_valid(raise_exception=True)
    nickname, session = asked.validated_data["nickname"], asked.validated_data["session"]
    if session:
        SessionAuthentication().enforce_csrf(request)
    NEW_GUESTS.spend(client_address(request))
    guest = create_guest(nickname and _clean_nickname(nickname))
    if session:
        login(request._request, guest)
    return Response({"username": guest.username, "token": issue_token(guest)}, 201)


class MeView(APIView):
    def get_permissions(self) -> list[BasePermission]:
        return [MayPlay() if self.request.method == "PATCH" else IsAuthenticated()]

    @extend_schema(responses=Me)
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(Me(request.user).data)

    @extend_schema(request=Me, responses=Me)
    def patch(self, request: Request) -> Response:
        """Change a guest's nickname."""
        user = cast(User, request.user)
        asked = Me(data=request.data, partial=True)
        asked.is_valid(raise_exception=True)
        _change_nickname(user, asked.validated_data.get("nickname", user.nickname))
        return Response(Me(user).data)


def _change_nickname(user: User, nickname: str) -> None:
    if nickname == user.nickname:
        return
    if not user.is_guest:
        raise Refusal("not_a_guest", "Only guests have nicknames; an account plays under its name.", 403)
    NEW_NICKNAMES.spend(user.pk)
    names.rename(user, _clean_nickname(nickname))


def _clean_nickname(text: str) -> str:
    try:
        return names.clean_nickname(text)
    except ValidationError as error:
        raise Refusal("bad_nickname", error.messages[0]) from None
