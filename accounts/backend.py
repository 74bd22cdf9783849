"""The authentication backend. Stored sessions name this module and class, so neither may be renamed."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import sanctions
from accounts.models import User
from config.db.compiled import compiled_models


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # Someone whom a moderator has renamed knows only the old name.
        name = sanctions.current_name(credentials.get("username") or "")
        return super().authenticate(request, **{**credentials, "username": name})

    def user_can_authenticate(self, user: User) -> bool:
        return user.can_sign_in

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _users_with_id(user_id)), None)


@compiled_models
def _users_with_id(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
