"""Prints the golden matches as a browser gets them, for the unit tests of its fairness check."""

import sys
from typing import Any

import msgspec

from games.engine.contract import Reveal, Viewer
from games.engine.match_state import replay
from games.engine.observation import observe
from tests.golden.test_matches import NAMES, load


def replays_of(name: str) -> dict[str, Any]:
    """Return the match's record, its steps with everything revealed, and its steps as seat 0 saw them."""
    game, record, steps, _ = load(name)
    states = [each.state for each in replay(game, steps)]

    def seen_by(viewer: Viewer) -> list[dict[str, Any]]:
        return [
            {"seq": step.seq, "view": game.view(state, viewer), "events": observe(game, step.events, viewer)}
            for step, state in zip(steps, states, strict=True)
        ]

    return {"record": record, "revealed": seen_by(Reveal.ALL), "played": seen_by(0)}


if __name__ == "__main__":
    dealt = [name for name in NAMES if not name.endswith("-position")]  # the browser checks no others
    sys.stdout.buffer.write(msgspec.json.encode({name: replays_of(name) for name in dealt}))
