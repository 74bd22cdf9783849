import pytest

from games.engine import referee
from games.engine.errors import BadRules, IllegalAction
from games.engine.messages import LOG_FORMAT
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.game import GAME
from games.rules.tenthousand.model import Bust
from tests.rules.tenthousand.notation import BUST, Loaded, Match, dice, rules


def test_the_highest_die_starts_and_only_those_tied_roll_again():
    assert referee.start(GAME, rules(), 4, Loaded("5255", "366", "12"), LOG_FORMAT).match_state.to_act == (3,)


def test_play_runs_clockwise():
    match = Match([0, 0, 0])
    assert [match.play(BUST).turn for _ in range(4)] == [1, 2, 0, 1]


def test_banking_adds_the_turn_to_the_score_and_passes_the_dice():
    match = Match([1000, 0]).play("112346 11>5234 5$")
    assert (match.scores, match.turn, match.turn_points) == ((1250, 0), 1, 0)


def test_a_bust_loses_the_turn_but_not_the_score():
    match = Match([1000, 0]).play("112346 11>2346")
    assert (match.scores, match.turn, match.turn_points) == ((1000, 0), 1, 0)


def test_the_view_keeps_the_last_bust_while_others_play():
    view = Match().play("112346 11>6234 512346 5$").view
    assert (view.last_bust, view.last_turns) == (Bust(0, (6, 2, 3, 4), 200, None), (0, 50))


def test_you_need_not_keep_every_die_that_could_score():
    assert Match().play("115234 1>52346").turn_points == 100


def test_kept_dice_may_be_listed_in_any_order():
    assert Match().play("115234 511$").scores == (250, 0)


def test_sets_never_build_across_rolls():
    assert Match().play("523466 5>55523 555$").scores == (550, 0)
    assert Match().play("222346 222>234").turn == 1


def test_when_all_six_have_scored_you_may_roll_all_six_again_or_bank():
    again = Match().play("111234 111>555 555>123346")
    assert (again.turn_points, again.view.aside) == (1500, ())
    assert Match().play("111234 111>555 555$").scores == (1500, 0)


def test_three_pairs_are_a_bust_where_they_are_not_a_set():
    assert Match(three_pairs=0).play("223344").turn == 1
    assert Match().play("223344").turn == 0


@pytest.mark.parametrize(
    ("before", "word", "reason"),
    [
        ("", "1$", "Roll the dice first"),
        ("112346", "112346", "Keep at least one scoring die before"),
        ("112346", "$", "Keep at least one scoring die"),
        ("112346", "12$", "must score, and 2 would not"),
        ("222346", "22>1111", "must score, and 2 2 would not"),
        ("112346", "111$", "only keep dice from this roll"),
        ("112346", "7$", "only keep dice from this roll"),
        ("112346 1>52346", "15$", "only keep dice from this roll"),
    ],
)
def test_a_refusal_says_why(before, word, reason):
    match = Match().play(before)
    with pytest.raises(IllegalAction, match=reason):
        match.play(word)


def test_an_opening_minimum_applies_only_on_a_score_of_nothing():
    with pytest.raises(IllegalAction, match="need 500 to get on the table, and this turn would make 450"):
        Match(minimum="opening").play("444523 4445$")
    assert Match(minimum="opening").play("444523 444>123 1$").scores == (500, 0)
    assert Match([500, 0], minimum="opening").play("523346 5$").scores == (550, 0)


def test_a_minimum_on_every_turn_holds_even_for_a_bank_that_would_win():
    with pytest.raises(IllegalAction, match="need 500 to bank"):
        Match([9950, 0], minimum="every_turn").play("123346 1$")


@pytest.mark.parametrize("script", ["222215", "222221", "222233", "112346 11>2222"])
def test_four_or_five_twos_wipe_out_the_score_whatever_else_they_would_make(script):
    match = Match([4000, 100], "farkle", four_twos=True).play(script)
    assert (match.scores, match.turn, match.view.last_bust.wiped) == ((0, 100), 1, 4000)


def test_six_twos_and_twos_over_several_rolls_wipe_out_nothing():
    assert Match([4000, 0], "farkle", four_twos=True).play("222222 222222$").scores == (7000, 0)
    assert Match([4000, 0], four_twos=True).play("222346 222>222 222$").scores == (4400, 0)


def test_a_player_who_is_wiped_out_must_get_on_the_table_again():
    match = Match([4000, 0], "farkle", four_twos=True).play(f"222234 {BUST} 123346")
    with pytest.raises(IllegalAction, match="get on the table"):
        match.play("1$")


def test_a_timeout_rolls_and_then_banks_the_most_valuable_dice():
    assert Match().time_out("155234").time_out().scores == (200, 0)


def test_a_timeout_banks_the_points_that_were_waiting():
    assert Match().play("666123 6661>15").time_out().scores == (850, 0)


def test_a_timeout_rolls_on_when_it_may_not_bank():
    assert Match(minimum="opening").play("155234").time_out("123").turn_points == 200


def test_the_default_keeps_the_fewest_of_equally_valuable_dice():
    assert GAME.default_action(Match(four_alike=400).play("444423").view) == Keep(dice("444"), "bank")


def test_the_legal_actions_are_each_selection_with_each_ending_that_is_allowed():
    assert set(GAME.legal(Match(minimum="opening").play("444123 444>152").view)) == {
        Keep((1, 5), "bank"),
        Keep((1,), "bank"),
        Keep((1, 5), "roll"),
        Keep((1,), "roll"),
        Keep((5,), "roll"),
    }


def test_a_seat_that_resigns_leaves_another_its_turn_and_points():
    match = Match([0, 0, 0]).play("111234 111>523").resign(1)
    assert (match.turn, match.turn_points, match.view.roll) == (0, 1000, (5, 2, 3))


def test_house_rules_in_one_match_do_not_score_another():
    house, plain = Match(straight=350).play("123456"), Match().play("123456")
    assert (house.play("123456$").scores, plain.play("123456$").scores) == ((350, 0), (3000, 0))


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("target", 950),
        ("target", 20_050),
        ("target", 1025),
        ("triple_ones", 0),
        ("triple_ones", 250),
        ("straight", 10_050),
        ("straight", "win"),
        ("six_alike", -50),
        ("minimum", 500),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(option, value):
    with pytest.raises(BadRules, match=option):
        rules(**{option: value})
