"""Games' names, options and endings, in the reader's language."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any, ClassVar, TypeVar

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _, gettext_noop as N_
from msgspec import Struct
from msgspec.structs import replace

from config.i18n.languages import current_language
from games.engine import language, referee
from games.engine.contract import AnyGame, Names
from games.engine.options import Assignment, Choice, Number, OneOf, Toggle, Variation
from games.matches.log.snapshot import Header
from games.rules import all_games

ABORT_REASONS = {
    "expired": N_("The table closed because not everyone came in time."),
    "cancelled": N_("The host closed the table."),
    "declined": N_("The match was turned down, so nothing was dealt or rated."),
    "withdrawn": N_("A player could not take their seat, so nothing was dealt or rated."),
    "unopposed": N_("Only one player came, and wins without playing."),
    "called_off": N_("The game was called off before the deal."),
    "round_over": N_("The round ended before this table had a result."),
    "level": N_("Time was called before the deal, so those who came score as if they had tied."),
    "moderator": N_("A moderator stopped the match."),
    "restored": N_(
        "The site was restored from a backup, and its host stopped the matches that were under way."
    ),
}

_OPTION_TEXTS = ("label", "help", "group", "keywords", "when_slow")

Labelled = TypeVar("Labelled", Choice, Variation)


class PresetInfo(Struct, frozen=True):
    key: str
    label: str
    blurb: str
    rules: dict[str, Any]
    variations: tuple[Variation, ...]


class GameInfo(Struct, frozen=True):
    key: str
    title: str
    also: tuple[str, ...]
    loser: str | None
    blurb: str
    min_seats: int
    max_seats: int
    options: list[Toggle | OneOf | Number | Assignment]
    presets: list[PresetInfo]


class Games(Struct, frozen=True):
    schema_names: ClassVar = {name: f"{name}Option" for name in ("Toggle", "OneOf", "Number", "Assignment")}

    results: list[GameInfo]


class RulesSummary(Struct, frozen=True):
    """The value of every option, and a summary of the rules in plain words."""

    preset: str
    rules: dict[str, Any]
    summary: list[str]


def names(game: AnyGame) -> Names:
    """Return the game's translated names, or its family-friendly ones if the site uses those."""
    given = game.family_names if settings.TAPROOM_FAMILY_FRIENDLY and game.family_names else game.names
    named = partial(language.pgettext, "name")
    return Names(named(given.title), tuple(map(named, given.also)), given.loser and named(given.loser))


def titles() -> dict[str, str]:
    return {key: names(game).title for key, game in all_games().items()}


def title_of(game_key: str) -> str:
    """Return the game's title, or its key if the game is not installed."""
    game = all_games().get(game_key)
    return catalogue_entry(game)["title"] if game else game_key


def reason_text(game: AnyGame, reason: str) -> str:
    return _(game.endings.get(reason) or referee.ENDINGS.get(reason) or ABORT_REASONS.get(reason, ""))


def describe_game(game: AnyGame) -> GameInfo:
    called = names(game)
    presets = [
        PresetInfo(
            each.key,
            _(each.label),
            _(each.blurb),
            msgspec.to_builtins(each.rules),
            _labelled(each.variations),
        )
        for each in game.presets
    ]
    options = [_translated(option) for option in game.options]
    return GameInfo(
        game.key,
        called.title,
        called.also,
        called.loser,
        _(game.blurb),
        game.min_seats,
        game.max_seats,
        options,
        presets,
    )


def catalogue_entry(game: AnyGame) -> dict[str, Any]:
    """Return a game's names, options and presets, as JSON data."""
    return _catalogue_entry(game, current_language(), settings.TAPROOM_FAMILY_FRIENDLY)


@cache
def _catalogue_entry(game: AnyGame, spoken: str, family_friendly: bool) -> dict[str, Any]:
    """Build an entry. The last two arguments serve only as part of the cache's key."""
    entry: dict[str, Any] = msgspec.to_builtins(describe_game(game))
    return entry


def catalogue() -> list[dict[str, Any]]:
    return [catalogue_entry(game) for game in all_games().values()]


def brief_entry(game: AnyGame, *, with_rules: bool = False) -> dict[str, Any]:
    """Return a short `catalogue_entry`, for a page on which no option can be changed.

    It has no options. Each preset has only its key and label, and its rules if `with_rules` is true.
    """
    entry, kept = catalogue_entry(game), ("key", "label", "rules") if with_rules else ("key", "label")
    return entry | {"options": [], "presets": [{key: each[key] for key in kept} for each in entry["presets"]]}


def brief_catalogue() -> list[dict[str, Any]]:
    """Return every game's `brief_entry` with its presets' rules, for a page that starts matches."""
    return [brief_entry(game, with_rules=True) for game in all_games().values()]


def rules_summary(game: AnyGame, preset: str, rules: object, players: int) -> RulesSummary:
    typed = msgspec.convert(rules, game.rules_type)
    return RulesSummary(preset, msgspec.to_builtins(typed), list(game.describe(typed, players)))


def rules_at(header: Header) -> RulesSummary:
    return rules_summary(header.game, header.preset, header.rules, len(header.players))


def _translated(option: Any) -> Any:
    lists = {name: _labelled(getattr(option, name)) for name in ("keys", "choices") if hasattr(option, name)}
    texts = {name: _(text) for name in _OPTION_TEXTS if (text := getattr(option, name))}
    return replace(option, **texts, **lists)


def _labelled(items: Iterable[Labelled]) -> tuple[Labelled, ...]:
    return tuple(replace(item, label=_(item.label)) for item in items)
