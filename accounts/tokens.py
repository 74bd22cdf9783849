"""Issuing and looking up API tokens."""

import hashlib
import secrets

from accounts.models import Token, User


def issue_token(user: User) -> str:
    secret = f"tap_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(secret))
    return secret


def find_token(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
