"""The 21 rolls in order. A value is a roll as it is said (54); a rank is its rung, from 0."""

from games.engine.language import pgettext
from games.rules.mia.options import Rules

Dice = tuple[int, int]

MIA = 21
_MIXED = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65)
_DOUBLES = (11, 22, 33, 44, 55, 66)
_LADDERS = {"ascending": (*_MIXED, *_DOUBLES, MIA), "descending": (*_MIXED, *_DOUBLES[::-1], MIA)}

# By rank, in either order of the doubles: how many of the 36 throws make that roll.
WAYS = (2,) * len(_MIXED) + (1,) * len(_DOUBLES) + (2,)
RUNGS = len(WAYS)
TOP = RUNGS - 1


def ladder(rules: Rules) -> tuple[int, ...]:
    """Every value, lowest first."""
    return _LADDERS[rules.doubles]


def rank(rules: Rules, value: int) -> int:
    return ladder(rules).index(value)


def value_of(dice: Dice) -> int:
    return 10 * max(dice) + min(dice)


def falls_short(rules: Rules, dice: Dice, value: int) -> bool:
    return rank(rules, value_of(dice)) < rank(rules, value)


def cost_of_call(claim: int, dice: Dice | None) -> int:
    """The lives that the loser of a call pays; with the dice unknown, the fewest that it can be."""
    return 2 if claim == MIA or (dice and value_of(dice) == MIA) else 1


def chance_of_reaching(rung: int) -> float:
    """The chance that one roll has that rank or a higher one."""
    return sum(WAYS[rung:]) / sum(WAYS)


def spoken(value: int) -> str:
    return pgettext("the best roll", "Mia") if value == MIA else str(value)
