"""Authenticates API requests and sockets, by a bearer token or by the browser's session."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.request import Request

from accounts.auth.tokens import find_token
from accounts.models import Token, User
from config.i18n import languages
from config.refusal import Refusal


def token_from_header(header: str) -> Token:
    scheme, _space, secret = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", _("Send the header as 'Authorization: Bearer TOKEN'."), 401)
    token = find_token(secret.strip())
    if token is None:
        raise Refusal("bad_token", _("That token is unknown, or has been revoked."), 401)
    languages.prefer(token.user.language)
    return token


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        token = token_from_header(header)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if isinstance(user := request._request.user, User):
            languages.prefer(user.language)
        return super().authenticate(request)


class BrowserWithoutCsrfAuthentication(BrowserAuthentication):
    """Session authentication with no CSRF check.

    Use it only for a POST that changes nothing, or for a PUT, which no other site can make a browser send. It
    exists because the service worker cannot read the CSRF token, and because becoming a guest renews the
    token while a page's requests are in flight.
    """

    def enforce_csrf(self, request: Request) -> None:
        pass


class BrowserScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.guests.authentication.BrowserOrNewGuestAuthentication"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def is_from_browser(request: Request) -> bool:
    return isinstance(request.successful_authenticator, BrowserAuthentication)
