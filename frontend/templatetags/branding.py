"""Template tags for the site's name, footer and link previews."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.templatetags.static import static
from django.utils.translation import gettext as _, gettext_noop as N_, to_locale

from config.db.connections import DATABASE_ERRORS
from config.http.addresses import shared_origin
from config.i18n.languages import current_language, offered
from config.site.current import current_site, footer_pages
from config.site.models import Page, Site
from games.chat.phrases import REACTIONS
from games.engine.language import say_all_of
from games.matches.presenters import wording
from games.matches.presenters.frames import Frame
from games.moderation.privacy import PRIVACY, PRIVACY_TITLE
from games.rules import all_games

register = template.Library()

# Each game's preview picture, drawn by tooling/previews.py. Any other game gets the site's picture.
PICTURES = {"shithead": "cards", "mia": "cup", "tenthousand": "dice"}

# Strangers' servers fetch a preview and keep it for days. So it names nobody and shows nothing of the play.
_TABLE_DESCRIPTIONS = {
    "open": N_("Follow the link to take a seat. {blurb}"),
    "playing": N_("A match for {players} players is under way. Follow the link to watch. {blurb}"),
    "finished": N_("A finished match for {players} players, with its replay. {blurb}"),
    "aborted": N_("This table has closed. {blurb}"),
}


@dataclass(frozen=True)
class Branding:
    site: Site = field(default_factory=Site)
    own_pages: tuple[Page, ...] = ()

    @property
    def pages(self) -> tuple[Page, ...]:
        if any(page.slug == PRIVACY for page in self.own_pages):
            return self.own_pages
        return (*self.own_pages, Page(title=_(PRIVACY_TITLE), slug=PRIVACY))

    @property
    def links(self) -> list[tuple[str, str]]:
        """Return the slugs and titles of the host's own pages, for the footer's cache key."""
        return [(page.slug, page.title) for page in self.own_pages]

    @property
    def contact_url(self) -> str | None:
        for scheme, check in (("mailto:", validate_email), ("", URLValidator(["https", "http"]))):
            with suppress(ValidationError):
                check(self.site.contact)
                return scheme + self.site.contact
        return None

    @property
    def facts(self) -> dict[str, object]:
        site = self.site
        return {
            "name": site.name,
            "guests": site.guests,
            "sign_ups": site.sign_ups,
            "play_now": site.play_now,
            "languages": offered(),
            "reactions": REACTIONS,
            "family_friendly": settings.TAPROOM_FAMILY_FRIENDLY,
        }


_last_seen = Branding()


@register.filter
def language_tag(code: str) -> str:
    return to_locale(code).replace("_", "-")


@register.simple_tag(takes_context=True)
def site_branding(context: template.Context) -> Branding:
    """Return the site's branding.

    An error page gets the last one that was read, because it has no request and the database may be down.
    """
    global _last_seen
    if "request" in context:
        with suppress(*DATABASE_ERRORS):
            _last_seen = Branding(current_site(), tuple(footer_pages()))
    return _last_seen


@register.inclusion_tag("frontend/preview.html", takes_context=True)
def preview(
    context: template.Context,
    title: str = "{site}",
    description: str = "",
    picture: str = "",
    **words: object,
) -> dict[str, Any]:
    """Render a link preview's meta tags.

    `words` fill the braces in the title and the description. `picture` is a game's key.
    """
    site, request = context["branding"].site, context.get("request")
    words["site"] = site.name
    found = {
        "site_name": site.name,
        "title": title.format(**words),
        "description": description.format(**words) or site.tagline or _what_is_played(),
    }
    if request:
        origin, name = shared_origin(request), PICTURES.get(picture, "site")
        found |= {"url": origin + request.get_full_path(), "picture": origin + static(f"previews/{name}.jpg")}
    return found


@register.inclusion_tag("frontend/preview.html", takes_context=True)
def table_preview(
    context: template.Context, frame: Frame, game: dict[str, Any], replay: bool = False
) -> dict[str, Any]:
    title = _("A replay of {game} at {site}") if replay else _("A table of {game} at {site}")
    description = (
        _("Go through the match move by move. {blurb}") if replay else _(_TABLE_DESCRIPTIONS[frame.status])
    )
    words = {"game": game["title"], "blurb": game["blurb"], "players": len(frame.players)}
    return preview(context, title, description, game["key"], **words)


def _what_is_played() -> str:
    return _invitation_to(current_language(), *map(wording.title_of, all_games()))


@cache
def _invitation_to(language: str, *titles: str) -> str:
    """Return the site's default description. `language` is only part of the cache's key."""
    return _("Play {games} online, with friends or bots.").format(games=say_all_of(titles))
