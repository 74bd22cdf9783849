"""The template tag that embeds the viewer's banners, unread count and time zone in every page."""

from typing import Any

import msgspec
from django import template
from django.http import HttpRequest

from accounts.permissions import viewer_of
from config import clock
from config.http.addresses import shared_origin
from config.http.compression import is_without_banners
from config.i18n.times import readers_zone
from games.notifications.banners import Calls, bare_calls_for, calls_for

register = template.Library()


@register.simple_tag
def page_facts(request: HttpRequest | str) -> dict[str, Any]:
    """Return the data that a page's script needs at the start.

    An error page may be rendered with no request, or before the request's user is known.
    """
    if isinstance(request, str) or not hasattr(request, "user"):
        return {"calls": msgspec.to_builtins(Calls(clock.now())), "partial": True}
    partial = is_without_banners(request)
    calls = (bare_calls_for if partial else calls_for)(viewer_of(request))
    return {
        "calls": msgspec.to_builtins(calls),
        "partial": partial,
        "origin": shared_origin(request),
        "zone": str(readers_zone()),
    }
