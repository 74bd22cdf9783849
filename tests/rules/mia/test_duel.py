"""The solved game is the real game, and its table is hard to beat."""

from itertools import pairwise

import numpy as np
import pytest

from games.engine import arena
from games.rules.mia.actions import Call, Roll
from games.rules.mia.duel import strategy
from games.rules.mia.duel.evaluation import DuelEvaluation
from games.rules.mia.duel.exploit import best_response
from games.rules.mia.duel.graph import OPENING, Lift, Reroll, Spot, choices, start_of, throw_for
from games.rules.mia.duel.solve import solve
from games.rules.mia.duel.stakes import Stakes
from games.rules.mia.game import GAME
from games.rules.mia.ladder import rank, value_of
from games.rules.mia.throw import current_throw
from tests.rules.mia.test_bots import at_random


def with_lives(lives):
    """The part of the shipped table in which neither player has more."""
    weights, chances = strategy.shipped()
    part = np.s_[..., :lives, :lives]
    return strategy.Strategy({spot: by_choice[part] for spot, by_choice in weights.items()}, chances[part])


def test_the_free_form_has_the_choices_and_the_stakes_of_the_real_game():
    chances = strategy.shipped().chances
    stakes, rules, seen = Stakes(chances, chances), GAME.read_rules(2), set()
    for seed in range(40):
        moves = list(arena.play(GAME, rules, [at_random] * 2, arena.seed_from(str(seed))))
        outcome = None
        for before, move in pairwise(moves):
            state, after, action = before.match_state.state, move.match_state.state, move.step.action
            if not state.trail:
                outcome = start_of(OPENING)
                continue
            view, roller = GAME.view(state, state.turn), state.cup.roller
            choice_for = DuelEvaluation(view).choice_for
            assert outcome.rollers_turn == (state.turn == roller)
            assert set(choices(outcome)) == set(map(choice_for, GAME.legal(view)))
            seen.add((outcome.rollers_turn, outcome.with_owner, outcome.raised))
            outcome = choices(outcome)[choice_for(action)]
            assert type(outcome) is {Roll(): Reroll, Call(): Lift}.get(action, Spot)
            if action == Roll():
                throw = current_throw(GAME.view(after, None))
                assert outcome == Reroll(
                    throw_for(throw.lowest, matches=throw.matches), throw.roller == roller
                )
                outcome = start_of(outcome.throw)
            elif action == Call():
                dice = rank(rules, value_of(state.cup.dice))
                worth = stakes.of(outcome)[dice, state.lives[roller] - 1, state.lives[1 - roller] - 1]
                assert worth == pytest.approx(chance_between_rounds(after, roller), abs=1e-6)
    assert len(seen) == 8


def chance_between_rounds(state, seat):
    if state.turn is None:
        return float(state.lives[seat] > 0)
    opener = strategy.shipped().chances[OPENING, state.lives[state.turn] - 1, state.lives[1 - state.turn] - 1]
    return opener if seat == state.turn else 1 - opener


@pytest.mark.long
def test_a_best_response_gains_under_one_point_on_the_shipped_table_with_two_lives():
    opening, second = best_response(with_lives(2))
    assert 0.5 <= (opening[1, 1] + second[1, 1]) / 2 < 0.51


def test_a_best_response_exposes_a_table_that_never_calls_a_fresh_claim():
    weights, chances = with_lives(1)
    for spot in weights:
        if not spot.rollers_turn and not spot.with_owner:
            weights[spot] = np.zeros_like(weights[spot])
            weights[spot][list(choices(spot)).index("roll")] = 1
    opening, _ = best_response(strategy.Strategy(weights, chances))
    # It claims Mia whatever it has. The table then has to roll one, and its own claim of Mia is called.
    assert opening[0, 0] > 34 / 36 - 1e-6


@pytest.mark.long
def test_a_short_solve_finds_the_value_of_the_game_and_survives_packing():
    solved = strategy.unpack(strategy.pack(strategy.tabulate(*solve(lives=1, iterations=25))), lives=1)
    assert solved.chances[OPENING, 0, 0] == pytest.approx(22 / 36, abs=0.02)
    opening, second = best_response(solved)
    assert (opening[0, 0] + second[0, 0]) / 2 < 0.56
