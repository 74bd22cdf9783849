import re
import unicodedata

from django.db.models import Q


def caseless(field: str, text: str, *, whole: bool = False) -> Q:
    """The field holds the text in any letter case. SQLite, and PostgreSQL's C locale, fold only ASCII."""
    text = unicodedata.normalize("NFC", text)
    if text.isascii():
        return Q(**{f"{field}__{'iexact' if whole else 'icontains'}": text})
    cases = (sorted({letter, letter.lower(), letter.upper(), letter.casefold()}) for letter in text)
    pattern = "".join(f"({'|'.join(map(re.escape, forms))})" for forms in cases)
    return Q(**{f"{field}__regex": f"^{pattern}$" if whole else pattern})
