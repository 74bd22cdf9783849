"""The API's permission classes. If a sanction applies, they raise a Refusal with its reason and end."""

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
    """Return the request's user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def require_may_sit(user: User) -> None:
    sanctions.require_may_sit(user)
    if user.is_guest:
        require_guests_welcome()


class MayPlay(IsAuthenticated):
    """Allows any guest or account that is not banned. This is the API's default."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if known := super().has_permission(request, view):
            sanctions.require_may_play(signed_in(request))
        return known


class MaySit(IsAuthenticated):
    """Allows those who may take a seat. Both a ban and an unread warning prevent that."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if known := super().has_permission(request, view):
            require_may_sit(signed_in(request))
        return known


class MaySitOrReadOnly(MaySit):
    """Allows anyone to read, and applies `MaySit` to other requests."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)
