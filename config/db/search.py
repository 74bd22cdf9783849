"""Searching text without regard to letter case, in any alphabet."""

import re
import unicodedata

from django.db.models import Q


def caseless(field: str, text: str, *, whole: bool = False) -> Q:
    """Return a filter for a field that contains the text, or equals it if `whole`, in any letter case.

    Django's `icontains` is not enough: SQLite, and PostgreSQL's C locale, ignore case only in ASCII.
    """
    text = unicodedata.normalize("NFC", text)
    if text.isascii():
        return Q(**{f"{field}__{'iexact' if whole else 'icontains'}": text})
    cases = (sorted({letter, letter.lower(), letter.upper(), letter.casefold()}) for letter in text)
    pattern = "".join(f"({'|'.join(map(re.escape, forms))})" for forms in cases)
    return Q(**{f"{field}__regex": f"^{pattern}$" if whole else pattern})
