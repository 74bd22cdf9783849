"""The tags that load a page's scripts and styles: see docs/frontend.md."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.html import format_html_join, json_script
from django.utils.safestring import SafeString

from config.site.build import manifest

# These pages are tables themselves. They list their add-ons, and fetch nothing ahead.
TABLES = ("match", "friends")


def address_of(file: str) -> str:
    return f"{settings.STATIC_URL}bundle/{file}"


def tags_for(names: list[str], language: str, *, ahead: bool) -> SafeString:
    """Return the tags that run these bundles in order, after their translations.

    Every import is preloaded, so the browser does not have to discover it from a script.
    """
    bundles = [manifest().bundles[name] for name in names]
    words = [each.words[language] for each in bundles if language in each.words]
    return (
        _tags('<link rel="stylesheet" href="{}">', (sheet for each in bundles for sheet in each.styles))
        + _tags('<link rel="modulepreload" href="{}">', (js for each in bundles for js in each.scripts[:-1]))
        + _tags('<script defer src="{}"></script>', [manifest().files["ahead.js"]] * ahead + words)
        + _tags('<script type="module" src="{}"></script>', (each.scripts[-1] for each in bundles))
    )


def files_of(name: str, language: str) -> list[str]:
    bundle = manifest().bundles[name]
    return [*bundle.styles, *bundle.scripts, *filter(None, [bundle.words.get(language)])]


def game_bundles() -> list[str]:
    return [name for name in manifest().bundles if name.startswith("game-")]


def files_ahead(of: str, language: str) -> SafeString:
    """List the files that a table needs and the bundle `of` lacks, for core/prefetch.ts to prefetch."""

    def beyond(name: str, *loaded: str) -> list[str]:
        known = {file for each in loaded for file in files_of(each, language)}
        return [address_of(file) for file in files_of(name, language) if file not in known]

    if of == "match":
        listed = {"audit": beyond("audit", of)}
    elif of == "friends":  # this page is a table, and never leads to another
        listed = {name: beyond(name, of) for name in [*game_bundles(), "audit", "pad", "rules-dialog"]}
    else:
        listed = {name: beyond(name, of, "match") for name in [*game_bundles(), "audit", "friends"]}
        listed["match"] = beyond("match", of)
    if of == "new-pad":
        listed |= {"pad": beyond("pad", of, "match", "friends"), "rules-dialog": beyond("rules-dialog", of)}
    return json_script(listed, "ahead")


def _tags(tag: str, files: Iterable[str]) -> SafeString:
    return format_html_join("", tag, ([address_of(file)] for file in dict.fromkeys(files)))
