"""Quick phrases, and the tidying of whatever else is typed."""

import unicodedata

from accounts.names import JOINERS

QUICK_PHRASES = (
    "Hello!",
    "Good luck!",
    "Well played!",
    "Ouch!",
    "Lucky!",
    "Oops!",
    "Thanks!",
    "Cheers!",
    "Good game!",
    "One more?",
)

# Apart from the joiners, unseen characters serve only to disguise text.
_UNSEEN = ("Cc", "Cf", "Cs")


def tidy(text: str) -> str:
    """One line, with nothing in it that could reorder or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (each for each in spaced if each in JOINERS or unicodedata.category(each) not in _UNSEEN)
    return "".join(kept).strip(f" {JOINERS}")


def as_quick_phrase(text: str) -> str | None:
    """The phrase that the text spells, whatever its letter case and closing mark."""
    return next((phrase for phrase in QUICK_PHRASES if _bare(phrase) == _bare(text)), None)


def _bare(text: str) -> str:
    return text.casefold().rstrip("!?.")
