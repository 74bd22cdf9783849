"""The chat's quick phrases, and the cleaning of typed text."""

import unicodedata

from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.names.validation import JOINERS

# A phrase is stored in English, and each reader gets it in their own language.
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
# These are for private tables only, since a stranger may not take them as a joke.
CHEEKY_PHRASES = (
    N_("Is that all you’ve got?"),
    N_("Any day now…"),
    N_("I don’t believe a word."),
    N_("Beginner’s luck!"),
    N_("Not you again!"),
    N_("Your round, I think."),
)
REACTIONS = ("😂", "😮", "😭", "👏", "😈", "🍻")

# The Unicode categories of invisible characters. Apart from the joiners, they only serve to disguise text.
_UNSEEN = ("Cc", "Cf", "Cs")


def clean_text(text: str) -> str:
    """Return the text as one line, without characters that could reorder or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (each for each in spaced if each in JOINERS or unicodedata.category(each) not in _UNSEEN)
    return "".join(kept).strip(f" {JOINERS}")


def as_quick_phrase(text: str) -> str | None:
    """Return the reaction or polite phrase that the text spells in English or the author's language, or None.

    Letter case and final punctuation are ignored.
    """
    spelt = (phrase for phrase in QUICK_PHRASES if _bare(text) in (_bare(phrase), _bare(_(phrase))))
    return text if text in REACTIONS else next(spelt, None)


def offered_phrases(*, cheeky: bool = False) -> list[str]:
    return [_(phrase) for phrase in (*QUICK_PHRASES, *(CHEEKY_PHRASES if cheeky else ()))]


def as_read(text: str) -> str:
    """Translate a stored quick phrase for the reader. Other text is returned unchanged."""
    return _(text) if text in QUICK_PHRASES or text in CHEEKY_PHRASES else text


def as_stored(text: str) -> str:
    """Turn a translated quick phrase back into English. Other text is returned unchanged."""
    return next((phrase for phrase in (*QUICK_PHRASES, *CHEEKY_PHRASES) if text == _(phrase)), text)


def _bare(text: str) -> str:
    return text.casefold().rstrip("!?.")
