"""The site as its host has set it. Nothing is cached, so a change holds in every process at once."""

import zlib
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from config import clock
from config.site.models import Page, Site


class Announcement(Struct, frozen=True):
    id: str  # a dismissal holds while this stays the same
    text: str
    until: datetime


def current_site() -> Site:
    return Site.objects.first() or Site()


def footer_pages() -> QuerySet[Page]:
    return Page.objects.defer("body")


def current_announcement() -> Announcement | None:
    showing = Site.objects.filter(announcement_until__gt=clock.now()).exclude(announcement="")
    for text, until in showing.values_list("announcement", "announcement_until"):
        assert until is not None
        return Announcement(f"{zlib.crc32(f'{text}{until}'.encode()):x}", text, until)
    return None
