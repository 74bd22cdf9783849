"""Collects what is public about the dice under the cup: who rolled them, and the moves made since."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.mia.ladder import ladder, rank, value_of
from games.rules.mia.model import Exchange, Move, Showdown
from games.rules.mia.options import Rules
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
    return _last_throw(view.rules, view.trail)


def exchanges_in(rules: Rules, trail: tuple[Move, ...], showdown: Showdown | None) -> Iterator[Exchange]:
    """Yield the exchanges of a round. `showdown` says how it ended, if it has."""
    starts = [index for index, move in enumerate(trail) if move.kind == "roll"]
    for start, end in zip(starts, [*starts[1:], len(trail)], strict=False):
        throw = _last_throw(rules, trail[:end])
        if throw.again or not throw.since or not (claim := throw.since[0].value):
            continue
        lowest = None if throw.opening else ladder(rules)[throw.lowest]
        rolled = value_of(showdown.dice) if showdown and showdown.dice and end == len(trail) else None
        match trail[start + 2 : start + 3]:
            case [Move(rival, "roll" | "pass" as answer)]:
                yield Exchange(throw.roller, lowest, claim, rival, answer, rolled)
            case [] if showdown and rolled:
                yield Exchange(throw.roller, lowest, claim, showdown.challenger, "call", rolled)


def _last_throw(rules: Rules, trail: tuple[Move, ...]) -> Throw:
    index = max(index for index, move in enumerate(trail) if move.kind == "roll")
    roller, later = trail[index].seat, trail[index + 1 :]
    again = bool(later) and later[0].kind == "reroll"
    since = later[again:]
    standing = trail[index - 1].value if index else None
    if standing is None:
        return Throw(roller, opening=True, looked=not again, since=since, again=again)
    owner = next(move.seat for move in trail if move.value == standing)
    matches = rules.claims == "match" and owner != roller
    lowest = rank(rules, standing) + (not matches)
    return Throw(roller, False, rules.look and not again, lowest, matches, since, again)
