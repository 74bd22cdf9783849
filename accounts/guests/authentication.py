"""Lets a visitor's first write make them a guest, which saves a round trip on a slow link."""

from typing import Any

from django.utils.translation import gettext_noop as N_
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.auth.admission import require_guests_welcome
from accounts.auth.authentication import BrowserAuthentication
from accounts.guests import browsers
from config.http.prefer import prefers
from config.http.rate_limits import RateLimit, client_address

NEW_GUESTS = RateLimit("new guests", 1000, 3600, N_("Too many new guests."))


class BrowserOrNewGuestAuthentication(BrowserAuthentication):
    """Authenticates by session. With `Prefer: guest`, a browser that is nobody first becomes a guest."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        known = super().authenticate(request)
        if known or request.method in SAFE_METHODS or not prefers(request, "guest"):
            return known
        self.enforce_csrf(request)
        NEW_GUESTS.spend(client_address(request))
        require_guests_welcome()
        return browsers.become_guest(request._request, ""), None
