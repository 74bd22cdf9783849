"""Sending one Web Push message: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292."""

import hashlib
from functools import lru_cache
from urllib.parse import urlsplit

import http_ece
import httpx
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.core.cache import cache
from django.utils.http import parse_http_date_safe
from django.utils.text import Truncator
from py_vapid import Vapid02, b64urldecode, b64urlencode

from config import clock
from config.site.current import current_site
from games.notifications.delivery.failures import Refused, TryLater
from games.notifications.delivery.services import service_of
from games.notifications.inbox import InboxItem
from games.notifications.models import PushKey, Subscription

TIMEOUT_SECONDS = 10
# This is the TTL of a message with no deadline. The default, 0, would drop a message for a sleeping phone.
LASTS_SECONDS = 3 * 86_400
LONGEST_TTL = 28 * 86_400  # Google's service refuses more
TOKEN_USED_FOR = 6 * 3600
# A push message holds at most 4 KB.
MAX_TEXT = 500

# The TLS context is cached, because loading the certificates costs more than a push does.
_tls = lru_cache(httpx.create_ssl_context)


def public_key() -> str:
    """Return the site's public key, in the form that the browser's `PushManager.subscribe` takes."""
    return str(b64urlencode(_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def send(subscription: Subscription, item: InboxItem, origin: str) -> None:
    """Push the item to one browser. Raises TryLater or Refused if that fails.

    If the push service says that the subscription has gone, the subscription is marked as lapsed.
    """
    if service_of(subscription.endpoint) is None:
        raise Refused("its service is no longer allowed")
    headers, body = _headers(subscription, item, origin), _encrypted(subscription, item)
    try:
        # The response is streamed, so that its body is never read. Redirects are not followed.
        with httpx.stream(
            "POST",
            subscription.endpoint,
            headers=headers,
            content=body,
            timeout=TIMEOUT_SECONDS,
            verify=_tls(),
        ) as answer:
            status, wait = answer.status_code, answer.headers.get("Retry-After", "")
    except httpx.HTTPError as error:
        raise TryLater(type(error).__name__) from None
    if status in (404, 410):
        Subscription.objects.filter(pk=subscription.pk).update(lapsed=True)
    elif status in (406, 408, 429) or status >= 500:  # Windows throttles with 406
        raise TryLater(f"status {status}", _seconds_in(wait))
    elif status >= 300:
        raise Refused(f"status {status}")


def _seconds_in(retry_after: str) -> int:
    """Return the wait that a Retry-After header asks for. The header holds a number of seconds or a date."""
    if retry_after.isdecimal() and len(retry_after) < 20:
        seconds = int(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - int(clock.now().timestamp())
    return min(max(seconds, 0), LONGEST_TTL)


def _key() -> Vapid02:
    stored = PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    key = Vapid02.from_pem(stored.pem.encode())
    key.conf["no-strict"] = True  # py_vapid's check of the subject refuses a port or an IP address
    return key


def _new_pem() -> str:
    key = Vapid02()
    key.generate_keys()
    return str(key.private_pem().decode())


def _headers(subscription: Subscription, item: InboxItem, origin: str) -> dict[str, str]:
    left = (item.until - clock.now()).total_seconds() if item.until else LASTS_SECONDS
    return {
        **_authorisation(subscription.endpoint, origin),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(min(max(1, int(left)), LONGEST_TTL)),
        "Urgency": "high" if item.until else "normal",
        # A message replaces an undelivered one with the same topic. The topic is a hash, because the match's
        # id would let the push service into a private table.
        "Topic": hashlib.sha256(f"{subscription.auth} {_tag(item)}".encode()).hexdigest()[:32],
    }


def _authorisation(endpoint: str, origin: str) -> dict[str, str]:
    """Return the VAPID header. Its token is cached for hours, as Apple allows at most one new one an hour."""
    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc.lower().removesuffix(':443')}",
        "sub": f"https://{urlsplit(origin).netloc}",
    }
    name = hashlib.sha256(f"{public_key()} {claims}".encode()).hexdigest()
    expiry = {"exp": int(clock.now().timestamp()) + 2 * TOKEN_USED_FOR}
    return dict(cache.get_or_set(f"vapid:{name}", lambda: _key().sign(claims | expiry), TOKEN_USED_FOR) or {})


def _encrypted(subscription: Subscription, item: InboxItem) -> bytes:
    shown = {"text": Truncator(item.text).chars(MAX_TEXT), "title": current_site().name, "tag": _tag(item)}
    body: bytes = http_ece.encrypt(
        msgspec.json.encode(msgspec.to_builtins(item) | shown),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=b64urldecode(subscription.p256dh.encode()),
        auth_secret=b64urldecode(subscription.auth.encode()),
    )
    return body


def _tag(item: InboxItem) -> str:
    return item.match or f"notification-{item.id}"
