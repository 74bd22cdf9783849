"""Showing times in the reader's time zone, which their browser names in a cookie. The default is UTC."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, tzinfo
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.dates import format_date, format_skeleton, format_time
from django.http import HttpRequest, HttpResponse
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from config.i18n.languages import current_locale

Style = Literal["month", "day", "short_day", "moment", "short_moment", "clock"]

# These formats are for English. Other languages use Unicode's data, as frontend/src/core/zone.ts does.
FORMATS: dict[Style, str] = {
    "month": "F Y",
    "day": "j F Y",
    "short_day": "j M Y",
    "moment": "j F Y, H:i",
    "short_moment": "j M Y, H:i",
    "clock": "H:i",
}

_known_zones = cache(available_timezones)
# This is kept apart from Django's current time zone, which would also move the API's times out of UTC.
_zone: ContextVar[tzinfo] = ContextVar("zone", default=UTC)


def use_readers_zone(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that sets the reader's time zone from the `zone` cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with reading_in(request.COOKIES.get("zone")):
            return respond(request)

    return middleware


def zone_named(name: str | None) -> tzinfo:
    return ZoneInfo(name) if name and name in _known_zones() else UTC


@contextmanager
def reading_in(zone: str | None) -> Iterator[None]:
    before = _zone.set(zone_named(zone))
    try:
        yield
    finally:
        _zone.reset(before)


def readers_zone() -> tzinfo:
    return _zone.get()


def in_words(at: datetime, style: Style = "moment", *, named_zone: bool = False) -> str:
    """Format a time in the reader's zone and language. A time of day says "UTC" if the zone is unknown.

    Use `named_zone` for a text that may be mailed, because its reader may have travelled since.
    """
    local, locale = at.astimezone(readers_zone()), current_locale()
    words = (
        dateformat.format(local, FORMATS[style])
        if locale.language == "en"
        else _in_locale(local, style, locale)
    )
    if readers_zone() is UTC:
        return f"{words} UTC" if "H" in FORMATS[style] else words
    return f"{words} ({readers_zone()})" if named_zone else words


def _in_locale(at: datetime, style: Style, locale: Locale) -> str:
    if style == "month":
        return format_skeleton("yMMMM", at, locale=locale)
    day = format_date(at, "medium" if style.startswith("short") else "long", locale)
    clock = format_time(at, "short", locale=locale)
    return clock if style == "clock" else f"{day}, {clock}" if style.endswith("moment") else day


def time_element(at: datetime, style: Style = "moment") -> SafeString:
    """Return a `<time>` element. The page's script rewrites it if the server did not know the zone."""
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>', at.isoformat(), style, in_words(at, style)
    )


def exact_span_in_words(seconds: int) -> str:
    """Return a length of time in the largest unit that states it exactly."""
    if seconds % 86_400 == 0:
        count, words = seconds // 86_400, ngettext("{count} day", "{count} days", seconds // 86_400)
    elif seconds % 3600 == 0:
        count, words = seconds // 3600, ngettext("{count} hour", "{count} hours", seconds // 3600)
    elif seconds % 60 == 0 and seconds > 60:
        count, words = seconds // 60, ngettext("{count} minute", "{count} minutes", seconds // 60)
    else:
        count, words = seconds, ngettext("{count} second", "{count} seconds", seconds)
    return words.format(count=count)


def span_in_words(seconds: int) -> str:
    """Return a length of time in words, rounded up to whole seconds, minutes or hours."""
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)
    if seconds < 7200:
        minutes = math.ceil(seconds / 60)
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    hours = math.ceil(seconds / 3600)
    return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
