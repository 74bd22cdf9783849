"""Telling whether a match's rules differ from those of its preset."""

from functools import cache

import msgspec

from games.engine.contract import AnyGame


def has_house_rules(game: AnyGame, preset: str, rules: object) -> bool:
    return (game.complete_rules(rules) if isinstance(rules, dict) else rules) != _preset_rules(game).get(
        preset
    )


@cache
def _preset_rules(game: AnyGame) -> dict[str, object]:
    return {preset.key: msgspec.to_builtins(preset.rules) for preset in game.presets}
