"""Collects what is public about the dice under the cup: who rolled them, and the moves made since."""

from typing import NamedTuple

from games.rules.mia.ladder import rank
from games.rules.mia.model import Move
from games.rules.mia.view import View


class Throw(NamedTuple):
    roller: int
    opening: bool
    looked: bool
    lowest: int = 0  # the least rank that the roller could announce
    matches: bool = False  # whether that rank equalled the standing claim
    since: tuple[Move, ...] = ()
    again: bool = False  # it is a second roll


def current_throw(view: View) -> Throw:
    """Return the latest roll of this round or, before there is one, the roll that will open it."""
    if not view.trail:
        assert view.turn is not None
        return Throw(view.turn, opening=True, looked=True)
    index = max(index for index, move in enumerate(view.trail) if move.kind == "roll")
    roller, later = view.trail[index].seat, view.trail[index + 1 :]
    again = bool(later) and later[0].kind == "reroll"
    since = later[again:]
    standing = view.trail[index - 1].value if index else None
    if standing is None:
        return Throw(roller, opening=True, looked=not again, since=since, again=again)
    owner = next(move.seat for move in view.trail if move.value == standing)
    matches = view.rules.claims == "match" and owner != roller
    lowest = rank(view.rules, standing) + (not matches)
    return Throw(roller, False, view.rules.look and not again, lowest, matches, since, again)
