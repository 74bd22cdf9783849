"""Works out how an opponent claims and answers, from the exchanges that everyone has seen.

The opponent is taken to have one of several styles. Each exchange favours the styles that explain it.
Style 0 is always a strong player's. In this module, claims and dice are ranks.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from games.rules.mia.evaluation import ANSWERS, Evaluation
from games.rules.mia.ladder import RUNGS, TOP, WAYS, chance_of_reaching, rank, ways
from games.rules.mia.model import Exchange
from games.rules.mia.odds import Floats, odds_of, shares
from games.rules.mia.throw import exchanges_in

STRONG = 0.9  # how likely an opponent is to be strong, before they have done anything
_SLIPS = 0.03  # how often anyone acts outside their style
# Each key is how often a style lies though the truth would do, and its value is how common that style is.
_BLUFF_RATES = {0.0: 5, 0.3: 2, 0.9: 1}
_LIES = (1, 3, 6, RUNGS)  # a lie is one of this many lowest false claims


def claiming(evaluation: Evaluation, seat: int, lowest: int | None, claim: int) -> Floats:
    """Return weights for the seat's having each style and making this claim, by [style, dice]."""
    rules = evaluation.view.rules
    odds = odds_of(ways(rules))
    weights = _prior([common for common in _BLUFF_RATES.values() for _ in _LIES])
    for each, least in _seen(evaluation):
        if each.roller == seat and (rules.look or least is None):
            by_dice = _claims(evaluation, least)[:, rank(rules, each.claim)]
            weights = shares(
                weights * (by_dice[:, rank(rules, each.rolled)] if each.rolled else by_dice @ odds)
            )
    joint: Floats = weights[:, None] * _claims(evaluation, lowest)[:, claim] * odds
    joint /= joint.sum()
    return joint


def answering(evaluation: Evaluation, seat: int) -> Floats:
    """Return how likely the seat is to have each style of answering."""
    rules = evaluation.view.rules
    weights = _prior([1] * len(_simple_answers(0, 0)))
    for each, least in _seen(evaluation):
        if each.rival == seat and not (rules.uncover and rank(rules, each.claim) == TOP):
            by_answer = answers(evaluation, least, rank(rules, each.claim))
            weights = shares(weights * by_answer[:, list(ANSWERS).index(each.answer)])
    return weights


def answers(evaluation: Evaluation, lowest: int | None, claim: int) -> Floats:
    """Return how often each style answers this claim in each way, by [style, answer]."""
    styles = np.vstack([evaluation.strong_answers(lowest, claim), _simple_answers(lowest or 0, claim)])
    return _with_slips(styles, len(ANSWERS))


def _seen(evaluation: Evaluation) -> Iterator[tuple[Exchange, int | None]]:
    """Yield each exchange so far, with the least rank that could be claimed in it."""
    view = evaluation.view
    for each in (*view.exchanges, *exchanges_in(view.rules, view.trail, None)):
        yield each, None if each.lowest is None else rank(view.rules, each.lowest)


def _prior(simple: list[int]) -> Floats:
    return np.array([STRONG, *((1 - STRONG) * weight / sum(simple) for weight in simple)], np.float32)


def _with_slips(styles: Floats, choices: int) -> Floats:
    return styles * np.float32(1 - _SLIPS) + np.float32(_SLIPS / choices)


def _claims(evaluation: Evaluation, lowest: int | None) -> Floats:
    """Return how often each style makes each claim, by [style, claim, dice]."""
    styles = np.concatenate([[evaluation.strong_claims(lowest)], _simple_claims(lowest or 0)])
    return _with_slips(styles, RUNGS - (lowest or 0))


@cache
def _simple_claims(lowest: int) -> Floats:
    styles = np.zeros((len(_BLUFF_RATES), len(_LIES), RUNGS, RUNGS), np.float32)
    for (row, rate), (column, lies) in product(enumerate(_BLUFF_RATES), enumerate(_LIES)):
        for dice, claims in enumerate(styles[row, column].T):
            false = claims[max(lowest, dice + 1) :][:lies]
            lying = 1.0 if dice < lowest else rate * bool(len(false))
            false += lying / max(len(false), 1)
            claims[dice] = 1 - lying
    return styles.reshape(-1, RUNGS, RUNGS)


@cache
def _simple_answers(lowest: int, claim: int) -> Floats:
    """Styles call from some height up, by how rare the roll is, or when a lie may have been forced."""
    rare, forced = (1 - chance_of_reaching(rung, WAYS) for rung in (claim, lowest))
    calls = [
        *(float(claim >= height) for height in range(0, RUNGS, 2)),
        *(doubt * rare for doubt in (0.4, 0.7, 1)),
        *(doubt * forced for doubt in (0.5, 1)),
        *(doubt * (claim == lowest) for doubt in (0.5, 1)),
    ]
    styles = [
        (call * (1 - passes), (1 - call) * (1 - passes), passes) for call in calls for passes in (0, 0.15)
    ]
    return np.array([*styles, (0.05, 0.05, 0.9)], np.float32)
