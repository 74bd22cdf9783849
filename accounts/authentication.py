"""`Authorization: Bearer TOKEN`, for the API and for sockets."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.models import Token, User
from accounts.tokens import find_token
from config.refusal import Refusal


def token_from_header(header: str) -> Token:
    scheme, _, secret = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "Send the header as 'Authorization: Bearer TOKEN'.", 401)
    token = find_token(secret.strip())
    if token is None:
        raise Refusal("bad_token", "That token is unknown, or has been revoked.", 401)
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


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
