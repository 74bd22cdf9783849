"""Issuing and looking up API tokens."""

import hashlib
import secrets

from accounts.models import Token, User


def issue_token(user: User, label: str = "") -> str:
    secret = f"tap_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest_of(secret), ending=secret[-4:], label=label)
    return secret


def find_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=digest_of(secret)).first()
    return token if token and token.user.can_sign_in else None


def digest_of(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
