"""The names that the site itself gives. They are stored and shared in English, and translated when shown."""

import re
from functools import cache

from django.utils.translation import gettext as _, gettext_noop as N_

from config.i18n.languages import in_every_language

FORMER_PLAYER, OPEN_SEAT = N_("Former player"), N_("Open seat")
BOTS = {"easy": N_("Easy bot"), "medium": N_("Medium bot"), "hard": N_("Hard bot")}
GUEST = N_("Guest {code}")

# Nobody may choose any of these, so a name that matches is the site's. Repeats at a table get numbers.
_GIVEN = re.compile(
    rf"(?:(?P<label>{'|'.join([FORMER_PLAYER, OPEN_SEAT, *BOTS.values()])})|Guest (?P<code>[0-9A-F]{{4}}))"
    r"(?P<number> \d+)?"
)


def shown_name(name: str) -> str:
    given = _GIVEN.fullmatch(name)
    if given is None:
        return name
    return (_(given["label"]) if given["label"] else _(GUEST).format(code=given["code"])) + (
        given["number"] or ""
    )


def stored_name(shown: str) -> str:
    """Undo `shown_name`, for a name that was typed into a search."""
    candidates = [*BOTS.values(), *(GUEST.format(code=word.upper()) for word in shown.split())]
    return next((name for name in candidates if shown_name(name).casefold() == shown.casefold()), shown)


@cache
def in_any_language() -> frozenset[str]:
    """Return the site's own labels for players, in every language and without numbers."""
    labels = (FORMER_PLAYER, OPEN_SEAT, *BOTS.values(), N_("You"))
    return frozenset().union(*in_every_language(lambda: {_(label) for label in labels}).values())


@cache
def words_for_guest() -> frozenset[str]:
    return frozenset(in_every_language(lambda: _(GUEST).format(code="").strip()).values())
