"""Judging one choice from what its player could know, and saying so in words."""

from random import Random
from typing import Any, Literal

from msgspec import Struct

from games.engine.coach import Advice, Coach
from games.engine.messages import Action

AnyCoach = Coach[Any, Any, Any, Any]

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# The least win chance given away for each grade, worst first.
FAULTS: tuple[tuple[Grade, float], ...] = (("blunder", 0.08), ("mistake", 0.03), ("inaccuracy", 0.01))
HINT_CHOICES = 3
_ROUNDING = 1e-6


class Decision(Struct, frozen=True):
    played: str
    grade: Grade
    cost: float  # win chance given away; 0 when the shortfall may be noise
    text: str


class Choice(Struct, frozen=True):
    action: Action
    phrase: str
    win: float
    as_good: bool  # the best choice, or too close to it to tell


def grade(coach: AnyCoach, view: Any, played: Action, rng: Random, *, exact: bool) -> Decision | None:
    """None when every choice came to the same."""
    advice = coach.advise(view, rng, played)
    best = advice[0]
    if best.win - advice[-1].win <= _ROUNDING:
        return None
    own = next(option for option in advice if option.action == played)
    phrase = coach.phrase(view, played)
    if best.win - own.win <= _ROUNDING:
        runner_up = next(option for option in advice if best.win - option.win > _ROUNDING)
        return Decision(phrase, "best", 0.0, _compare(coach, view, own, runner_up, exact=exact) + ".")
    comparison = _compare(coach, view, best, own, exact=exact)
    cost = _cost(best, own)
    if not cost:
        return Decision(phrase, "good", 0.0, comparison + ", but that is within the margin of error.")
    verdict: Grade = next((name for name, least in FAULTS if cost >= least), "good")
    return Decision(phrase, verdict, cost, comparison + ".")


def hint(coach: AnyCoach, view: Any, rng: Random) -> list[Choice]:
    """The best few choices, best first."""
    advice = coach.advise(view, rng)
    return [
        Choice(option.action, coach.phrase(view, option.action), option.win, not _cost(advice[0], option))
        for option in advice[:HINT_CHOICES]
    ]


def _cost(best: Advice[Any], other: Advice[Any]) -> float:
    shortfall = best.win - other.win
    return shortfall if shortfall > other.margin + _ROUNDING else 0.0


def _compare(coach: AnyCoach, view: Any, better: Advice[Any], worse: Advice[Any], *, exact: bool) -> str:
    """As in "Banking 450 wins 54%; rolling two dice wins 49%"."""
    digits = 0 if better.win - worse.win >= 0.02 else 1
    first, second = (
        f"{coach.phrase(view, option.action)} wins {'' if exact else 'about '}{option.win:.{digits}%}"
        for option in (better, worse)
    )
    return f"{first[0].upper()}{first[1:]}; {second}"
