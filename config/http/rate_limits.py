"""Rate limits, counted atomically in the cache. Each app declares its own; docs/api.md lists them."""

import math
import time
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

    def spend(self, who: object) -> None:
        """Count one use by this account or address. Raises Refusal past the limit."""
        if not settings.TAPROOM_RATE_LIMITS:
            return
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"limit:{self.what.replace(' ', '_')}:{self.seconds}:{who}:{window:.0f}"
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # the counter was evicted in between
            used = 1
        if used > self.count:
            raise self.refusal(math.ceil(self.seconds - elapsed))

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
