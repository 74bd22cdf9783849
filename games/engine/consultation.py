"""Advises on a position that a player has set up: each choice, with its chance and any reason against it."""

from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.engine import referee
from games.engine.chance import SEED_BYTES, SeededChance
from games.engine.coach import Advice, Aim, Method
from games.engine.contract import AnyGame
from games.engine.grading import AnyCoach, Assessment, Grade, TooClose, assess_against
from games.engine.match_state import MatchState
from games.engine.messages import POSITION_FORMAT, Action

# The figures for a reason are slow to find, so only this many of the best choices get them.
MOST_WITH_FIGURES = 24

Findings = list[tuple[Advice[Any], Assessment | None]]


class Option(Struct, frozen=True):
    """One choice. The first three fields are those of a script's `advise`."""

    action: Action
    win: float
    margin: float
    phrase: str
    grade: Grade
    too_close: TooClose
    reason: Annotated[str | None, Meta(description="For a fault, why the best choice is better.")]


class Consultation(Struct, frozen=True):
    advice: Annotated[list[Option], Meta(description="The best first.")]
    exact: bool
    aim: Annotated[Aim, Meta(description="What each `win` is the chance of.")]
    method: Method


def set_up(game: AnyGame, rules: Any, seats: int, position: object) -> MatchState:
    """Return a match at the position, for its view alone. Raise BadPosition if it is impossible."""
    chance = SeededChance(bytes(SEED_BYTES))
    return referee.start(game, rules, seats, chance, POSITION_FORMAT, position).match_state


def examine(coach: AnyCoach, view: Any) -> Findings:
    """Weigh every choice. The same view always gives the same figures."""
    advice = coach.advise(view, Random(msgspec.json.encode(view)))
    return [
        (each, assess_against(coach, view, each.action, advice, with_figures=rank < MOST_WITH_FIGURES))
        for rank, each in enumerate(advice)
    ]


def put_in_words(coach: AnyCoach, view: Any, findings: Findings, method: Method) -> Consultation:
    options = [
        Option(
            each.action,
            each.win,
            each.margin,
            coach.phrase(view, each.action),
            found.grade if found else "best",
            bool(found and found.too_close),
            coach.reason(view, each.action, found.rival, found.figures) if found and found.is_fault else None,
        )
        for each, found in findings
    ]
    return Consultation(options, method.exact, coach.aim(view), method)
