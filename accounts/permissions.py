"""The API's permissions. Those that a sanction fails raise Refusal, which gives its reason and its end."""

from typing import Any

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from accounts import sanctions
from accounts.models import User


def caller(request: Request) -> User:
    """For a view whose permissions let no visitor in."""
    assert isinstance(request.user, User)
    return request.user


class MayPlay(IsAuthenticated):
    """The API's default: a guest or an account that is not banned."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if signed_in := super().has_permission(request, view):
            sanctions.require_may_play(caller(request))
        return signed_in


class MaySit(IsAuthenticated):
    """For taking a seat, which an unread warning holds up too."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if signed_in := super().has_permission(request, view):
            sanctions.require_may_sit(caller(request))
        return signed_in
