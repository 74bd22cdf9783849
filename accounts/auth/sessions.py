"""Sessions that are renewed while they are used.

`SessionStore` must keep its name, because Django salts the signatures of stored sessions with it.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.db.compiled import compiled_models
from config.db.connections import DATABASE_ERRORS

RENEWED_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    is_due_renewal = False

    def load(self) -> dict[str, Any]:
        row = next(iter(_unexpired(self.session_key or "", timezone.now())), None)
        if row is None:
            return super().load()  # Django finds no row either, and forgets the key
        data = self.decode(row.session_data)
        renewed_at = row.expire_date - timedelta(seconds=self.get_session_cookie_age())
        self.is_due_renewal = timezone.now() - renewed_at > RENEWED_EVERY
        return data

    def save(self, must_create: bool = False) -> None:
        """Let a database error through. Django would take a full disk for a deleted session."""
        try:
            super().save(must_create)
        except UpdateError as error:
            raise (error.__context__ if isinstance(error.__context__, DATABASE_ERRORS) else error) from None


@compiled_models
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)


def signed_in_users() -> Iterator[tuple[str, int]]:
    """Yield each session's key with its user's id. No column holds the id, so all sessions are read."""
    for session in Session.objects.iterator():
        if user_id := session.get_decoded().get(SESSION_KEY):
            yield session.pk, int(user_id)


class SessionMiddleware(middleware.SessionMiddleware):
    """Renews sessions, and never deletes the cookie in answer to a GET.

    Signing in changes the session's key. A request that was sent with the old key must not erase the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if getattr(session, "is_due_renewal", False) and not session.modified:
            response = self._renew(request, response)
        else:
            response = super().process_response(request, response)
        if request.method == "GET" and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    def _renew(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Save the session and send its cookie again. If that fails, a later request will do it."""
        request.session.modified = True
        with suppress(SessionInterrupted, *DATABASE_ERRORS):
            return super().process_response(request, response)
        request.session.modified = False
        return super().process_response(request, response)
