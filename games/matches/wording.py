"""The site's names for games, and its sentences for how matches end."""

from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from django.conf import settings

from games.engine import referee, witness
from games.engine.contract import AnyGame, Names
from games.rules import all_games

ABORT_REASONS = {
    "expired": "The table closed because not everyone came in time.",
    "cancelled": "The host closed the table.",
    "declined": "Someone turned the match down, so nothing was dealt or rated.",
    "withdrawn": "A player could not take their seat, so nothing was dealt or rated.",
    "moderator": "A moderator stopped the match.",
    "restored": "The site was restored from a backup, and its host stopped the matches that were under way.",
}


def names(game: AnyGame) -> Names:
    return game.family_names if settings.TAPROOM_FAMILY_FRIENDLY and game.family_names else game.names


def titles() -> dict[str, str]:
    return {key: names(game).title for key, game in all_games().items()}


def title_of(game_key: str) -> str:
    """A game that has been taken out goes by its key."""
    return titles().get(game_key, game_key)


def reason_text(game: AnyGame, reason: str) -> str:
    return game.endings.get(reason) or referee.ENDINGS.get(reason) or ABORT_REASONS.get(reason, "")


def with_bans(text: str, banned: Collection[int]) -> str:
    """The log has only a resignation for a seat that a ban took away."""
    for seat in banned:
        text = text.replace(
            witness.resignation(seat), f"A moderator banned {{{seat}}}, which forfeited the seat."
        )
    return text


def has_house_rules(game: AnyGame, preset: str, rules: object) -> bool:
    return rules != _preset_rules(game).get(preset)


@cache
def _preset_rules(game: AnyGame) -> dict[str, object]:
    return {preset.key: msgspec.to_builtins(preset.rules) for preset in game.presets}


def catalogue_entry(game: AnyGame) -> dict[str, Any]:
    """A game's names, options and presets, as JSON data."""
    entry: dict[str, Any] = msgspec.to_builtins(
        {
            "key": game.key,
            **msgspec.structs.asdict(names(game)),
            "blurb": game.blurb,
            "min_seats": game.min_seats,
            "max_seats": game.max_seats,
            "options": game.options,
            "presets": game.presets,
        }
    )
    return entry


def rules_summary(game: AnyGame, preset: str, rules: object, players: int) -> dict[str, Any]:
    """Every option's value, and the same in plain words."""
    typed = msgspec.convert(rules, game.rules_type)
    return {
        "preset": preset,
        "rules": msgspec.to_builtins(typed),
        "summary": list(game.describe(typed, players)),
    }
