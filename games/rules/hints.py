"""A coach's advice from plain arguments, so that it can be asked for in another process."""

from random import Random

from games.engine.grading import Assessment, GradedAction, assess, hint
from games.engine.messages import Action
from games.rules import find_game


def best_choices(game: str, view: object, seq: int) -> list[GradedAction]:
    """`seq` is the step to come. The analysis seeds its sampling with it too, so the two agree."""
    coach = find_game(game).coach()
    return hint(coach, view, Random(seq)) if coach else []


def assess_choice(game: str, view: object, action: Action, seq: int) -> Assessment | None:
    """As the analysis would have, had this been step `seq`."""
    coach = find_game(game).coach()
    return assess(coach, view, action, Random(seq)) if coach else None
