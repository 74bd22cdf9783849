"""Dice and shuffles, derived from a match's seed. docs/records.md specifies the derivation."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Protocol

from games.engine.cards import Card

SEED_BYTES = 32
_RANGE = 2**64


class Chance(Protocol):
    def roll(self, dice: int) -> tuple[int, ...]:
        """Throw that many dice."""

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """Shuffle the match's one deck; the result is top first."""


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def draw(seed: bytes, stream: str, index: int, bound: int) -> int:
    """A uniform number below `bound`: the first attempt that falls short of the uneven tail."""
    fair, attempt = _RANGE - _RANGE % bound, 0
    while True:
        number = int.from_bytes(hmac.digest(seed, f"{stream}:{index}:{attempt}".encode(), "sha256")[:8])
        if number < fair:
            return number % bound
        attempt += 1


class SeededChance:
    """The nth die depends on the seed and n alone, so checking the dice needs no rules."""

    def __init__(self, seed: bytes, dice_thrown: int = 0) -> None:
        self._seed = seed
        self._dice_thrown = dice_thrown

    def roll(self, dice: int) -> tuple[int, ...]:
        first = self._dice_thrown
        self._dice_thrown += dice
        return tuple(1 + draw(self._seed, "die", index, 6) for index in range(first, first + dice))

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        deck = sorted(cards)
        for last in range(len(deck) - 1, 0, -1):
            other = draw(self._seed, "card", last, last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return tuple(deck)
