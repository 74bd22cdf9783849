"""Builds the record of a finished match, which can also be played as a script. See docs/records.md."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec

from games.engine import referee
from games.engine.chance import commitment, draw_seats, mix_seed
from games.engine.contract import AnyGame
from games.engine.match_state import Step
from games.engine.messages import FIRST_FORMAT, GIVEN_SEATS_FORMAT, Ended, Started
from games.engine.places import Places

CHECK_DIGITS = 16

Seating = Literal["drawn", "given"]


class Checks:
    """A chain of check values. Each covers one part of a record and all the parts before it."""

    def __init__(self, published: str) -> None:
        self._last = published

    def deal(
        self,
        game: str,
        rules: Mapping[str, Any],
        players: int,
        entropy: Sequence[str] = (),
        given_chairs: Sequence[int] = (),
        position: Mapping[str, Any] | None = None,
    ) -> str:
        sent = {"entropy": entropy} if any(entropy) else {}
        given = {"chairs": given_chairs} if given_chairs else {}
        start = {"position": position} if position else {}
        return self._link({"game": game, "players": players, "rules": rules, **sent, **given, **start})

    def action(self, seat: int, source: str, action: Mapping[str, Any]) -> str:
        return self._link({**action, "seat": seat, "source": source})

    def result(self, places: Places | None, reason: str) -> str:
        return self._link({"places": places, "reason": reason})

    def _link(self, part: Mapping[str, Any]) -> str:
        text = self._last + json.dumps(part, sort_keys=True, separators=(",", ":"))
        self._last = hashlib.sha256(text.encode()).hexdigest()[:CHECK_DIGITS]
        return self._last


def build_record(
    game: AnyGame,
    steps: Iterable[Step],
    *,
    seed: bytes,
    preset: str,
    names: Sequence[str],
    times: Sequence[str],
    entropy: Sequence[str] = (),
    chairs: Sequence[int] = (),
    seating: Seating = "drawn",
) -> dict[str, Any]:
    """Return the record of a match that has finished or was aborted. `times` has one entry for each step.

    `entropy` holds what each chair's player sent, and `chairs` gives each seat's chair. A match that was not
    played at a table on the site needs neither. `seating` says where that order of the chairs came from.
    """
    log = list(steps)
    events = [event for step in log for event in step.events]
    started, ended = events[0], events[-1]
    if not isinstance(started, Started) or not isinstance(ended, Ended):
        raise ValueError("Only a match that is over has a record.")

    checks = Checks(commitment(seed))
    given_chairs = chairs if seating == "given" else ()
    deal_check = checks.deal(
        game.key, started.rules, started.players, entropy, given_chairs, started.position
    )
    actions = []
    for step, at in zip(log, times, strict=True):
        if step.seat is not None:
            # The action is written as it will be read back, so that the check value holds for the text in the
            # file.
            action = _plain(referee.read_action(game, _plain(step.action)))
            check = checks.action(step.seat, step.source.value, action)
            actions.append(
                {"seat": step.seat, **action, "source": step.source.value, "at": at, "check": check}
            )

    own_events = [event for event in events if isinstance(event, game.event_types)]
    chance = {
        "deck": [card for event in own_events for card in game.deck_in(event)],
        "dice": [die for event in own_events for die in game.dice_in(event)],
    }
    seats = {
        "entropy": list(entropy) or [""] * started.players,
        "chairs": list(chairs or draw_seats(mix_seed(seed, entropy), started.players)),
    }
    return {
        "format": started.format,
        "game": game.key,
        "preset": preset,
        "rules": _plain(started.rules),
        "players": started.players,
        **({"position": _plain(started.position)} if started.position else {}),
        "names": list(names),
        "started_at": times[0],
        "ended_at": times[-1],
        "places": _plain(ended.places),
        "reason": ended.reason,
        "commitment": commitment(seed),
        "seed": seed.hex(),
        **(seats if started.format > FIRST_FORMAT else {}),
        **({"seating": seating} if started.format >= GIVEN_SEATS_FORMAT else {}),
        "deal_check": deal_check,
        "result_check": checks.result(ended.places, ended.reason),
        **{kind: outcomes for kind, outcomes in chance.items() if outcomes},
        "actions": actions,
    }


def _plain(value: object) -> Any:
    """Return the value as JSON would give it back, with lists instead of tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))
