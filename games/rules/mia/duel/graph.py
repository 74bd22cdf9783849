"""All that can happen between one roll and the next, for two players and the classic round.

A roll wipes out every secret, so each *throw* begins a game of its own, in which the roller knows the
dice and the other player does not. It is fixed by the lives and by what must be announced. Claims and
dice are ranks here.

Raises on the dice as they lie give a throw a million histories. So both players may do all that the rules
allow, but recall only the first claim, the standing one, and whether that was a raise. Both strategies
come from this one game, which is why the moves of a mix are worth the same.
"""

from functools import cache
from heapq import heappop, heappush
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.mia.ladder import RUNGS, TOP

THROWS = 2 * RUNGS
OPENING = 0

# A rank to announce, or another action.
DuelAction = int | Literal["call", "roll", "pass"]


def throw_for(lowest: int, *, matches: bool) -> int:
    """The throw after which `lowest` is the least that may be announced; it may equal the standing claim."""
    return 2 * lowest + matches


class Spot(Struct, frozen=True, order=True, cache_hash=True):
    """A decision. Fields are in such an order that a spot sorts before all that it leads to."""

    claim: int  # until something is announced, the least that may be
    announced: bool
    with_owner: bool  # until something is announced: announcing `claim` would match the other's own
    rollers_turn: bool
    raised: bool = False
    first: int = 0  # the roller's first claim

    @property
    def lowest_dice(self) -> int:
        """This rank stands for all below it too: they fall short of this claim and of any later one."""
        return max(self.claim - 1, 0)


class Lift(Struct, frozen=True):
    claim: int
    by_roller: bool


class Reroll(Struct, frozen=True):
    throw: int
    by_roller: bool


Node = Spot | Lift | Reroll


def start_of(throw: int) -> Spot:
    lowest, matches = divmod(throw, 2)
    return Spot(lowest, announced=False, with_owner=bool(matches), rollers_turn=True)


@cache
def choices(spot: Spot) -> dict[DuelAction, Node]:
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
    """Every spot in order, with the throws in which it can arise."""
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
