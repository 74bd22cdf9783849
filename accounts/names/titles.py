"""The names that people give to things, such as clubs, nights and house rules."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.names.validation import without_joiners
from config.refusal import Refusal


def clean_title(text: str, most: int) -> str:
    """Return the name normalised to one line of at most that many characters, or raise Refusal."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > most:  # normalising can make it longer
        raise Refusal("invalid", _("A name has at most {most} characters.").format(most=most))
    if not without_joiners(name).isprintable():
        raise Refusal("invalid", _("A name may not hold invisible characters."))
    return name
