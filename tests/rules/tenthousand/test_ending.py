from msgspec.structs import replace

from games.engine.match_state import evolve
from games.rules.tenthousand.game import GAME
from tests.rules.tenthousand.notation import BUST, Match, rules


def test_reaching_the_target_gives_every_other_player_one_last_turn():
    match = Match([0, 9900, 0]).play(f"{BUST} 123346 1$")
    assert (match.turn, match.play(BUST).turn) == (2, 0)
    assert (match.play("523346 5$").places, match.match_state.end.reason) == ((2, 1, 3), "last_round")


def test_points_that_are_not_banked_do_not_reach_the_target():
    assert Match([9900, 0]).play("111234 111>234").view.closer is None


def test_being_overtaken_in_the_last_round_earns_no_further_turn():
    assert Match([9900, 9900, 0]).play(f"123346 1$ 112346 11$ {BUST}").places == (2, 1, 3)


def test_a_last_turn_goes_on_after_it_has_passed_the_leader():
    assert Match([9900, 9900]).play("123346 1$ 111234 111>234").places == (1, 2)


def test_without_a_last_round_the_first_to_the_target_wins():
    match = Match([9900, 9950], last_round=False).play("123346 1$")
    assert (match.places, match.match_state.end.reason) == ((1, 2), "target")


def test_a_score_has_to_be_beaten_not_matched():
    match = Match([0, 9900, 9900]).play(f"{BUST} {BUST} 333246 333$ {BUST} 333246 333$")
    assert (match.scores, match.places) == ((0, 10_200, 10_200), (3, 2, 1))


def test_of_equal_lower_scores_the_one_banked_first_is_ahead_and_those_on_nothing_tie():
    match = Match([0, 0, 0, 0]).play(f"523346 5$ 123346 1$ {BUST} {BUST} 523346 5$")
    assert GAME.standings(match.match_state.state) == (2, 1, 3, 3)


def test_a_player_who_is_wiped_out_ties_with_those_who_never_scored():
    assert GAME.standings(Match([4000, 0, 50], four_twos=True).play("222234").match_state.state) == (2, 2, 1)


def test_six_alike_wins_on_the_spot_and_the_others_are_placed_by_score():
    match = Match([0, 500, 9000]).play("123456 123456>333333")
    assert (match.places, match.scores, match.match_state.end.reason) == (
        (1, 3, 2),
        (0, 500, 9000),
        "six_alike",
    )
    assert GAME.summary(match.match_state.state, over=True)["turn_points"] == 0


def test_six_alike_wins_in_the_last_round_too_even_as_twos():
    assert Match([9900, 0], four_twos=True).play("123346 1$ 222222").places == (2, 1)


def test_six_of_a_face_over_two_rolls_is_not_six_alike():
    assert Match().play("333246 333>333 333$").scores == (600, 0)


def test_in_format_1_a_forfeited_seat_plays_on_but_is_placed_last():
    match = Match([9900, 0, 50], format=1).resign(0, "111234").play(f"{BUST} {BUST}")
    assert (match.scores, match.places) == ((10_900, 0, 50), (3, 2, 1))


def test_an_old_match_keeps_its_scores_and_winner_when_a_score_in_the_rules_changes():
    old = Match(target=1000).play(f"111234 111$ {BUST}")
    match_state = Match(target=1000).match_state
    match_state = replace(match_state, state=replace(match_state.state, rules=rules(triple_ones=300)))
    for event in old.events:
        match_state = evolve(match_state, event)
    assert (match_state.state.scores, match_state.end.places) == ((1000, 0), (1, 2))
