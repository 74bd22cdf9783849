"""The game tree from one roll to the next, for two players under the classic rules.

A roll wipes out every secret. So each *throw* begins a game of its own, in which the roller knows the dice
and the other player does not. That game depends only on the lives and on what must be announced. In this
package, claims and dice are ranks: see `ladder`.

Raising without a new roll gives one throw a million histories. To keep the tree small, both players may do
all that the rules allow, but they remember only the first claim, the standing claim, and whether that was a
raise. Both players' strategies come from this one tree, which is why the actions of a mixed strategy are
worth the same.
"""

from functools import cache
from heapq import heappop, heappush
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.mia.ladder import RUNGS, TOP

THROWS = 2 * RUNGS
OPENING = 0

# An action is a rank to announce, or one of three words.
DuelAction = int | Literal["call", "roll", "pass"]


def throw_for(lowest: int, *, matches: bool) -> int:
    """Return the index of the throw after which `lowest` is the lowest rank that may be announced.

    `matches` says whether that rank equals the standing claim.
    """
    return 2 * lowest + matches


class Spot(Struct, frozen=True, order=True, cache_hash=True):
    """A point at which a player decides. The field order makes a spot sort before all that it leads to."""

    claim: int  # the standing claim or, before any announcement, the lowest that is allowed
    announced: bool
    # The claim is back with its owner. Before any announcement, this means that announcing `claim` would
    # match the other player's own.
    with_owner: bool
    rollers_turn: bool
    raised: bool = False
    first: int = 0  # the roller's first claim

    @property
    def lowest_dice(self) -> int:
        """Return the rank that also stands for all lower ones, which fall short of any claim to come."""
        return max(self.claim - 1, 0)


class Lift(Struct, frozen=True):
    """A player called, so the cup is lifted and the round ends."""

    claim: int
    by_roller: bool


class Reroll(Struct, frozen=True):
    """A player rolled, which starts a new throw."""

    throw: int
    by_roller: bool


Node = Spot | Lift | Reroll


def start_of(throw: int) -> Spot:
    lowest, matches = divmod(throw, 2)
    return Spot(lowest, announced=False, with_owner=bool(matches), rollers_turn=True)


@cache
def choices(spot: Spot) -> dict[DuelAction, Node]:
    """Return the node that each legal action leads to."""
    claim, by_roller = spot.claim, spot.rollers_turn
    handed_on = replace(spot, announced=True, with_owner=False, rollers_turn=not by_roller)
    found: dict[DuelAction, Node] = {}
    if not spot.announced:
        for rank in range(claim, RUNGS):
            found[rank] = replace(handed_on, claim=rank, first=rank)
        if spot.with_owner:
            found[claim] = replace(handed_on, with_owner=True, first=claim)
        return found
    found["call"] = Lift(claim, by_roller)
    if not spot.with_owner:
        found["roll"] = Reroll(throw_for(claim, matches=True), by_roller)
        if claim < TOP:
            found["pass"] = replace(handed_on, with_owner=True)
    elif claim < TOP:
        found["roll"] = Reroll(throw_for(claim + 1, matches=False), by_roller)
        for rank in range(claim + 1, RUNGS):
            found[rank] = replace(handed_on, claim=rank, raised=True)
    return found


@cache
def all_spots() -> dict[Spot, slice]:
    """Return every spot in order, each with the throws in which it can arise."""
    throws = {start_of(throw): {throw} for throw in range(THROWS)}
    queue = sorted(throws)
    spans = {}
    while queue:
        spot = heappop(queue)
        spans[spot] = _span(sorted(throws[spot]))
        for later in choices(spot).values():
            if isinstance(later, Spot):
                if later not in throws:
                    heappush(queue, later)
                throws.setdefault(later, set()).update(throws[spot])
    return spans


def _span(throws: list[int]) -> slice:
    step = throws[1] - throws[0] if len(throws) > 1 else 1
    return slice(throws[0], throws[-1] + 1, step)
