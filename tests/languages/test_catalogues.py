"""Each catalogue holds every text of the source, translated, with its placeholders and tags."""

import re
from io import BytesIO
from pathlib import Path

import allauth
import django
import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from accounts.auth import library_strings
from config.site.build import BUILT, manifest
from tooling.catalogues import MARKUP, SOURCES, forms_of, most_letters, read_catalogues
from tooling.messages import brought_up_to_date, find_messages

pytestmark = pytest.mark.xdist_group("catalogues")
LOCALES = sorted(path.stem for path in SOURCES.glob("*.po"))
COUNT = {"{count}", "%(count)s"}  # a singular may spell it out


@pytest.fixture(scope="module")
def messages():
    return find_messages()


def faults(catalogue):
    found = []
    for message in catalogue:
        english, forms = forms_of(message.id)[-1], forms_of(message.string)
        if not message.id:
            continue
        if message.fuzzy or not all(forms) or (message.pluralizable and len(forms) != catalogue.num_plurals):
            found.append(f"Not translated: {english}")
        elif any(markup(form, message) != markup(english, message) for form in forms):
            found.append(f"Other placeholders or tags: {english}")
        elif any(set(MARKUP.sub("", form)) & set('"<>{}') - set(MARKUP.sub("", english)) for form in forms):
            found.append(f"A character that would be read as markup: {english}")
        elif any(form[: most_letters(message)] != form for form in forms):
            found.append(f"Too long: {english}")
    return found


def markup(text, message):
    return sorted(each for each in MARKUP.findall(text) if not (message.pluralizable and each in COUNT))


@pytest.mark.parametrize("locale", LOCALES)
def test_a_catalogue_is_up_to_date_and_complete(locale, messages):
    stored = (SOURCES / f"{locale}.po").read_text("utf-8")
    wanted = brought_up_to_date(read_catalogues()[locale], messages).decode()
    assert stored.splitlines() == wanted.splitlines(), "Run tooling/generate."
    assert faults(read_catalogues()[locale]) == []


@pytest.mark.parametrize(
    ("translation", "flags", "fault"),
    [
        ("", (), "Not translated"),
        ("<b>{player}</b> gewinnt", ("fuzzy",), "Not translated"),
        ("<b>{spieler}</b> gewinnt", (), "Other placeholders"),
        ("{player} gewinnt", (), "Other placeholders"),
        ('<b>{player}</b> "gewinnt"', (), "A character"),
        ("<b>{player}</b> gewinnt mit großem Abstand", (), "Too long"),
    ],
)
def test_each_kind_of_fault_is_noticed(translation, flags, fault):
    catalogue = Catalog("de")
    catalogue.add("<b>{player}</b> wins", translation, flags=flags, context="a title, in 30 letters")
    assert [each[: len(fault)] for each in faults(catalogue)] == [fault]


def test_texts_are_found_in_python_templates_mail_and_typescript(messages):
    kinds = {Path(path).suffix for message in messages for path, _ in message.locations}
    assert kinds == {".py", ".html", ".txt", ".md", ".ts", ".tsx"}


def test_a_bundle_gets_only_what_its_own_scripts_say():
    mia, home = (
        (BUILT / manifest().bundles[name].words["de"]).read_text("utf-8") for name in ("game-mia", "home")
    )
    assert "Aufdecken" in mia
    assert "Aufdecken" not in home
    assert "Streichhölzer" not in mia + home


def test_the_libraries_still_say_what_we_translate_for_them():
    theirs = set()
    for library, folder in ((django, "conf"), (django, "contrib/auth"), (allauth, "")):
        path = Path(library.__file__).parent / folder / "locale/de/LC_MESSAGES/django.po"
        theirs |= {message.id for message in read_po(BytesIO(path.read_bytes()))}
    assert set(library_strings.WORDS) - theirs == set()


@pytest.mark.parametrize("locale", LOCALES)
def test_a_translation_keeps_the_figures_of_the_english(locale):
    """A figure may be spelt out, but none may appear from nowhere."""

    def figures(text):
        return set(re.findall(r"\d+", re.sub(r"(?<=\d)[.,\s](?=\d{3}\b)", "", MARKUP.sub("", text))))

    strays = [
        message.id
        for message in read_catalogues()[locale]
        if message.id
        and {each for each in figures(forms_of(message.string)[-1]) if len(each) > 1}
        - figures(forms_of(message.id)[-1])
    ]
    assert strays == []
