"""Issuing and looking up API tokens."""

import hashlib
import secrets
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, QuerySet

from accounts.models import Token, User
from config.db.compiled import compiled_models


def issue_token(user: User, label: str = "") -> str:
    secret = f"tap_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest_of(secret), ending=secret[-4:], label=label)
    return secret


def find_token(secret: str) -> Token | None:
    for user in _holders(digest_of(secret)):
        if user.can_sign_in:
            token = Token.from_db(DEFAULT_DB_ALIAS, ["id"], [user.token_id])  # the other fields are deferred
            token.user = user
            return token
    return None


@compiled_models
def _holders(digest: str) -> QuerySet[Any]:
    return User.objects.filter(tokens__digest=digest).annotate(token_id=F("tokens__pk"))


def digest_of(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
