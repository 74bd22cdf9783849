"""Pictures and islands for any page: see docs/frontend.md."""

import html
import re
from functools import cache

import msgspec
from django import template
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _, gettext_noop as N_

from config.i18n.languages import current_language
from config.site.build import BUILT, build_id, manifest
from frontend import bundles
from games.engine.cards import read_card
from games.engine.language import say_percent
from games.matches.experience import games_known_to

register = template.Library()

SPRITE = BUILT / "art.svg"
HIDDEN = "?"
RANK_NAMES = {"T": "10", "J": N_("jack"), "Q": N_("queen"), "K": N_("king"), "A": N_("ace")}

_CARD_NAMES = {
    "C": N_("{rank} of clubs"),
    "D": N_("{rank} of diamonds"),
    "H": N_("{rank} of hearts"),
    "S": N_("{rank} of spades"),
    "B": N_("black joker"),
    "R": N_("red joker"),
}


@cache
def _drawings() -> dict[str, SafeString]:
    symbols = re.findall(r'<symbol id="(.+?)">(.+?)</symbol>', SPRITE.read_text())
    return {name: SafeString(drawing) for name, drawing in symbols}


def _art(kind: str, box: str, picture: str) -> SafeString:
    """Return a picture as inline SVG. Firefox would block `<use href>` under our `default-src` policy."""
    return format_html(
        '<svg class="{}" viewBox="0 0 {}" aria-hidden="true" data-picture="{}">{}</svg>',
        kind,
        box,
        picture,
        _drawings()[picture],
    )


def _pieces(pictures: list[SafeString], label: str) -> SafeString:
    joined = format_html_join("", "{}", ((picture,) for picture in pictures))
    return format_html('<span class="pieces" role="img" aria-label="{}">{}</span>', label, joined)


@register.simple_tag
def cards(text: str, mini: bool = False) -> SafeString:
    """Draw cards, as in `{% cards "TD 7S ?" %}`. A `?` is face down."""
    pictures, names = [], []
    for word in text.split():
        if word == HIDDEN:
            picture, name = "card-back", _("face-down card")
        else:
            card = read_card(word)
            picture = f"{'mini' if mini else 'card'}-{card}"
            name = _(_CARD_NAMES[card[1]]).format(rank=_(RANK_NAMES.get(card[0], card[0])))
        pictures.append(_art("card", "100 140", picture))
        names.append(name)
    return _pieces(pictures, ", ".join(names))


@register.simple_tag
def dice(text: str | int) -> SafeString:
    """Draw dice, as in `{% dice "2 1 ?" %}`. A `?` is hidden, and the spaces are optional."""
    faces = ["hidden" if face == HIDDEN else face for face in str(text).replace(" ", "")]
    if not set(faces) <= {*"123456", "hidden"}:
        raise ValueError(f"Dice show 1 to 6, or {HIDDEN} when hidden, not {text!r}.")
    return _pieces(
        [_art("die", "100 100", f"die-{face}") for face in faces],
        _("Dice: {faces}").format(
            faces=", ".join(_("hidden") if face == "hidden" else face for face in faces)
        ),
    )


@register.simple_tag
def cup() -> SafeString:
    return _art("cup", "120 120", "cup")


@register.simple_tag
def logo() -> SafeString:
    return _art("logo", "48 48", "logo")


@register.simple_tag
def icon(name: str) -> SafeString:
    return _art("icon", "24 24", f"icon-{name}")


@register.simple_tag
def bundled(name: str) -> str:
    """Return the address of a built file that is in no bundle."""
    return bundles.address_of(manifest().files.get(name, name))


@register.simple_tag
def bundle(
    name: str, game: str = "", every_game: bool = False, pad: bool = False, ahead: bool = False
) -> SafeString:
    """Return the tags for a page's scripts and styles. With `ahead`, it also prefetches a table's files."""
    return _bundle(name, game, every_game, pad, ahead, current_language(), build_id())


@cache
def _bundle(
    name: str, game: str, every_game: bool, pad: bool, ahead: bool, language: str, build: str
) -> SafeString:
    """Build the tags. `build` is only part of the cache's key, as it may change during development."""
    games = [each for each in bundles.game_bundles() if every_game or each == f"game-{game}"]
    tags = bundles.tags_for(
        [*games, *(["pad"] if pad else []), name], language, ahead=ahead and name not in bundles.TABLES
    )
    return tags + bundles.files_ahead(name, language) if ahead else tags


@register.simple_tag
def known_games(request: HttpRequest) -> SafeString:
    """List the games in which the viewer needs no tips. Any page that can show a live table has this."""
    return json_script(games_known_to(request.user.pk), "known-games")


@register.simple_tag
def percent(hundredths: int) -> str:
    return say_percent(hundredths / 100)


@register.simple_tag
def island(name: str, /, **props: object) -> SafeString:
    """Return a placeholder for the named Preact component. The other arguments become its props."""
    encoded = msgspec.json.encode(props, enc_hook=_as_text).decode()
    # The attribute has single quotes, since escaping JSON's double quotes would double its size.
    quoted = html.escape(encoded, quote=False).replace("'", "&#39;")
    return format_html("<div data-island=\"{}\" data-props='{}'></div>", name, SafeString(quoted))


def _as_text(text: SafeString | Promise) -> str:
    """Return a template's string, or a lazy translation, as the plain `str` that msgspec needs."""
    return str.__str__(str(text))
