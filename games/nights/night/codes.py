"""The short codes that lead to a night's link. docs/friends.md explains why they are hard to guess."""

import re
import unicodedata

from django.db.models import QuerySet
from django.utils.translation import gettext as _, gettext_noop as N_

from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal
from games.nights.models import Night
from games.nights.models.nights import CODE_ALPHABET, CODE_LASTS, CODE_LENGTH, code_deadline
from games.nights.signals import announce_nights

WRONG_CODES = RateLimit("wrong codes", 20, 600, N_("Too many wrong codes from this address."))
# A guess could hit any live code, so it counts once for each of them. An hour touches seven of these windows.
CHANCES = RateLimit("chances to hit a code", 1600, 600)

_WELL_FORMED = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")


def find_by_code(typed: str, address: str) -> Night:
    """Return the night that has this code, or raise Refusal. Only its letters and digits matter."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    with WRONG_CODES.counting_failures(address):
        if not _WELL_FORMED.fullmatch(code):
            detail = _("A code has {length} characters, and only these: {characters}.")
            raise NotFound(
                "no_such_code", detail.format(length=CODE_LENGTH, characters=" ".join(CODE_ALPHABET))
            )
        try:
            with CHANCES.counting_failures("site", _with_live_codes().count()):
                return _with_live_codes().get(code=code)
        except Night.DoesNotExist:
            raise NotFound(
                "no_such_code", _("No table has that code now. Check it, or ask for the link.")
            ) from None
        except Refusal as refusal:
            detail = _(
                "This site has had too many wrong codes just now. Use the link or the QR code instead."
            )
            raise Refusal(refusal.code, detail, refusal.status, retry_after=refusal.retry_after) from None


def is_running_out(night: Night) -> bool:
    return night.finished_at is None and night.code_until < clock.now() + CODE_LASTS / 2


def renew(night: Night) -> None:
    """Keep the code alive, or bring it back, because the night is in use although it has not changed."""
    if night.live_code:
        Night.objects.filter(pk=night.pk).update(code_until=code_deadline())
    else:
        announce_nights([night.pk])


def _with_live_codes() -> QuerySet[Night]:
    return Night.objects.filter(code_until__gt=clock.now(), finished_at=None)
