"""Quick phrases, and the tidying of whatever else is typed."""

import unicodedata

from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.names.validation import JOINERS

# A phrase is stored as it stands here, and each reader gets it in their own language.
QUICK_PHRASES = (
    N_("Hello!"),
    N_("Good luck!"),
    N_("Well played!"),
    N_("Ouch!"),
    N_("Lucky!"),
    N_("Oops!"),
    N_("Thanks!"),
    N_("Cheers!"),
    N_("Good game!"),
    N_("One more?"),
)

# Apart from the joiners, unseen characters serve only to disguise text.
_UNSEEN = ("Cc", "Cf", "Cs")


def clean_text(text: str) -> str:
    """One line, with nothing in it that could reorder or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (each for each in spaced if each in JOINERS or unicodedata.category(each) not in _UNSEEN)
    return "".join(kept).strip(f" {JOINERS}")


def as_quick_phrase(text: str) -> str | None:
    """The phrase that the text spells in English or the speaker's language, in any letter case."""
    return next(
        (phrase for phrase in QUICK_PHRASES if _bare(text) in (_bare(phrase), _bare(_(phrase)))), None
    )


def offered_phrases() -> list[str]:
    return [_(phrase) for phrase in QUICK_PHRASES]


def as_read(text: str) -> str:
    return _(text) if text in QUICK_PHRASES else text


def as_stored(text: str) -> str:
    return next((phrase for phrase in QUICK_PHRASES if text == _(phrase)), text)


def _bare(text: str) -> str:
    return text.casefold().rstrip("!?.")
