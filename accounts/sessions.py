"""Sessions that last while they are used. The class keeps Django's name, with which old ones were signed."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEWED_EVERY = timedelta(days=1)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        if row is None:
            return {}
        data = self.decode(row.session_data)
        renewed_at = row.expire_date - timedelta(seconds=self.get_session_cookie_age())
        if timezone.now() - renewed_at > RENEWED_EVERY:
            self.modified = True  # the middleware then saves it, and sends the cookie again
        return data


class SessionMiddleware(middleware.SessionMiddleware):
    """Signing in changes the session's key. A poll that set out with the old one must not erase the new."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.method == "GET" and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
