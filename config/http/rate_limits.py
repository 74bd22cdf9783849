"""Rate limits, counted atomically in the cache. Each app declares its own; docs/api.md lists them."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.i18n.languages import say_number
from config.i18n.times import span_in_words
from config.refusal import Refusal


@dataclass(frozen=True)
class RateLimit:
    """A limit of `count` uses in each fixed window of `seconds`."""

    what: str  # a plural noun, which is part of the counter's key in the cache
    count: int
    seconds: int
    too_many: str = ""  # the refusal's first sentence, marked for translation

    def spend(self, who: object, uses: int = 1) -> None:
        """Count uses by this account or address. Raises Refusal past the limit."""
        if not settings.TAPROOM_RATE_LIMITS:
            return
        key, wait = self._window(who)
        try:
            used = uses if cache.add(key, uses, self.seconds) else cache.incr(key, uses)
        except ValueError:  # the counter was evicted in between
            used = uses
        if used > self.count:
            raise self.refusal(wait)

    @contextmanager
    def counting_failures(self, who: object, uses: int = 1) -> Iterator[None]:
        """Count the uses only if the block raises. They are spent first, so no burst gets past the limit."""
        key, _wait = self._window(who)
        self.spend(who, uses)
        yield
        with suppress(ValueError):  # there is no counter
            cache.decr(key, uses)

    def _window(self, who: object) -> tuple[str, int]:
        """Return the key of the current window's counter, and the seconds until that window ends."""
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"limit:{self.what.replace(' ', '_')}:{self.seconds}:{who}:{window:.0f}"
        return key, math.ceil(self.seconds - elapsed)

    def refusal(self, wait: int) -> Refusal:
        figures = _("The limit is {count} in {span}. Try again in {wait}.").format(
            count=say_number(self.count), span=span_in_words(self.seconds), wait=span_in_words(wait)
        )
        first = _(self.too_many) or f"Too many {self.what}."
        return Refusal("rate_limited", f"{first} {figures}", 429, retry_after=wait)


def client_address(request: HttpRequest) -> str:
    """Return the client's address. uvicorn has already applied a trusted proxy's X-Forwarded-For."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """Return an IPv4 address as it is, or an IPv6 address's /64 network, which one customer holds."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed.packed, 64), strict=False))
    return address
