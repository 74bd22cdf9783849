"""Advice, win chances and remarks."""

from itertools import product
from random import Random

import numpy as np
import pytest

from games.engine import arena
from games.engine.grading import assess
from games.rules.mia.actions import Announce, Call, Pass
from games.rules.mia.game import GAME
from games.rules.mia.strong import evaluate
from tests.engine.judging import remark_on
from tests.rules.mia.notation import action, play
from tests.rules.mia.test_bots import at_random

COACH = GAME.coach()


def advice(match):
    return {each.action: each for each in COACH.advise(match.view(), Random(0))}


def is_mistake(match, move):
    return assess(COACH, match.view(), action(move), Random(0)).is_fault


@pytest.mark.parametrize(
    ("seats", "preset", "options"),
    [(2, "classic", {}), (2, "maexchen", {}), (4, "classic", {}), (3, "classic", {"look": False})],
)
def test_every_decision_is_judged_and_chances_add_up(seats, preset, options):
    rules = GAME.read_rules(seats, preset, {**options, "lives": 3})
    for move in arena.play(GAME, rules, [at_random] * seats, arena.seed_from("coach")):
        state = move.match_state.state
        for seat in move.match_state.to_act:
            view = GAME.view(state, seat)
            figures = COACH.advise(view, Random(0))
            wins = [each.win for each in figures]
            assert {each.action for each in figures} == set(GAME.legal(view))
            assert wins == sorted(wins, reverse=True)
            assert 0 <= wins[-1] <= wins[0] <= 1
            assert {each.margin for each in figures} == {0}
            assert all(wins[0] - each.win < 0.01 for each in figures if each.action in evaluate(view).mix())
            chances = COACH.win_chances(state, Random(0))
            assert sum(chances) == pytest.approx(1)
            assert all(chance < 1e-9 for chance, left in zip(chances, state.lives, strict=True) if not left)


@pytest.mark.parametrize("lives", ["1 1", "1 1 1"])
def test_calling_a_claim_that_cannot_be_false_throws_the_last_life_away(lives):
    match = play("roll 54, say 31", lives)
    assert advice(match)[Call()].win == pytest.approx(0)
    assert is_mistake(match, "call")


def test_calling_my_own_lie_wins_outright():
    best = next(iter(advice(play("roll 31, say 66, pass", "1 1")).values()))
    assert (best.action, best.win) == (Call(), pytest.approx(1))


@pytest.mark.parametrize("move", ["call", "roll", "pass"])
def test_no_move_of_a_balanced_mix_is_a_mistake(move):
    assert not is_mistake(play("roll 31, say 65"), move)


@pytest.mark.parametrize("lives", ["6 6", "3 1", "2 4"])
@pytest.mark.parametrize("claim", [33, 44, 55, 66, 21])
def test_the_solvers_answers_to_a_claim_that_it_never_makes_are_worth_the_same(claim, lives):
    evaluation = evaluate(play(f"roll 31, say {claim}", lives).view())
    assert len(evaluation.solved_mix()) > 1
    assert evaluation.mix() == evaluation.solved_mix()


def test_every_claim_in_the_solvers_opening_mix_is_worth_the_same():
    for dice in play().view().ladder:
        evaluation = evaluate(play(f"roll {dice}", "4 3").view())
        assert evaluation.mix() == evaluation.solved_mix()


def test_a_needless_claim_of_mia_is_a_mistake():
    assert is_mistake(play("roll 66"), "say 21")


def test_hindsight_knows_the_dice():
    good, bad = (COACH.win_chances(play(f"roll {dice}, say 66").state, Random(0)) for dice in ("66", "31"))
    assert good[0] > bad[0] + 0.05


@pytest.mark.parametrize(
    ("moves", "move", "remark"),
    [
        ("roll 31", "say 66", "A bluff: {0} claimed 66 on a roll of 31."),
        ("roll 21", "say 66", "{0} held back, claiming 66 on a roll of Mia."),
        ("roll 66", "say 66", None),
        ("roll 31, say 66", "roll", "{1} let a false claim of 66 go: the dice were 31."),
        ("roll 31, say 66", "pass", "{1} took over a false claim of 66: the dice were 31."),
        ("roll 31, say 66, pass", "call", "{0} had seen the dice. It was a lie: the dice were 31."),
        (
            "roll 54, say 54, roll 54, say 54",
            "say 61",
            "{0} claimed 61 blind, and it was false: the dice were 54.",
        ),
    ],
)
def test_remarks_reveal_what_was_under_the_cup(moves, move, remark):
    match = play(moves)
    assert remark_on(COACH, match.state, match.turn, action(move)) == remark


def test_a_call_comes_with_its_odds_which_are_the_plain_ones_against_a_blind_roll():
    match = play("roll 54, say 54, roll 66, say 64", look=False)
    assert remark_on(COACH, match.state, 0, Call()) == (
        "The coach puts the chance that 64 was a lie at 67%, while 33% of rolls reach 64. "
        "It was good: the dice were 66."
    )


def test_actions_are_phrased_for_a_sentence():
    fresh, returned = play("roll 54").view(), play("roll 54, say 53, pass").view()
    assert COACH.phrase(fresh, Announce(21)) == "claiming Mia"
    assert COACH.phrase(returned, Announce(54)) == "raising to 54"
    assert COACH.phrase(returned, Call()) == "calling 53"
    assert COACH.phrase(returned, Pass()) == "passing the cup on"


def reason_in(match, played, better):
    view, choices = match.view(), (action(played), action(better))
    return COACH.reason(view, *choices, COACH.figures_for_reason(view, *choices))


@pytest.mark.parametrize(
    ("match", "played", "better", "reason"),
    [
        (play("roll 54, say 31"), "call", "roll", "No roll is lower than 31, so that claim cannot be a lie."),
        (play("roll 31, say 66, pass"), "roll", "call", "showed only 31, so calling 66 could not lose."),
        (
            play("roll 66, say 54, pass"),
            "call",
            "say 66",
            "The dice showed 66, so calling 54 could only lose.",
        ),
        (
            play("roll 66, say 54, pass"),
            "roll",
            "say 66",
            "already showed 66, so a claim of 66 would have been",
        ),
        (play("roll 54"), "say 66", "say 54", "so 66 was a bluff, while 54 would have been true."),
        (play("roll 31"), "say 21", "say 61", "A false claim of Mia costs two lives"),
        (play("roll 31", uncover=True), "say 21", "say 61", "A claim of Mia lifts the cup at once"),
        (play("roll 54, say 53"), "call", "roll", "while 61% of rolls reach 53."),
        (play("roll 54, say 53", claims="beat"), "call", "roll", "56% of rolls beat 53"),
        (play("roll 54, say 31"), "pass", "roll", "Every roll reaches 31, so rolling was a good chance"),
        # After a match, the claim's owner has to beat it.
        (
            play("roll 54, say 54, roll 31"),
            "say 54",
            "say 65",
            "50% of rolls beat 54, but 28% of rolls reach 65.",
        ),
    ],
)
def test_a_reason_is_worded_for_the_position_and_its_rules(match, played, better, reason):
    assert reason in reason_in(match, played, better)


def test_a_puzzle_that_was_stored_with_other_figures_gets_a_shorter_reason_or_none():
    view = play("roll 31").view()
    assert (
        "if the claim is believed" in COACH.reason(view, Announce(66), Announce(61), {"played": 0.9}).lower()
    )
    assert COACH.reason(play("roll 31, say 66").view(), action("roll"), Call(), {}) is None


@pytest.mark.parametrize(
    ("moves", "lives"), [("", "6 6"), ("roll 31, say 62", "2 1"), ("roll 31, say 54", "3 2 3")]
)
def test_the_luck_of_a_roll_averages_nothing(moves, lives):
    match = play(moves, lives)
    after = [
        COACH.win_chances(play(moves, lives).then(f"roll {one}{other}").state, None)
        for one, other in product(range(1, 7), repeat=2)
    ]
    assert COACH.expected_chances(match.state, match.turn, action("roll"), None) == pytest.approx(
        np.mean(after, 0)
    )


def test_the_remark_on_a_faulty_call_does_not_repeat_its_reason():
    assert remark_on(COACH, play("roll 54, say 31").state, 1, Call()) == "It was good: the dice were 54."
