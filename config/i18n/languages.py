"""Which language a reader gets. Django's current language is the one that everything else follows."""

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
# English with longer, accented words, for finding what is not translated or does not fit. No list offers it.
PSEUDO = "en-xa"


# While set, the engine speaks this and not Django's current language, which is slow to look up and to change.
engine_language: ContextVar[str | None] = ContextVar("engine_language", default=None)


class CachingTranslator:
    """Django's translations, remembered. It searches every app's catalogue, too slowly for each move."""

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
    """By code, each language's name for itself."""
    return {code: _own_name(code) for code, _ in settings.LANGUAGES if code != PSEUDO}


def asked_for(headers: Mapping[str, str]) -> str:
    """By the switch's cookie or `Accept-Language`, for a request that Django's middleware will not see."""
    chosen = parse_cookie(headers.get("cookie", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
    return _best_for(chosen[:20], headers.get("accept-language", "")[:500])


@lru_cache(maxsize=256)
def _best_for(chosen: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen}
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(request)


def prefer(choice: str) -> None:
    """Follow an account's choice, unless it has none, or one whose catalogue has been taken out."""
    if choice in dict(settings.LANGUAGES):
        translation.activate(choice)


def speaking(language: str) -> AbstractContextManager[object]:
    """`translation.override`, at less cost when there is nothing to change."""
    return nullcontext() if language == current_language() else translation.override(language)


def in_every_language(say: Callable[[], T]) -> dict[str, T]:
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
