"""What dice are worth."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.options import DICE, Rules

SINGLES = {1: 100, 5: 50}
# One to six dice fall in 923 ways, so a cache of this size holds the rolls of over a dozen sets of rules.
CACHED_ROLLS = 16_384


class Selection(Struct, frozen=True, omit_defaults=True):
    """Dice that may be kept, sorted. `name` is a key, given when they score as one set of mixed faces."""

    dice: Dice
    points: int
    name: Annotated[str | None, Meta(extra_json_schema={"omitted_if_default": True})] = None


def selections(rules: Rules, roll: Dice) -> tuple[Selection, ...]:
    """Every different way to keep dice from the roll: the most valuable first, and on a tie the fewest."""
    return _selections(rules, tuple(sorted(roll)))


def dice_left(roll: Dice, kept: Selection) -> int:
    """How many dice the next throw has: all six again once every die has scored."""
    return len(roll) - len(kept.dice) or DICE


def wins_outright(rules: Rules, roll: Dice) -> bool:
    return rules.six_alike == "win" and roll.count(roll[0]) == DICE


def wipes_out(rules: Rules, roll: Dice) -> bool:
    return rules.four_twos and roll.count(2) in (4, 5)


@lru_cache(maxsize=CACHED_ROLLS)
def _selections(rules: Rules, roll: Dice) -> tuple[Selection, ...]:
    counts = Counter(roll)
    ways_by_face = [_ways(rules, face)[: count + 1] for face, count in counts.items()]
    found: dict[Dice, Selection] = {}
    for ways in product(*([way for way in ways if way] for ways in ways_by_face)):
        if dice := tuple(die for way in ways for die in way.dice):
            found[dice] = Selection(dice, sum(way.points for way in ways))
    name, points = _mixed_set(rules, sorted(counts.values()))
    if points > (found[roll].points if roll in found else 0):
        found[roll] = Selection(roll, points, name)
    return tuple(sorted(found.values(), key=lambda kept: (-kept.points, len(kept.dice), kept.dice)))


@lru_cache(maxsize=256)
def _ways(rules: Rules, face: int) -> tuple[Selection | None, ...]:
    """By how many dice of this face are kept: their best split, or None if one would not score."""
    sets = {
        1: SINGLES.get(face, 0),
        3: rules.triple_ones if face == 1 else 100 * face,
        4: rules.four_alike,
        5: rules.five_alike,
        6: 0 if rules.six_alike == "win" else rules.six_alike,
    }
    best = {0: 0}
    for count in range(1, DICE + 1):
        splits = [
            points + best[count - size] for size, points in sets.items() if points and count - size in best
        ]
        if splits:
            best[count] = max(splits)
    return tuple(
        Selection((face,) * count, best[count]) if count in best else None for count in range(DICE + 1)
    )


def _mixed_set(rules: Rules, shape: list[int]) -> tuple[str | None, int]:
    """The set of several faces that a whole roll makes, given how many it has of each."""
    match shape:
        case [1, 1, 1, 1, 1, 1]:
            return "a straight", rules.straight
        case [2, 2, 2]:
            return "three pairs", rules.three_pairs
        case [3, 3]:
            return "two triplets", rules.two_triplets
        case [2, 4]:
            return "four and a pair", rules.four_and_pair
    return None, 0
