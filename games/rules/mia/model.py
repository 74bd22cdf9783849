"""The state of a game, including its secrets. Clients get a `View` instead."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.engine.places import Places, places_by
from games.rules.mia.ladder import Dice
from games.rules.mia.options import Rules

Answer = Literal["call", "roll", "pass"]


class Claim(Struct, frozen=True):
    value: int
    owner: int  # the seat that first announced this value
    answerer: int  # the seat that last announced or passed it, and that loses if it is false


class Cup(Struct, frozen=True):
    dice: Dice
    roller: int
    looked: bool


class Move(Struct, frozen=True):
    """A public move of this round. A `raise` is an announcement made without a new roll."""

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
    # This is true if a claim of Mia lifted the cup. Unless the answerer lost, everyone else paid the cost.
    uncovered: bool = False


class Exchange(Struct, frozen=True, array_like=True):
    """A claim that followed a roll, and the next player's answer to it. All of it is public."""

    roller: int
    lowest: int | None  # the least that the roller could claim; None if the roll opened the round
    claim: int
    rival: int
    answer: Answer
    rolled: int | None  # the value of the dice, if the cup was lifted on them


class State(Struct, frozen=True):
    rules: Rules
    lives: tuple[int, ...]
    places: tuple[int | None, ...]  # by seat; None while the seat is still in
    round: int = 0
    turn: int | None = None
    must_announce: bool = False
    claim: Claim | None = None
    cup: Cup | None = None
    trail: tuple[Move, ...] = ()
    last: Showdown | None = None
    exchanges: tuple[Exchange, ...] = ()  # the latest ones of earlier rounds, oldest first

    def dice_known_to(self, seat: int | None) -> Dice | None:
        return self.cup.dice if self.cup and self.cup.looked and self.cup.roller == seat else None


def still_in(lives: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, left in enumerate(lives) if left)


def neighbour(lives: Sequence[int], seat: int, direction: int = 1) -> int:
    """Return the nearest seat that is still in, clockwise from `seat`, or anticlockwise for direction -1."""
    seat = (seat + direction) % len(lives)
    return seat if lives[seat] else neighbour(lives, seat, direction)


def standings(state: State) -> Places:
    return places_by([(-left, place or 0) for left, place in zip(state.lives, state.places, strict=True)])
