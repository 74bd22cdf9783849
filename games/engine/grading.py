"""Grades one action from what its player could know, and puts the grade into words."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.coach import Advice, Aim, Coach
from games.engine.language import capitalised, gettext as _, gettext_noop as N_, say_percent
from games.engine.messages import Action

AnyCoach = Coach[Any, Any, Any, Any]

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# Each fault is listed with the least win chance that an action must give away to earn it, worst first.
FAULTS: tuple[tuple[Grade, float], ...] = (("blunder", 0.08), ("mistake", 0.03), ("inaccuracy", 0.01))
LEAST_FAULT = FAULTS[-1][1]
HINT_CHOICES = 3
_ROUNDING = 1e-6

# The key is the coach's aim, and whether its figures are exact.
_COMPARISONS = {
    ("win", True): N_("{better} wins {high}; {worse} wins {low}."),
    ("win", False): N_("{better} wins about {high}; {worse} wins about {low}."),
    ("not_last", True): N_("{better} avoids last place {high} of the time; {worse}, {low}."),
    ("not_last", False): N_("{better} avoids last place about {high} of the time; {worse}, about {low}."),
}

TooClose = Annotated[bool, Meta(description="It cannot be told from its rival, whatever `grade` says.")]


class Assessment(Struct, frozen=True, omit_defaults=True):
    """A graded action as numbers. It holds no words, so it can be stored and then read in any language."""

    grade: Grade
    cost: float
    win: float
    rival: Any  # the best action, or the second best if the best was played
    rival_win: float
    too_close: bool = False
    stake: float = 1.0  # how far the best action is ahead of the worst
    figures: Mapping[str, float] = {}  # for the coach's reason
    habit: str | None = None  # for a fault, its kind
    traps: tuple[str, ...] = ()  # the kinds of fault that any action would have been

    @property
    def is_fault(self) -> bool:
        return self.grade not in ("best", "good")


class Decision(Struct, frozen=True):
    """A graded action, put into words for one reader."""

    played: str
    grade: Grade
    cost: Annotated[float, Meta(description="Win chance given away; 0 when the shortfall may be noise.")]
    text: str
    too_close: TooClose = False
    stake: Annotated[float, Meta(description="The best choice's lead over the worst.")] = 1.0
    aim: Annotated[Aim, Meta(description="What `cost` and `stake` are chances of.")] = "win"
    better: Annotated[Action | None, Meta(description="For a fault, the best action.")] = None
    better_phrase: Annotated[str | None, Meta(description="That action in words.")] = None
    reason: Annotated[str | None, Meta(description="For a fault, why that was better.")] = None
    situation: Annotated[str | None, Meta(description="The position in a few words.")] = None


class GradedAction(Struct, frozen=True):
    """One of the actions that a hint offers, with its chance of winning."""

    action: Action
    phrase: str
    win: float
    as_good: Annotated[bool, Meta(description="The best choice, or too close to it to tell.")]
    too_close: TooClose = False


def assess(coach: AnyCoach, view: Any, played: Action, rng: Random) -> Assessment | None:
    """Grade the action that was played. Return None if every action was worth the same."""
    return assess_against(coach, view, played, coach.advise(view, rng, played))


def assess_against(
    coach: AnyCoach, view: Any, played: Action, advice: Sequence[Advice[Any]], *, with_figures: bool = True
) -> Assessment | None:
    """Grade the action as `assess` does, using advice that the caller already has."""
    best, stake = advice[0], advice[0].win - advice[-1].win
    if stake <= _ROUNDING:
        return None
    own = next(option for option in advice if option.action == played)
    faults = [option.action for option in advice if _cost(best, option) >= LEAST_FAULT]
    kinds = [coach.habit_of(view, action, best.action) for action in faults]
    traps = tuple(sorted(set(filter(None, kinds))))
    if best.win - own.win <= _ROUNDING:
        rival = next(option for option in advice if best.win - option.win > _ROUNDING)
        close = _is_too_close(best, rival)
        return Assessment("best", 0.0, own.win, rival.action, rival.win, close, stake, traps=traps)
    cost = _cost(best, own)
    verdict: Grade = next((name for name, least in FAULTS if cost >= least), "good")
    found = Assessment(
        verdict, cost, own.win, best.action, best.win, _is_too_close(best, own), stake, traps=traps
    )
    if not found.is_fault:
        return found
    figures = coach.figures_for_reason(view, played, best.action) if with_figures else {}
    return replace(found, figures=figures, habit=kinds[faults.index(played)])


def explain(coach: AnyCoach, view: Any, played: Action, found: Assessment, *, exact: bool) -> Decision:
    """Put an assessment into words, such as "Banking 450 wins 54%; rolling two dice wins 49%"."""
    phrase, aim = coach.phrase(view, played), coach.aim(view)
    pair = [(phrase, found.win), (coach.phrase(view, found.rival), found.rival_win)]
    (better, high), (worse, low) = pair if found.grade == "best" else pair[::-1]
    digits = 0 if high - low >= 0.02 else 1
    text = _(_COMPARISONS[aim, exact]).format(
        better=better, worse=worse, high=say_percent(high, digits), low=say_percent(low, digits)
    )
    if found.too_close:
        text += " " + _("That is within the margin of error.")
    decision = Decision(
        phrase,
        found.grade,
        found.cost,
        capitalised(text),
        found.too_close,
        found.stake,
        aim,
        situation=coach.situation(view),
    )
    if not found.is_fault:
        return decision
    reason = coach.reason(view, played, found.rival, found.figures)
    return replace(decision, better=found.rival, better_phrase=better, reason=reason)


def hint(coach: AnyCoach, view: Any, rng: Random) -> list[GradedAction]:
    """Return the best few actions, best first."""
    advice = coach.advise(view, rng)
    best, close = advice[0], [_is_too_close(advice[0], option) for option in advice[1:]]
    return [
        GradedAction(
            option.action, coach.phrase(view, option.action), option.win, not _cost(best, option), too_close
        )
        for option, too_close in zip(advice[:HINT_CHOICES], [any(close), *close], strict=False)
    ]


def _cost(best: Advice[Any], other: Advice[Any]) -> float:
    """Return the win chance that `other` gives away, or 0 if that is within its margin of error."""
    shortfall = best.win - other.win
    return shortfall if shortfall > other.margin + _ROUNDING else 0.0


def _is_too_close(best: Advice[Any], other: Advice[Any]) -> bool:
    return best.win - other.win > _ROUNDING and not _cost(best, other)
