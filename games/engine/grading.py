"""Judging one choice from what its player could know, and saying so in words."""

from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from games.engine.coach import Advice, Coach
from games.engine.language import capitalised, gettext as _, say_percent
from games.engine.messages import Action

AnyCoach = Coach[Any, Any, Any, Any]

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# The least win chance given away for each grade, worst first.
FAULTS: tuple[tuple[Grade, float], ...] = (("blunder", 0.08), ("mistake", 0.03), ("inaccuracy", 0.01))
HINT_CHOICES = 3
_ROUNDING = 1e-6


class Assessment(Struct, frozen=True):
    """A graded choice in figures, which suit every language."""

    grade: Grade
    cost: float
    win: float
    rival: Any  # the best action or, if that was played, the next best
    rival_win: float


class Decision(Struct, frozen=True):
    """An assessment in words."""

    played: str
    grade: Grade
    cost: Annotated[float, Meta(description="Win chance given away; 0 when the shortfall may be noise.")]
    text: str


class Choice(Struct, frozen=True):
    action: Action
    phrase: str
    win: float
    as_good: Annotated[bool, Meta(description="The best choice, or too close to it to tell.")]


def assess(coach: AnyCoach, view: Any, played: Action, rng: Random) -> Assessment | None:
    """None when every choice came to the same."""
    advice = coach.advise(view, rng, played)
    best = advice[0]
    if best.win - advice[-1].win <= _ROUNDING:
        return None
    own = next(option for option in advice if option.action == played)
    if best.win - own.win <= _ROUNDING:
        runner_up = next(option for option in advice if best.win - option.win > _ROUNDING)
        return Assessment("best", 0.0, own.win, runner_up.action, runner_up.win)
    cost = _cost(best, own)
    verdict: Grade = next((name for name, least in FAULTS if cost >= least), "good")
    return Assessment(verdict, cost, own.win, best.action, best.win)


def explain(coach: AnyCoach, view: Any, played: Action, found: Assessment, *, exact: bool) -> Decision:
    """As in "Banking 450 wins 54%; rolling two dice wins 49%."."""
    phrase = coach.phrase(view, played)
    pair = [(phrase, found.win), (coach.phrase(view, found.rival), found.rival_win)]
    (better, high), (worse, low) = pair if found.grade == "best" else pair[::-1]
    digits = 0 if high - low >= 0.02 else 1
    sentence = _comparison(exact=exact, too_close=found.grade == "good" and not found.cost).format(
        better=better, worse=worse, high=say_percent(high, digits), low=say_percent(low, digits)
    )
    return Decision(phrase, found.grade, found.cost, capitalised(sentence))


def grade(coach: AnyCoach, view: Any, played: Action, rng: Random, *, exact: bool) -> Decision | None:
    found = assess(coach, view, played, rng)
    return explain(coach, view, played, found, exact=exact) if found else None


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


def _comparison(*, exact: bool, too_close: bool) -> str:
    if exact and too_close:
        return _("{better} wins {high}; {worse} wins {low}, but that is within the margin of error.")
    if too_close:
        return _(
            "{better} wins about {high}; {worse} wins about {low}, but that is within the margin of error."
        )
    if exact:
        return _("{better} wins {high}; {worse} wins {low}.")
    return _("{better} wins about {high}; {worse} wins about {low}.")
