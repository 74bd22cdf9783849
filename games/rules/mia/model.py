"""The table, secrets and all."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.engine.places import Places, places_by
from games.rules.mia.ladder import Dice
from games.rules.mia.options import Rules


class Claim(Struct, frozen=True):
    value: int
    owner: int  # first announced this value
    answerer: int  # last announced or passed it


class Cup(Struct, frozen=True):
    dice: Dice
    roller: int
    looked: bool


class Move(Struct, frozen=True):
    """A public move of this round. A `raise` is an announcement on the dice as they lie."""

    seat: int
    kind: Literal["roll", "announce", "raise", "pass", "reroll"]
    value: int | None = None


class Showdown(Struct, frozen=True):
    """How a round ended, which is public. After a concession the cup stays shut, and `dice` is None."""

    challenger: int
    answerer: int
    claim: int
    dice: Dice | None
    loser: int
    cost: int
    # A claim of Mia lifted the cup. Unless the answerer lost, everyone else paid the cost.
    uncovered: bool = False


class State(Struct, frozen=True):
    rules: Rules
    lives: tuple[int, ...]
    places: tuple[int | None, ...]  # of those who are out
    round: int = 0
    turn: int | None = None
    must_announce: bool = False
    claim: Claim | None = None
    cup: Cup | None = None
    trail: tuple[Move, ...] = ()
    last: Showdown | None = None

    def dice_known_to(self, seat: int | None) -> Dice | None:
        return self.cup.dice if self.cup and self.cup.looked and self.cup.roller == seat else None


def still_in(lives: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, left in enumerate(lives) if left)


def neighbour(lives: Sequence[int], seat: int, direction: int = 1) -> int:
    """The nearest player still in, clockwise from that seat, or anticlockwise for -1."""
    seat = (seat + direction) % len(lives)
    return seat if lives[seat] else neighbour(lives, seat, direction)


def standings(state: State) -> Places:
    return places_by([(-left, place or 0) for left, place in zip(state.lives, state.places, strict=True)])
