"""Detects look-alike names. Two names that are easily mistaken for each other have the same skeleton."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

_LOOK_ALIKES = str.maketrans("01i|!34@5$7", "olllleaasst")


def skeleton(name: str) -> str:
    """Reduce a name to its looks: `Adm1n`, `a.d.m.i.n` and `admin` with a Cyrillic a all give `admln`."""
    latin = "".join(map(_as_latin, unicodedata.normalize("NFKD", name))).casefold()
    letters = "".join(filter(str.isalnum, latin.translate(_LOOK_ALIKES)))
    return letters.replace("rn", "m").replace("vv", "w")


@lru_cache(maxsize=4096)
def _as_latin(character: str) -> str:
    if character.isascii():
        return character
    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii()), character)
