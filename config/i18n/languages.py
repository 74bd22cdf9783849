"""Choosing a reader's language. All other code follows Django's current language."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import TypeVar

from babel import Locale
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import formats, translation

T = TypeVar("T")

ENGLISH = "en-gb"
# This pseudo-language is English with longer, accented words, for finding text that is not translated or does
# not fit. The language menu does not offer it.
PSEUDO = "en-xa"


# While this is set, the engine uses it instead of Django's current language, which is slow to switch.
engine_language: ContextVar[str | None] = ContextVar("engine_language", default=None)


class CachingTranslator:
    """Gives the engine Django's translations from a cache. Django's own lookup is too slow for each move."""

    def get_language(self) -> str:
        return engine_language.get() or current_language()

    def gettext(self, message: str) -> str:
        return _remembered(self.get_language(), translation.gettext, message)

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        return _remembered(self.get_language(), translation.ngettext, singular, plural, number)

    def pgettext(self, context: str, message: str) -> str:
        return _remembered(self.get_language(), translation.pgettext, context, message)


def current_language() -> str:
    return translation.get_language() or ENGLISH


def offered() -> dict[str, str]:
    """Return the languages that the menu offers, as a map from each code to the language's own name."""
    return {code: _own_name(code) for code, _ in settings.LANGUAGES if code != PSEUDO}


def asked_for(headers: Mapping[str, str]) -> str:
    """Return the language that a request's cookie or `Accept-Language` header asks for.

    Use this for a request that does not pass through Django's middleware.
    """
    chosen = parse_cookie(headers.get("cookie", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
    return _best_for(chosen[:20], headers.get("accept-language", "")[:500])


@lru_cache(maxsize=256)
def _best_for(chosen: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen}
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(request)


def prefer(choice: str) -> None:
    """Activate an account's chosen language, unless the choice is empty or that language is not installed."""
    if choice in dict(settings.LANGUAGES):
        translation.activate(choice)


def speaking(language: str) -> AbstractContextManager[object]:
    """Work like `translation.override`, but cost less when the language is already active."""
    return nullcontext() if language == current_language() else translation.override(language)


def in_every_language(say: Callable[[], T]) -> dict[str, T]:
    """Call `say` once in each language, and return the results by language code."""
    said = {}
    for code, _ in settings.LANGUAGES:
        with speaking(code):
            said[code] = say()
    return said


def say_number(number: int) -> str:
    return formats.number_format(number, force_grouping=True)


def current_locale() -> Locale:
    return _locale(current_language())


@lru_cache(maxsize=8192)
def _remembered(language: str, translate: Callable[..., str], *text: str | int) -> str:
    with speaking(language):
        return translate(*text)


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(ENGLISH if code == PSEUDO else code, sep="-")


def _own_name(code: str) -> str:
    locale = _locale(code)
    name = (locale.language_name if code == ENGLISH else locale.display_name) or code
    return name[:1].upper() + name[1:]
