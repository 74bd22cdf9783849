"""Compiles each config/locale/*.po for Django and for the browser. It needs no gettext programs."""

import json
import re
import shutil
from collections import defaultdict
from functools import reduce
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "config" / "locale"
FOR_DJANGO = SOURCES / "compiled"
FOR_BROWSERS = FOR_DJANGO / "browsers.json"

PSEUDO = "en_XA"
# What a translation must carry over as it is: placeholders, tags, and Markdown's code and addresses.
MARKUP = re.compile(r"\{\w+\}|%\(\w+\)s|%%|</?\w+[^>]*>|`[^`]+`|\]\([^)]+\)")
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķľɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĽṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)


def read_catalogues() -> dict[str, Catalog]:
    """Return the catalogues by locale, such as `de` or `pt_BR`."""
    files = sorted(SOURCES.glob("*.po"))
    return {path.stem: read_po(BytesIO(path.read_bytes()), path.stem, abort_invalid=True) for path in files}


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return a message's text or translation as a list of its plural forms."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def most_letters(message: Message) -> int | None:
    """Return the length limit that a context such as "the best roll, in 3 letters" sets, if any."""
    found = re.search(r"in (\d+) letters", message.context or "")
    return int(found[1]) if found else None


def compile_catalogues() -> None:
    catalogues = read_catalogues()
    if catalogues:
        catalogues[PSEUDO] = _pseudo_catalogue(next(iter(catalogues.values())))
    shutil.rmtree(FOR_DJANGO, ignore_errors=True)  # or a language that was taken out would stay
    FOR_DJANGO.mkdir()
    for locale, catalogue in catalogues.items():
        compiled = FOR_DJANGO / locale / "LC_MESSAGES" / "django.mo"
        compiled.parent.mkdir(parents=True)
        with compiled.open("wb") as file:
            write_mo(file, catalogue)
    words = {locale.lower().replace("_", "-"): _for_browsers(each) for locale, each in catalogues.items()}
    FOR_BROWSERS.write_text(json.dumps(words, ensure_ascii=False), "utf-8")


def _for_browsers(catalogue: Catalog) -> dict[str, object]:
    """Group the translations by TypeScript file, so that frontend/build/words.mjs can bundle them."""
    by_file: dict[str, dict[int, list[str]]] = defaultdict(dict)
    texts: dict[int, str] = {}
    for message in catalogue:
        files = [path for path, _ in message.locations if path.startswith("frontend/src/")]
        if files and all(forms_of(message.string)) and not message.fuzzy:
            text = f"{message.context}\x04" * bool(message.context) + forms_of(message.id)[0]
            if texts.setdefault(_key_of(text), text) != text:
                raise ValueError("Two texts have one key. Change the factor, here and in core/language.ts.")
            for path in files:
                by_file[path][_key_of(text)] = forms_of(message.string)
    return {"plural": catalogue.plural_expr, "by_file": by_file}


def _key_of(text: str) -> int:
    return reduce(lambda key, letter: (key * 257 + ord(letter)) % (2**31 - 1), text, 0)


def _pseudo_catalogue(model: Catalog) -> Catalog:
    pseudo = Catalog("en")
    for message in model:
        if message.id:
            forms = tuple(_garbled(form)[: most_letters(message)] for form in forms_of(message.id))
            translation = forms if message.pluralizable else forms[0]
            pseudo.add(message.id, translation, message.locations, context=message.context)
    return pseudo


def _garbled(text: str) -> str:
    """Return pseudo-translated text: every letter is accented, and every vowel is doubled."""
    parts = re.split(f"({MARKUP.pattern})", text)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


if __name__ == "__main__":
    compile_catalogues()
