"""Chooses the evaluation that fits a position: the solved game for two, or else a simplified round."""

from functools import reduce

from games.engine.chance import FixedDice
from games.rules.mia.actions import AnyAction
from games.rules.mia.decide import decide
from games.rules.mia.duel.evaluation import DuelEvaluation, is_solved
from games.rules.mia.evaluation import Evaluation
from games.rules.mia.evolve import evolve
from games.rules.mia.model import still_in
from games.rules.mia.ring.evaluation import RingEvaluation
from games.rules.mia.view import View, state_behind, view_of


def evaluate(view: View) -> Evaluation:
    # The strategy for two does not cover a round in which a third player has moved.
    between_two = all(view.lives[move.seat] for move in view.trail)
    solved = between_two and is_solved(view.rules, len(still_in(view.lives)))
    return DuelEvaluation(view) if solved else RingEvaluation(view)


def evaluate_answer(view: View, action: AnyAction) -> Evaluation | None:
    """Evaluate the next player's answer to a claim or a pass, if they have not seen the dice.

    Return None if the action ends the round.
    """
    assert view.turn is not None
    before = state_behind(view)
    state = reduce(evolve, decide(before, view.turn, action, FixedDice()), before)
    return evaluate(view_of(state, state.turn)) if state.claim else None
