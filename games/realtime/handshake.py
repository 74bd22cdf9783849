"""Who is opening a socket: a token's holder, a session from this very site, or a spectator."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import QueryDict, parse_cookie
from django.http.request import split_domain_port, validate_host

from accounts.auth import credentials
from accounts.auth.credentials import Credential
from config.http.gate import headers_of
from games.realtime.threads import read_in_thread


class ForeignOrigin(Exception):
    """A page of another site tried to use this site's cookie."""


def has_option(scope: Mapping[str, Any], option: bytes) -> bool:
    return option in scope.get("query_string", b"").split(b"&")


def option(scope: Mapping[str, Any], name: str) -> str:
    """Return the value of a parameter in the socket's address, or "" if it has none."""
    return QueryDict(scope.get("query_string", b"")).get(name, "")


def session_key_of(scope: Mapping[str, Any]) -> str:
    return parse_cookie(headers_of(scope).get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")


async def identify(scope: Mapping[str, Any], even_if_banned: bool = False) -> Credential | None:
    """Return the socket's credential, or None for a spectator. Raises Refusal and ForeignOrigin."""
    # A big screen may be signed in as someone who is playing.
    if has_option(scope, b"as=spectator"):
        return None
    headers = headers_of(scope)
    if headers.get("authorization"):
        return await read_in_thread(credentials.from_header, headers["authorization"], even_if_banned)
    session_key = session_key_of(scope)
    # Browsers always send an Origin; without one, a cookie proves nothing.
    if not session_key.isalnum() or "origin" not in headers:
        return None
    if not _is_own(headers["origin"], headers.get("host", ""), scope.get("scheme") == "wss"):
        raise ForeignOrigin
    return await read_in_thread(credentials.from_session, session_key, even_if_banned)


def _is_own(origin: str, host: str, secure: bool) -> bool:
    """Scheme, host and port must all match: another port is another site."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and origin == f"{'https' if secure else 'http'}://{host}"
