"""The hard bot plays the solved strategy for two if it applies, and otherwise solves a simplified round."""

from random import Random

from games.rules.mia.actions import AnyAction
from games.rules.mia.duel.evaluation import DuelEvaluation, is_solved
from games.rules.mia.evaluation import Evaluation
from games.rules.mia.legal import legal
from games.rules.mia.model import still_in
from games.rules.mia.ring.evaluation import RingEvaluation
from games.rules.mia.view import View


def evaluate(view: View) -> Evaluation:
    # The strategy for two does not cover a round in which a third player has moved.
    between_two = all(view.lives[move.seat] for move in view.trail)
    solved = between_two and is_solved(view.rules, len(still_in(view.lives)))
    return DuelEvaluation(view) if solved else RingEvaluation(view)


def choose(view: View, rng: Random) -> AnyAction:
    allowed = legal(view)
    if len(allowed) == 1:
        return allowed[0]
    mix = evaluate(view).mix()
    return rng.choices(list(mix), list(mix.values()))[0]
