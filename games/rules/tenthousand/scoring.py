"""Works out which dice may be kept from a roll, and what they score."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.options import MOST_DICE, Rules

SINGLES = {1: 100, 5: 50}
# For each value of the `alike` option, this says how many triples four, five and six alike are worth.
MULTIPLES = {"doubling": (2, 4, 8), "adding": (2, 3, 4)}
_SHORT_STRAIGHTS = ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))
# One to six dice fall in 923 ways, so a cache of this size holds the rolls of over a dozen sets of rules.
CACHED_ROLLS = 16_384


class Selection(Struct, frozen=True, omit_defaults=True):
    """Dice that may be kept, sorted. `name` identifies a set of mixed faces, if one is among them."""

    dice: Dice
    points: int
    name: Annotated[str | None, Meta(extra_json_schema={"omitted_if_default": True})] = None


def selections(rules: Rules, roll: Dice) -> tuple[Selection, ...]:
    """Return every different way to keep dice from the roll, by most points and then by fewest dice."""
    return _selections(rules, tuple(sorted(roll)))


def dice_left(rules: Rules, roll: Dice, kept: Selection) -> int:
    """Return how many dice the next throw has. Once every die has scored, it has them all again."""
    return len(roll) - len(kept.dice) or rules.dice_count


def wins_outright(rules: Rules, roll: Dice) -> bool:
    return rules.six_alike == "win" and roll.count(roll[0]) == MOST_DICE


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
    for mixed in (Selection(roll, points, name), *_short_straights(rules, roll)):
        if mixed.points > (found[mixed.dice].points if mixed.dice in found else 0):
            found[mixed.dice] = mixed
    if not found and len(roll) == rules.dice_count and rules.no_score:
        return (Selection(roll, rules.no_score, "nothing at all"),)
    return tuple(sorted(found.values(), key=lambda kept: (-kept.points, len(kept.dice), kept.dice)))


@lru_cache(maxsize=256)
def _ways(rules: Rules, face: int) -> tuple[Selection | None, ...]:
    """Return the best score for keeping each number of this face, or None if one die would not score."""
    triple = rules.triple_ones if face == 1 else 100 * face
    if rules.alike == "flat":
        four, five, six = (
            rules.four_alike,
            rules.five_alike,
            0 if rules.six_alike == "win" else rules.six_alike,
        )
    else:
        four, five, six = (triple * multiple for multiple in MULTIPLES[rules.alike])
    sets = {1: SINGLES.get(face, 0), 3: triple, 4: four, 5: five, 6: six}
    best = {0: 0}
    for count in range(1, MOST_DICE + 1):
        splits = [
            points + best[count - size] for size, points in sets.items() if points and count - size in best
        ]
        if splits:
            best[count] = max(splits)
    return tuple(
        Selection((face,) * count, best[count]) if count in best else None for count in range(MOST_DICE + 1)
    )


def _short_straights(rules: Rules, roll: Dice) -> Iterator[Selection]:
    """Yield each short straight in the roll, alone and with a sixth die that scores beside it."""
    for run in _SHORT_STRAIGHTS:
        if rules.short_straight and set(run) <= set(roll):
            yield Selection(run, rules.short_straight, "a short straight")
            for sixth in (Counter(roll) - Counter(run)).keys() & SINGLES.keys():
                yield Selection(roll, rules.short_straight + SINGLES[sixth], "a short straight")


def _mixed_set(rules: Rules, shape: list[int]) -> tuple[str | None, int]:
    """Return the name and points of the mixed set that a whole roll makes, given its count of each face."""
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
