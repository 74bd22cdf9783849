"""Converts actions and events to and from the JSON that the log stores."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, Union

import msgspec

from games.engine.contract import AnyGame
from games.engine.match_state import Source, Step
from games.engine.messages import Action, Event, RefereeEvent, Resign


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_action(game: AnyGame, text: str) -> Action:
    action: Action = _decoder(game, "action").decode(text)
    return action


def decode_events(game: AnyGame, text: str | msgspec.Raw) -> tuple[Event, ...]:
    events: tuple[Event, ...] = _decoder(game, "events").decode(text)
    return events


def encode_log(steps: Iterable[Step]) -> str:
    """Encode a whole log as one JSON text. The steps must start with the deal."""
    return encode([(step.seat, step.source, step.action, step.events) for step in steps])


def decode_log(game: AnyGame, text: str) -> list[Step]:
    return [Step(seq, *row) for seq, row in enumerate(_decoder(game, "log").decode(text), 1)]


@cache
def _decoder(game: AnyGame, kind: Literal["action", "events", "log"]) -> msgspec.json.Decoder[Any]:
    union: Any = Union  # built at run time, from the types that the game declares
    sequence: Any = tuple
    action = union[Resign, *game.action_types]
    events = sequence[union[RefereeEvent, *game.event_types], ...]
    row = sequence[int | None, Source, action | None, events]
    return msgspec.json.Decoder({"action": action, "events": events, "log": sequence[row, ...]}[kind])
