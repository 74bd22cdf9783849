"""Dice, shuffles and the draw for seats, from a seed and the players' entropy. See docs/records.md."""

import hashlib
import hmac
import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from games.engine.cards import Card

SEED_BYTES = 32
MAX_ENTROPY_DIGITS = 64
ENTROPY = re.compile(f"[0-9a-f]{{0,{MAX_ENTROPY_DIGITS}}}")
_RANGE = 2**64

T = TypeVar("T")


class Chance(Protocol):
    def roll(self, dice: int) -> tuple[int, ...]:
        """Throw that many dice."""

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """Shuffle the match's one deck; the result is top first."""


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def mix_seed(seed: bytes, entropy: Sequence[str]) -> bytes:
    """What every draw is keyed with. `entropy` is by chair."""
    return _sign(seed, f"entropy:{','.join(entropy)}") if any(entropy) else seed


def draw(seed: bytes, stream: str, index: int, bound: int) -> int:
    """A uniform number below `bound`: the first attempt that falls short of the uneven tail."""
    fair, attempt = _RANGE - _RANGE % bound, 0
    while True:
        number = int.from_bytes(_sign(seed, f"{stream}:{index}:{attempt}")[:8])
        if number < fair:
            return number % bound
        attempt += 1


def draw_seats(seed: bytes, players: int) -> tuple[int, ...]:
    """By seat, whose it is: 0 for the lowest chair, 1 for the next, and so on."""
    return _shuffled(seed, "seat", range(players))


def _sign(seed: bytes, text: str) -> bytes:
    """Not `hmac.digest`, which hands the interpreter to another thread each time."""
    return hmac.new(seed, text.encode(), "sha256").digest()


def _shuffled(seed: bytes, stream: str, items: Sequence[T]) -> tuple[T, ...]:
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = draw(seed, stream, last, last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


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
        return _shuffled(self._seed, "card", sorted(cards))


class FixedDice:
    """For asking what one throw would bring."""

    def __init__(self, dice: Sequence[int] = ()) -> None:
        self._dice = tuple(dice)

    def roll(self, dice: int) -> tuple[int, ...]:
        return self._dice

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(cards)
