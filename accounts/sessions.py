"""Sessions that last while they are used. The class keeps Django's name, with which old ones were signed."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.prepared import Prepared

RENEWED_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = _unexpired.first(self.session_key or "", timezone.now())
        if row is None:
            self._session_key = None
            return {}
        data = self.decode(row.session_data)
        renewed_at = row.expire_date - timedelta(seconds=self.get_session_cookie_age())
        if timezone.now() - renewed_at > RENEWED_EVERY:
            self.modified = True  # the middleware then saves it, and sends the cookie again
        return data


@Prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionMiddleware(middleware.SessionMiddleware):
    """Signing in changes the session's key. A poll that set out with the old one must not erase the new."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.method == "GET" and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
