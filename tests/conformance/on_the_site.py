"""Puts a position at one of the site's tables, with no database, to see its frames and its wake-ups."""

from datetime import UTC, datetime

import msgspec

from games.engine.observation import NOBODY
from games.matches.clocks import schedule
from games.matches.log.snapshot import Header, Player, Position, Snapshot
from games.matches.presenters.frames import frame_for

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def frame(match, step, viewer):
    """What a seat or a spectator is sent. Each seat's user id is its number."""
    return frame_for(_snapshot(match, step, bots=()), viewer, "en-gb")


def bots_pause(match, step):
    """When the table moves on, if house bots have the seats that are to act and people have the rest."""
    return schedule.next_wake_up(_snapshot(match, step, bots=match.to_act))


def _snapshot(match, step, bots):
    seats = range(match.players)
    unused = {field.name: None for field in msgspec.structs.fields(Header) if field.required}
    header = unused | {
        "id": "table",
        "game": match.game,
        "clock": 30,
        "seed": bytes(32),
        "players": tuple(
            Player(f"Seat {seat}", *(("bot", "easy") if seat in bots else ("player", None)), True, seat)
            for seat in seats
        ),
        "user_ids": tuple(seats),
        "manager_ids": (None,) * match.players,
        "entropy": ("",) * match.players,
        "sittings": ("",) * match.players,
        "ejected": NOBODY,
    }
    opened = tuple(prompt and NOON for prompt in match.prompts)
    return Snapshot(Header(**header), Position(match, step, NOON, opened))
