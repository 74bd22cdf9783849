"""The credentials of open sockets. They are rechecked, since a socket may outlive a logout or a ban."""

from collections.abc import Collection

from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import sanctions
from accounts.auth.authentication import token_from_header
from accounts.auth.sessions import SessionStore
from accounts.models import Token, User
from config import pubsub
from config.refusal import Refusal

ACCOUNT_CHANGED = "account_changed"


class Credential(Struct, frozen=True):
    user_id: int
    token_id: int | None = None
    session_key: str | None = None
    # The hash is kept because a new password ends the account's other sessions.
    password_hash: str | None = None
    language: str = ""  # the account's choice


def announce_change(user_id: int) -> None:
    """Have open sockets check this account's credentials, and show its current name, at once."""
    pubsub.publish(ACCOUNT_CHANGED, user_id)


def from_header(header: str, even_if_banned: bool = False) -> Credential:
    token = token_from_header(header)
    if not even_if_banned:
        sanctions.require_may_play(token.user)
    return Credential(token.user_id, token_id=token.pk, language=token.user.language)


def from_session(session_key: str, even_if_banned: bool = False) -> Credential | None:
    """Return the session's credential, or None if it has no user.

    A banned player also gets None, unless `even_if_banned` is set. They can then watch like any visitor.
    """
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    if not isinstance(user, User) or (not even_if_banned and sanctions.is_banned(user.pk)):
        return None
    return Credential(user.pk, session_key=session_key, password_hash=user.password, language=user.language)


def lapsed(credentials: Collection[Credential]) -> dict[Credential, Refusal]:
    """Return the credentials that have expired or whose holder is banned, each with its refusal."""
    bans = sanctions.bans({each.user_id for each in credentials})
    return expired(credentials) | {each: bans[each.user_id] for each in credentials if each.user_id in bans}


def expired(credentials: Collection[Credential]) -> dict[Credential, Refusal]:
    """Return the credentials whose session, token or account has ended, each with its refusal."""
    users = User.objects.filter(pk__in={each.user_id for each in credentials}, is_active=True)
    tokens = Token.objects.filter(pk__in={each.token_id for each in credentials})
    sessions = Session.objects.filter(
        pk__in={each.session_key for each in credentials}, expire_date__gt=timezone.now()
    )
    passwords = dict(users.values_list("pk", "password"))
    token_ids = set(tokens.values_list("pk", flat=True))
    session_keys = set(sessions.values_list("pk", flat=True))

    def holds(credential: Credential) -> bool:
        if credential.user_id not in passwords:
            return False
        if credential.token_id is not None:
            return credential.token_id in token_ids
        return (
            credential.session_key in session_keys
            and credential.password_hash == passwords[credential.user_id]
        )

    return {credential: signed_out() for credential in credentials if not holds(credential)}


def signed_out() -> Refusal:
    return Refusal("signed_out", _("You are no longer signed in here."), 401)
