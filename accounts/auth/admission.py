"""Enforces the host's settings for guests and for sign-ups by invitation."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _, gettext_lazy

from config.refusal import Refusal
from config.site.current import current_site
from config.site.models import Invitation

_UNUSABLE = gettext_lazy("That invitation is used up, has expired or was mistyped. Ask for a new one.")


def require_guests_welcome() -> None:
    site = current_site()
    if not site.guests:
        way_in = _("Sign in or sign up to play.") if site.takes_sign_ups else _("Sign in to play.")
        raise Refusal("guests_off", _("This site does not take guests.") + " " + way_in, 403)


def read_invitation(text: str) -> str:
    """Return the code from a pasted code or link. Raise ValidationError if it cannot be used."""
    code = text.rpartition("invitation=")[2].partition("&")[0].strip(" .").lower()
    if not Invitation.objects.usable().filter(code=code).exists():
        raise ValidationError(_UNUSABLE)
    return code


@contextmanager
def spending_invitation(code: str) -> Iterator[None]:
    """Use one of the invitation's places, and give it back if the block fails.

    Raise ValidationError if no place is left.
    """
    if not Invitation.objects.usable().filter(code=code).update(used=F("used") + 1):
        raise ValidationError(_UNUSABLE)
    try:
        yield
    except Exception:
        Invitation.objects.filter(code=code).update(used=F("used") - 1)
        raise
