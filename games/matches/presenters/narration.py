"""Putting a step into words for a live table. Most viewers see the same events, so the text is cached."""

from collections.abc import Sequence
from functools import lru_cache

from config.i18n.languages import engine_language
from games.engine import observation
from games.engine.contract import AnyGame
from games.engine.language import mention
from games.engine.messages import Seen
from games.matches.log.snapshot import Header

Lines = list[str]


def in_words(header: Header, seen: Sequence[Seen], you: int | None, language: str) -> tuple[Lines, Lines]:
    """Return the events as lines of text twice: as anyone reads them, and addressed to the seat `you`."""
    anyones: Lines = []
    own: Lines = []
    for event in seen:
        wording = _wording(header.game, event, header.ejected, language)
        anyones += wording[None]
        own += wording[you]
    return anyones, own


class _Wording(dict[int | None, Lines]):
    """The lines for one event, keyed by the seat that they address, and worked out on first use."""

    __slots__ = ("_terms",)

    def __init__(self, game: AnyGame, event: Seen, ejected: observation.Ejected, language: str) -> None:
        self._terms = game, event, ejected, language

    def __missing__(self, you: int | None) -> Lines:
        game, event, ejected, language = self._terms
        if you is not None and mention(you) not in "".join(self[None]):
            return self[None]
        before = engine_language.set(language)
        try:
            self[you] = observation.narrate_discreetly(game, [event], you, ejected)
        finally:
            engine_language.reset(before)
        return self[you]


# The cache is small so that it fits in the processor's own cache. A large one is slower than none.
_wording = lru_cache(maxsize=256)(_Wording)
