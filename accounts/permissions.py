"""The API's permissions. Those that a sanction fails raise Refusal, which gives its reason and its end."""

from typing import Any

from django.http import HttpRequest
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from accounts import sanctions
from accounts.auth.admission import require_guests_welcome
from accounts.models import User


def viewer_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_in(request: HttpRequest) -> User:
    """For a view that lets no visitor in."""
    assert isinstance(request.user, User)
    return request.user


class MayPlay(IsAuthenticated):
    """The API's default: a guest or an account that is not banned."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if known := super().has_permission(request, view):
            sanctions.require_may_play(signed_in(request))
        return known


class MaySit(IsAuthenticated):
    """For taking a seat, which an unread warning holds up too."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if known := super().has_permission(request, view):
            sanctions.require_may_sit(signed_in(request))
            if signed_in(request).is_guest:
                require_guests_welcome()
        return known


class MaySitOrReadOnly(MaySit):
    """For a route that anyone may read."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)
