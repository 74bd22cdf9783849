"""Sentences, numbers and lists in the reader's language. The default is English.

The site passes Django's translator to `use_translator`, and these functions then follow the active language.
Their results are for one reader, so never store one, and never cache one without its language.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Protocol

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent


class Translator(Protocol):
    """The functions that the engine needs for translation. `django.utils.translation` has them."""

    def get_language(self) -> str | None: ...
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class _English(NullTranslations):
    """A translator that returns every message as it is written."""

    def get_language(self) -> None:
        return None


_translator: Translator = _English()


def use_translator(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translator.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Mark a constant for translation, and return it unchanged. The code that shows it calls `gettext`."""
    return message


def pgettext_noop(context: str, message: str) -> str:
    return message


def say_number(number: int) -> str:
    return str(number) if 0 <= number < 1000 else _grouped(number, _translator.get_language())


def say_decimal(number: float) -> str:
    return format_decimal(number, "0.0", _locale(_translator.get_language()))


def say_percent(share: float, digits: int = 0) -> str:
    locale = _locale(_translator.get_language())
    pattern = locale.percent_formats[None].pattern.replace("0", f"0.{'0' * digits}".rstrip("."))
    return format_percent(round(share, digits + 2), pattern, locale)


def say_chance(chance: float) -> str:
    """Write a chance in whole per cent, but never round it to impossible or to certain."""
    if 0 < chance < 0.01:
        return gettext("under {share}").format(share=say_percent(0.01))
    if 0.99 < chance < 1:
        return gettext("over {share}").format(share=say_percent(0.99))
    return say_percent(chance)


def say_all_of(items: Iterable[str]) -> str:
    """Join the items as in "a, b and c"."""
    return format_list(list(items), "standard", _locale(_translator.get_language()))


def say_one_of(items: Iterable[str]) -> str:
    """Join the items as in "a, b or c"."""
    return format_list(list(items), "or", _locale(_translator.get_language()))


def capitalised(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves the other capitals alone."""
    return text[:1].upper() + text[1:]


def mention(seat: int) -> str:
    """Return the placeholder for a seat, such as `{2}`. The page replaces it with the player's name."""
    return f"{{{seat}}}"


def about(seat: int, you: int | None, of_them: str, of_you: str, **values: object) -> str:
    """Return `of_you` if the reader, who sits in seat `you`, is the subject of the line, or else `of_them`.

    Either text may hold `{player}`, which stands for the seat, and the names in `values`.
    """
    return (of_you if seat == you else of_them).format(player=mention(seat), **values)


@lru_cache(maxsize=4096)
def _grouped(number: int, language: str | None) -> str:
    return format_decimal(number, locale=_locale(language))


@cache
def _locale(language: str | None) -> Locale:
    return Locale.parse("en-GB" if not language or language.startswith("en-") else language, sep="-")
