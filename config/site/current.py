"""Reading the settings that the host makes in the admin. They are not cached, so changes apply at once."""

import zlib
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from config import clock
from config.db.compiled import compiled_models
from config.site.models import Page, Site


class Announcement(Struct, frozen=True):
    id: str  # a dismissed announcement stays hidden until this id changes
    text: str
    until: datetime


def current_site() -> Site:
    return next(iter(_sites()), None) or Site()


@compiled_models
def footer_pages() -> QuerySet[Page]:
    return Page.objects.defer("body")


def current_announcement() -> Announcement | None:
    site = current_site()
    text, until = site.announcement, site.announcement_until
    if not text or until is None or until <= clock.now():
        return None
    return Announcement(f"{zlib.crc32(f'{text}{until}'.encode()):x}", text, until)


@compiled_models
def _sites() -> QuerySet[Site]:
    return Site.objects.all()
