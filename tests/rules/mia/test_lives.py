"""Who loses what, and who opens next."""

import pytest

from games.engine.errors import BadRules
from games.rules.mia.game import GAME
from tests.rules.mia.notation import play


@pytest.mark.parametrize(
    ("dice", "claim", "lives"),
    [
        ("53", 54, "5 6"),
        ("45", 54, "6 5"),
        ("11", 65, "6 5"),
        ("65", 11, "5 6"),
        ("22", 21, "4 6"),
        ("12", 21, "6 4"),
        ("21", 31, "6 4"),
    ],
)
def test_a_call_costs_whoever_was_wrong_one_life_or_two_where_mia_is_involved(dice, claim, lives):
    assert play(f"roll {dice}, say {claim}, call").lives == lives


def test_with_descending_doubles_a_double_six_falls_short_of_a_double_one():
    assert play("roll 66, say 11, call", doubles="descending").lives == "5 6"
    assert play("roll 66, say 11, call").lives == "6 5"


def test_a_passer_answers_for_the_lie():
    assert play("roll 31, say 66, pass, call", lives="6 6 6").lives == "6 5 6"


def test_an_owner_may_call_their_own_lie_when_it_is_passed_back():
    assert play("roll 31, say 66, pass, call").lives == "6 5"


def test_conceding_costs_one_life_whatever_the_dice():
    match = play("roll 31, say 21, concede", "3 3", "maexchen")
    assert (match.lives, match.turn) == ("3 2", 1)


def test_lives_stop_at_zero_and_the_last_player_with_one_wins():
    match = play("roll 22, say 21, call", lives="1 3")
    assert (match.lives, match.match_state.end.places, match.match_state.end.reason) == (
        "0 3",
        (2, 1),
        "last_alive",
    )


def test_each_player_out_takes_the_worst_place_still_free():
    match = play("roll 31, say 31, call, roll 31, say 66, call, roll 31, say 31, call", lives="1 1 1 1")
    assert match.match_state.end.places == (3, 4, 2, 1)


def test_standings_go_by_lives_with_ties_and_put_those_out_below():
    assert GAME.standings(play("roll 31, say 66, call", lives="1 2 5 2").state) == (4, 2, 1, 2)


@pytest.mark.parametrize(
    ("next_round", "lives", "opener"),
    [
        ("before_loser", "6 6 6 6", 3),
        ("before_loser", "6 6 6 0", 2),
        ("before_loser", "1 6 6 0", 2),
        ("after_loser", "6 6 6 6", 1),
        ("after_loser", "6 0 6 6", 2),
        ("loser", "6 6 6 6", 0),
        ("loser", "1 0 6 6", 2),
    ],
)
def test_the_next_opener_is_counted_from_the_loser_among_those_still_in(next_round, lives, opener):
    assert play("roll 31, say 66, call", lives, next_round=next_round).turn == opener


def test_after_a_player_goes_out_on_66_a_player_still_in_may_open_with_31():
    match = play("roll 31, say 66, call", lives="1 6 6", next_round="loser")
    assert match.turn == 1
    assert match.then("roll 54, say 31").state.claim.value == 31


def test_in_format_1_a_seat_that_resigns_calls_at_once_and_the_others_play_on():
    match = play("roll 54", lives="6 6 6", format=1).resign(1)
    assert (match.then("say 54").lives, match.turn) == ("6 5 6", 0)


@pytest.mark.parametrize("options", [{"lives": 0}, {"lives": 7}, {"claims": "equal"}, {"look": "no"}])
def test_an_option_out_of_range_is_refused_by_name(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        GAME.read_rules(2, "classic", options)
