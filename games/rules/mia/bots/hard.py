"""The hard bot plays only sound actions. Among those, it leans towards the ones that punish its opponent."""

from math import exp
from random import Random

from games.rules.mia.actions import Announce, AnyAction, Call
from games.rules.mia.bots import styles
from games.rules.mia.evaluation import ANSWERS, Evaluation
from games.rules.mia.ladder import rank
from games.rules.mia.legal import legal
from games.rules.mia.model import neighbour
from games.rules.mia.strong import evaluate, evaluate_answer
from games.rules.mia.view import View

_OFF_BOOK = 0.02  # the weight of a sound action that the solver does not play
_LEANING = 0.008  # an action that is expected to gain this much becomes e times as likely


def choose(view: View, rng: Random) -> AnyAction:
    allowed = legal(view)
    if len(allowed) == 1:
        return allowed[0]
    evaluation = evaluate(view)
    weights = evaluation.mix()
    if wins := _against_the_opponent(evaluation):
        total, best = sum(weights.values()), max(wins.values())
        weights = {
            action: (weights.get(action, 0) / total + _OFF_BOOK) * exp((win - best) / _LEANING)
            for action, win in wins.items()
        }
    return rng.choices(list(weights), list(weights.values()))[0]


def _against_the_opponent(evaluation: Evaluation) -> dict[AnyAction, float]:
    """Return each sound action's chance against this opponent, or nothing if their style is no help."""
    view, throw = evaluation.view, evaluation.throw
    lowest = None if throw.opening else throw.lowest
    if view.must_announce:
        return _for_claims(evaluation, lowest)
    if view.dice or not throw.looked or any(move.kind == "raise" for move in throw.since):
        return {}
    assert view.claim
    joint = styles.claiming(evaluation, throw.roller, lowest, rank(view.rules, view.claim.value))
    belief = joint[0].sum() * evaluation.belief + joint[1:].sum(0)
    return {
        action: float(belief @ evaluation.chances_after(action)[:, evaluation.seat])
        for action in evaluation.sound()
    }


def _for_claims(evaluation: Evaluation, lowest: int | None) -> dict[AnyAction, float]:
    view, wins = evaluation.view, evaluation.sound()
    likely = styles.answering(evaluation, neighbour(view.lives, evaluation.seat))
    for action, win in wins.items():
        if isinstance(action, Announce) and (rival := evaluate_answer(view, action)):
            shares = likely[1:] @ styles.answers(evaluation, lowest, rank(view.rules, action.value))[1:]
            allowed = legal(rival.view)
            after = [
                evaluation.belief
                @ rival.chances_after(answer if answer in allowed else Call())[:, evaluation.seat]
                for answer in ANSWERS.values()
            ]
            wins[action] = float(likely[0] * win + shares @ after)
    return wins
