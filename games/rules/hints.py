"""Asks a coach for advice. The arguments can be pickled, so the call can run in another process."""

from random import Random

from games.engine.consultation import Findings, examine
from games.engine.grading import Assessment, GradedAction, assess, hint
from games.engine.messages import Action
from games.rules import find_game


def best_choices(game: str, view: object, seq: int) -> list[GradedAction]:
    """Return the hint for step `seq`. The analysis also seeds its sampling with `seq`, so the two agree."""
    coach = find_game(game).coach()
    return hint(coach, view, Random(seq)) if coach else []


def examine_position(game: str, view: object) -> Findings:
    coach = find_game(game).coach()
    return examine(coach, view) if coach else []


def assess_choice(game: str, view: object, action: Action, seq: int) -> Assessment | None:
    """Grade the action as the analysis would, had it been played as step `seq`."""
    coach = find_game(game).coach()
    return assess(coach, view, action, Random(seq)) if coach else None


def figures_for_chart(game: str, rules: object) -> object:
    coach = find_game(game).coach()
    return coach and coach.figures_for_chart(rules)
