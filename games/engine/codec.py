"""Converts actions and events to and from the JSON that the log stores."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Union

import msgspec

from games.engine.contract import AnyGame
from games.engine.match_state import Source, Step
from games.engine.messages import Action, Event, RefereeEvent, Resign

_Row = tuple[int | None, Source, msgspec.Raw, msgspec.Raw]


def encode(value: Action | tuple[Event, ...]) -> str:
    return msgspec.json.encode(value).decode()


def decode_action(game: AnyGame, text: str) -> Action:
    action: Action = _decoders(game)[0].decode(text)
    return action


def decode_events(game: AnyGame, text: str | msgspec.Raw) -> tuple[Event, ...]:
    events: tuple[Event, ...] = _decoders(game)[1].decode(text)
    return events


def encode_log(steps: Iterable[Step]) -> str:
    """Encode a whole log as one JSON text. The steps must start with the deal."""
    return msgspec.json.encode(
        [(step.seat, step.source, step.action, step.events) for step in steps]
    ).decode()


def decode_log(game: AnyGame, text: str) -> list[Step]:
    return [
        Step(
            seq,
            seat,
            source,
            None if seat is None else _decoders(game)[0].decode(action),
            decode_events(game, events),
        )
        for seq, (seat, source, action, events) in enumerate(msgspec.json.decode(text, type=list[_Row]), 1)
    ]


@cache
def _decoders(game: AnyGame) -> tuple[msgspec.json.Decoder[Any], msgspec.json.Decoder[Any]]:
    union: Any = Union  # built at run time, from the types that the game declares
    sequence: Any = tuple
    action, event = union[Resign, *game.action_types], union[RefereeEvent, *game.event_types]
    return msgspec.json.Decoder(action), msgspec.json.Decoder(sequence[event, ...])
