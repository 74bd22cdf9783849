"""Finds every marked text, and brings the catalogues' lists up to date. `tooling/generate` runs it."""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from tooling.catalogues import ROOT, SOURCES, read_catalogues

FOLDERS = ("accounts", "config", "frontend", "games")
_PYTHON: Any = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "NP_": ((1, "c"), 2)}
_TYPESCRIPT: Any = {"t": None, "tn": (1, 2), "tc": ((1, "c"), 2)}


def find_messages() -> Catalog:
    found = Catalog()
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.*")):
        for _, text, _, context in _marked_in(path):
            # The line number is left out, so that an edit elsewhere in the file leaves the catalogues alone.
            found.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return found


def brought_up_to_date(catalogue: Catalog, found: Catalog) -> bytes:
    """Return the catalogue's file with the current messages.

    A changed text keeps its old translation, marked fuzzy, which is not used until someone checks it.
    """
    catalogue.update(found, update_creation_date=False)
    text = BytesIO()
    write_po(text, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    return text.getvalue()


def _marked_in(path: Path) -> Iterator[Any]:
    if path.suffix == ".py":
        yield from extract("python", BytesIO(path.read_bytes()), _PYTHON)
    elif path.suffix in (".ts", ".tsx"):
        options: Any = {"jsx": True, "parse_template_string": True}
        yield from extract("javascript", BytesIO(path.read_bytes()), _TYPESCRIPT, options=options)
    elif path.suffix in (".html", ".txt", ".md"):
        # Django turns a template into calls among filler, with indents that Python would refuse.
        lines = templatize(path.read_text("utf-8")).splitlines()
        yield from extract("python", BytesIO("\n".join(map(str.strip, lines)).encode()), _PYTHON)


def _new_catalogue(locale: str) -> Catalog:
    comment = "# Taproom's words. docs/languages.md says how to translate them."
    catalogue = Catalog(locale, header_comment=comment, project="Taproom", version="1", fuzzy=False)
    # Left alone, these hold Babel's made-up names and dates.
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.revision_date = catalogue.creation_date
    return catalogue


if __name__ == "__main__":
    catalogues = {locale: _new_catalogue(locale) for locale in sys.argv[1:]} | read_catalogues()
    messages = find_messages()
    for name, each in catalogues.items():
        (SOURCES / f"{name}.po").write_bytes(brought_up_to_date(each, messages))
