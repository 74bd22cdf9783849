from collections import Counter
from random import Random

import pytest

from games.engine import observation
from games.engine.contract import LEVELS, Reveal
from games.rules.mia.actions import Announce, Concede, Roll
from games.rules.mia.game import GAME
from games.rules.mia.ladder import chance_of_rolling
from games.rules.mia.ring.survival import ahead_at_first_out
from tests.engine.judging import remark_on
from tests.rules.mia.notation import action, play


def log(match, viewer=None):
    return observation.narrate(GAME, observation.observe(GAME, match.events, viewer))


def choices(match, level):
    return Counter(GAME.bot(match.view(), level, Random(seed)) for seed in range(60))


@pytest.mark.parametrize(
    ("stakes", "costs"),
    [("claim_or_dice", [2, 2, 2]), ("claim", [2, 2, 1]), ("true_claim", [2, 1, 1]), ("never", [1, 1, 1])],
)
def test_double_stakes_for_a_true_mia_a_false_one_and_a_hidden_one(stakes, costs):
    rounds = ("roll 21, say 21", "roll 54, say 21", "roll 21, say 54")
    assert [12 - sum(play(f"{each}, call", double_stakes=stakes).state.lives) for each in rounds] == costs
    assert play(rounds[0], double_stakes=stakes).view().call_cost == costs[0]


@pytest.mark.parametrize("little", ["31", "42", 42])
def test_little_mia_is_second_best_and_costs_one_life(little):
    match = play(f"roll {little}, say 66", little_mia=little)
    assert match.view().ladder[-3:] == (66, int(little), 21)
    assert chance_of_rolling(match.state.rules, int(little)) == 4 / 36
    assert match.then("call").lives == "6 5"


def test_a_second_roll_is_public_happens_once_and_is_seen_by_nobody():
    match = play("roll 31, roll 66", second_roll=True)
    assert [match.view(viewer).dice for viewer in (0, 1, Reveal.ALL)] == [None, None, (6, 6)]
    assert log(match, 0)[-1] == log(match, 1)[-1] == "{0} rolled again, without looking."
    assert "must announce" in match.refusal("roll 11")
    assert match.then("say 66, call").lives == "6 5"
    assert "must announce" in play("roll 31").refusal("roll 11")


def test_a_true_mia_that_is_uncovered_costs_everyone_else_and_those_who_go_out_share_a_place():
    match = play("roll 31, say 31, roll 21, say 21", lives="1 2 1 3", uncover=True)
    assert (match.lives, match.turn, GAME.standings(match.state)) == ("0 2 0 2", 1, (3, 1, 3, 1))


def test_a_false_mia_that_is_uncovered_is_settled_as_if_the_next_player_had_called():
    match = play("roll 54, say 21", lives="6 6 6", uncover=True, next_round="caller")
    assert (match.lives, match.turn) == ("4 6 6", 1)
    assert "{0} lifted the cup on 54: a lie." in log(match)


@pytest.mark.parametrize(
    ("moves", "lives", "caller", "winner"),
    [
        ("roll 54, say 61, call", "6 6 6", 1, 1),
        ("roll 54, say 54, call", "6 6 6", 1, 0),
        ("roll 54, say 54, call", "6 1 6", 2, 0),
        ("roll 54, say 21, concede", "6 6 6", 1, 0),
    ],
)
def test_the_caller_or_the_winner_may_open_the_next_round(moves, lives, caller, winner):
    openers = [play(moves, lives, next_round=rule, concede=True).turn for rule in ("caller", "winner")]
    assert openers == [caller, winner]


@pytest.mark.parametrize(("leaver", "opener"), [(0, 1), (2, 3), (3, 4)], ids=["owner", "answerer", "holder"])
def test_a_round_ends_unpaid_when_someone_at_the_heart_of_it_leaves(leaver, opener):
    match = play("roll 31, say 61, pass, pass", lives="6 6 6 6 6").resign(leaver)
    assert (match.turn, match.state.claim, match.view().last) == (opener, None, None)
    assert sorted(match.state.lives) == [0, 6, 6, 6, 6]
    assert log(match)[-1] == "The round ended with the cup shut, and nobody lost a life."


def test_a_round_goes_on_without_anyone_else_who_leaves():
    match = play("roll 31, say 61, pass, pass", lives="6 6 6 6 6").resign(1).resign(4)
    assert (match.then("pass").turn, match.legal) == (0, "roll call say 62..21")


def test_a_match_that_the_others_play_out_ends_for_its_own_reason():
    end = play(lives="6 1 1").resign(0).then("roll 31, say 61, call").match_state.end
    assert (end.places, end.reason) == ((3, 2, 1), "last_alive")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_rolls_again_when_short_and_keeps_a_roll_that_will_do(level):
    short, good = (play(f"roll 66, say 61, roll {dice}", second_roll=True) for dice in (31, 66))
    assert choices(short, level)[Roll()] > 10
    assert choices(good, level)[Roll()] == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_uncovers_mia_when_it_has_it_and_never_when_it_has_not(level):
    true, false = (play(f"roll 66, say 44, roll {dice}", lives="3 3 3", uncover=True) for dice in (21, 31))
    assert choices(true, level)[Announce(21)] > 40
    assert choices(false, level)[Announce(21)] == 0


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_does_not_give_in_where_a_call_costs_no_more(level):
    assert choices(play("roll 54, say 21", preset="maexchen", double_stakes="never"), level)[Concede()] == 0


def test_the_coach_judges_a_second_roll_and_says_what_was_given_up():
    match, coach = play("roll 66, say 61, roll 66", second_roll=True), GAME.coach()
    advice = coach.advise(match.view(), Random(0))
    assert advice[0].win - next(each.win for each in advice if each.action == Roll()) > 0.02
    assert coach.phrase(match.view(), Roll()) == "rolling again"
    assert remark_on(coach, match.state, 1, Roll()) == "{1} gave up a roll of 66."


def test_the_last_two_are_advised_in_a_round_that_a_third_player_has_left():
    match = play("roll 31, say 41, roll 54, say 54, roll 66, say 61", lives="6 6 6").resign(1)
    assert 0 < GAME.coach().advise(match.view(), Random(0))[0].win < 1


def test_anyone_may_raise_unseen_but_matching_is_not_enough():
    match = play("roll 43, say 54", lives="6 6 6", raise_unseen=True)
    assert match.legal == "roll call pass say 61..21"
    assert match.refusal("say 54") == "Without a new roll, you must beat 54."
    match.then("say 62")
    assert (match.state.claim.owner, match.view(1).dice) == (1, None)
    assert match.then("call").lives == "6 5 6"


def test_the_coach_knows_that_the_roller_calls_a_blind_raise_exactly_when_it_is_false():
    view = play("roll 43, say 43", raise_unseen=True).view()
    wins = {option.action: option.win for option in GAME.coach().advise(view, Random(0))}
    assert wins[action("say 66")] < wins[action("roll")] - 0.05


def test_the_first_player_out_ends_the_match_and_equal_lives_share_a_place():
    match = play("roll 43, say 54, call", lives="1 3 5 3", ends="first_out")
    assert (match.match_state.end.places, match.match_state.end.reason) == ((4, 2, 1, 2), "first_out")


def test_a_forfeit_does_not_end_a_match_that_ends_with_the_first_player_out():
    match = play(lives="2 2 2", ends="first_out").resign(2).then("roll 43, say 54, call")
    assert (match.match_state.end, match.lives) == (None, "1 2 0")
    assert match.then("roll 43, say 43, call").match_state.end.places == (2, 1, 3)


def test_the_chances_under_first_out_are_those_of_leading_at_that_moment():
    assert ahead_at_first_out((1, 1, 0, 1), (0, 1, 3)) == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert ahead_at_first_out((2, 1, 1), (0, 1, 2)) == pytest.approx([7 / 9, 1 / 9, 1 / 9])
