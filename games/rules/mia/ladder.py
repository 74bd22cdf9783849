"""The 21 rolls in order. A *value* is a roll as people say it, such as 54. A *rank* is its index, from 0."""

from games.engine.language import pgettext
from games.rules.mia.options import DoubleStakes, Rules

Dice = tuple[int, int]

MIA = 21
_MIXED = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65)
_DOUBLES = (11, 22, 33, 44, 55, 66)
_LADDERS = {
    (order, name): (*(value for value in _MIXED if value not in little), *doubles, *little, MIA)
    for order, doubles in (("ascending", _DOUBLES), ("descending", _DOUBLES[::-1]))
    for name, little in (("none", ()), ("31", (31,)), ("42", (42,)))
}

# For each rank, this is how many of the 36 throws make it. The order of the doubles does not change it.
WAYS: tuple[int, ...] = (2,) * len(_MIXED) + (1,) * len(_DOUBLES) + (2,)
_WAYS_WITH_LITTLE_MIA = (*WAYS[1:], 2)
RUNGS = len(WAYS)
TOP = RUNGS - 1


def ladder(rules: Rules) -> tuple[int, ...]:
    """Return every value, lowest first."""
    return _LADDERS[rules.doubles, rules.little_mia]


def ways(rules: Rules) -> tuple[int, ...]:
    return WAYS if rules.little_mia == "none" else _WAYS_WITH_LITTLE_MIA


def rank(rules: Rules, value: int) -> int:
    return ladder(rules).index(value)


def value_of(dice: Dice) -> int:
    return 10 * max(dice) + min(dice)


def falls_short(rules: Rules, dice: Dice, value: int) -> bool:
    return rank(rules, value_of(dice)) < rank(rules, value)


def cost_of_call(stakes: DoubleStakes, *, claimed: bool, rolled: bool) -> int:
    """Return the lives that the loser of a call pays, given whether Mia was claimed and was rolled."""
    double = {"claim_or_dice": claimed or rolled, "claim": claimed, "true_claim": claimed and rolled}
    return 2 if double.get(stakes) else 1


def chance_of_reaching(rung: int, ways: tuple[int, ...]) -> float:
    """Return the chance that one roll has this rank or a higher one."""
    return sum(ways[rung:]) / sum(ways)


def chance_of_rolling(rules: Rules, value: int) -> float:
    """Return the chance that one roll has this value or a better one."""
    return chance_of_reaching(rank(rules, value), ways(rules))


def spoken(value: int) -> str:
    return pgettext("the best roll", "Mia") if value == MIA else str(value)
