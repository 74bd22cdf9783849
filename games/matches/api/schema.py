"""Adds each game's view, events, actions and position to the OpenAPI schema, as `MiaView` and so on."""

from typing import Any

from config.rest.openapi import Schema, describe_structs, reference
from games.engine.contract import AnyGame
from games.engine.messages import SeenEnd, SeenForfeit, SeenTimeout
from games.rules import all_games

_UNDEALT: Schema = {
    "type": "object",
    "additionalProperties": False,
    "description": "The view before the deal.",
}
_ANYTHING: Schema = {"type": "object"}


def add_games(result: dict[str, Any], **ignored: object) -> dict[str, Any]:
    """Add every game's components to the schema. drf-spectacular calls this as a post-processing hook."""
    components, games = result["components"]["schemas"], all_games().values()
    referees = describe_structs([SeenTimeout, SeenForfeit, SeenEnd], str)
    components |= referees | {"RefereeSeen": _any_of(*referees), "NoView": _UNDEALT}
    for game in games:
        components |= _components_of(game, components["Frame"])
    for part, others in (("View", ["NoView"]), ("Seen", ["RefereeSeen"]), ("Action", []), ("Position", [])):
        components[f"Any{part}"] = _any_of(*(game.key.capitalize() + part for game in games), *others)
    return result


def _components_of(game: AnyGame, frame: Schema) -> dict[str, Schema]:
    """Return one game's components, by name.

    If the game does not declare `view_type` or `seen_types`, its views or events may be any object.
    """
    prefix = game.key.capitalize()
    # Each part gets its own prefix, because an event may share its name with an action or a part of the view.
    parts = {
        "": [game.view_type] if game.view_type else [],
        "Seen": game.seen_types,
        "Action": game.action_types,
        "Position": [positions.position_type] if (positions := game.positions()) else [],
    }
    components: dict[str, Schema] = {}
    for part, types in parts.items():
        whole = {"": "View", "Position": ""}
        names = {each.__name__: f"{prefix}{part}{whole.get(part, each.__name__)}" for each in types}
        components |= describe_structs(types, lambda name: names.get(name, prefix + name))  # noqa: B023
        components.setdefault(f"{prefix}{part or 'View'}", _any_of(*names.values()) if types else _ANYTHING)
    narrowed = {
        "game": {"type": "string", "enum": [game.key]},
        "view": reference(f"{prefix}View"),
        "events": {"type": "array", "items": _any_of(f"{prefix}Seen", "RefereeSeen")},
        "legal": {"type": "array", "items": reference(f"{prefix}Action")},
    }
    # This copies the whole frame, because client generators make looser types from `allOf`.
    components[f"{prefix}Frame"] = frame | {
        "description": f"A frame whose `game` is `{game.key}`, from the deal on.",
        "properties": frame["properties"] | narrowed,
    }
    return components


def _any_of(*names: str) -> Schema:
    return {"anyOf": [reference(name) for name in names]}
