"""Dice, shuffles and the draw for seats. All follow from a seed and the players' entropy.

docs/records.md specifies the method, so that anyone can check a match.
"""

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
    """A game takes all its dice and shuffles from an object of this type."""

    def roll(self, dice: int) -> tuple[int, ...]:
        """Throw that many dice."""

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """Shuffle the match's one deck, and return it with the top card first. A second call raises."""


class OneDeck:
    """Refuses a second shuffle, which would repeat the first. A record also has room for only one deck."""

    shuffled = False

    def note_shuffle(self) -> None:
        if self.shuffled:
            raise RuntimeError("A match has one deck, and this game tried to shuffle a second time.")
        self.shuffled = True


def commitment(seed: bytes) -> str:
    """Return the hash of the seed. Players see it before the deal, so the seed cannot be changed later."""
    return hashlib.sha256(seed).hexdigest()


def mix_seed(seed: bytes, entropy: Sequence[str]) -> bytes:
    """Return the key for all of a match's draws. `entropy` holds what each chair's player sent."""
    return _sign(seed, f"entropy:{','.join(entropy)}") if any(entropy) else seed


def draw(seed: bytes, stream: str, index: int, bound: int) -> int:
    """Return a uniform number below `bound`. A hash that would bias the result is thrown away."""
    fair, attempt = _RANGE - _RANGE % bound, 0
    while True:
        number = int.from_bytes(_sign(seed, f"{stream}:{index}:{attempt}")[:8])
        if number < fair:
            return number % bound
        attempt += 1


def draw_seats(seed: bytes, players: int) -> tuple[int, ...]:
    """Return who gets each seat: 0 stands for the player in the lowest chair, 1 for the next, and so on."""
    return _shuffled(seed, "seat", range(players))


def _sign(seed: bytes, text: str) -> bytes:
    """Return an HMAC. This avoids `hmac.digest`, which hands the interpreter to another thread each time."""
    return hmac.new(seed, text.encode(), "sha256").digest()


def _shuffled(seed: bytes, stream: str, items: Sequence[T]) -> tuple[T, ...]:
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = draw(seed, stream, last, last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


class SeededChance(OneDeck):
    """The chance of a real match. The nth die depends only on the seed and n, so checking needs no rules."""

    def __init__(self, seed: bytes, dice_thrown: int = 0, shuffled: bool = False) -> None:
        """To go on with a match, pass what its `MatchState` says has been thrown and shuffled."""
        self._seed = seed
        self.shuffled = shuffled
        self._dice_thrown = dice_thrown

    def roll(self, dice: int) -> tuple[int, ...]:
        first = self._dice_thrown
        self._dice_thrown += dice
        return tuple(1 + draw(self._seed, "die", index, 6) for index in range(first, first + dice))

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        self.note_shuffle()
        return _shuffled(self._seed, "card", sorted(cards))


class FixedDice:
    """A `Chance` that always throws the given dice. A coach uses it to ask what one throw would bring."""

    def __init__(self, dice: Sequence[int] = ()) -> None:
        self._dice = tuple(dice)

    def roll(self, dice: int) -> tuple[int, ...]:
        return self._dice

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(cards)
