from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

import pytest

from games.engine.contract import LEVELS
from games.engine.errors import BadRules, IllegalAction
from games.rules.tenthousand.actions import Keep, Roll, TakeOver
from games.rules.tenthousand.chances import turn
from games.rules.tenthousand.chances.turn import averages, chance_to_beat
from games.rules.tenthousand.game import GAME
from games.rules.tenthousand.scoring import dice_left, selections
from tests.rules.tenthousand.notation import BUST, Match, dice, rules

COACH = GAME.coach()


def wins(match):
    return {advice.action: advice.win for advice in COACH.advise(match.view, Random(0))}


@pytest.mark.parametrize(
    ("options", "roll", "points"),
    [
        ({"alike": "doubling", "four_alike": 0}, "333346", 600),
        ({"alike": "doubling", "triple_ones": 10_000}, "111114", 40_000),
        ({"alike": "adding", "six_alike": 0}, "444444", 1600),
        ({"short_straight": 750}, "234566", 750),
        ({"short_straight": 750}, "123455", 800),
        ({"short_straight": 750, "straight": 0}, "123456", 850),
        ({"short_straight": 100}, "123445", 150),
        ({"short_straight": 750}, "12345", 750),
        ({"no_score": 500}, BUST, 500),
        ({"no_score": 500}, "223345", 50),
        ({"no_score": 500}, "23346", 0),
    ],
)
def test_the_most_that_a_roll_is_worth(options, roll, points):
    assert max((kept.points for kept in selections(rules(**options), dice(roll))), default=0) == points


def test_the_minimum_may_be_any_amount():
    match = Match(minimum="every_turn", minimum_points=350).play("333246")
    with pytest.raises(IllegalAction, match="You need 350 to bank"):
        match.play("333$")


def test_hot_dice_that_must_be_rolled_are_not_banked_even_by_a_timeout():
    match = Match(hot_dice="must_roll").play("111555")
    with pytest.raises(IllegalAction, match="must roll again"):
        match.play("111555$")
    assert match.view.banking[0] == "must_roll"
    assert match.time_out("123346").turn_points == 2500


def test_a_third_bust_in_a_row_costs_points_down_to_nothing_and_the_count_starts_again():
    match = Match([1000, 300], three_busts=500).play(f"{BUST} " * 6)
    assert (match.scores, match.view.busts) == ((500, 0), (0, 0))
    assert match.log[-1] == "{1} went bust. The third in a row costs 300."


@pytest.mark.parametrize("between", ["123346 1$", "222234"], ids=["a bank", "four 2s"])
def test_what_breaks_a_run_of_busts(between):
    match = Match([1000, 0], three_busts=500, four_twos=True).play(f"{BUST} " * 4 + between)
    assert match.view.busts == (0, 2)


def test_a_lowered_score_is_behind_an_equal_one():
    match = Match([1500, 1000], three_busts=500).play(f"{BUST} " * 5)
    assert (match.scores, match.match_state.state.standings()) == ((1000, 1000), (2, 1))


def test_a_turn_that_is_taken_over_builds_on_the_last_and_is_offered_on():
    match = Match([0, 0, 0], take_over=True, minimum="every_turn").play("111234 111$ +523 5$")
    assert (match.scores, match.view.offer.points, match.view.offer.dice) == ((1000, 1050, 0), 1050, 2)
    assert GAME.default_action(match.view) == Roll()
    assert (match.play("+23").scores, match.view.offer) == ((1000, 1050, 0), None)


@pytest.mark.parametrize(
    ("options", "script", "reason"),
    [
        ({}, "111234 111$", "not allowed at this table"),
        ({"take_over": True}, BUST, "when the last player has just banked"),
        ({"take_over": True}, "111234 111$ 123346", "at the start of your turn"),
        ({"take_over": True, "minimum": "opening"}, "111234 111$", "get on the table"),
    ],
)
def test_taking_over_is_refused_with_the_reason(options, script, reason):
    with pytest.raises(IllegalAction, match=reason):
        Match(**options).play(f"{script} +123")


def test_a_seat_that_leaves_has_no_score_to_beat_though_its_last_round_goes_on():
    match = Match([9900, 500, 300]).play("123346 1$").resign(0).play("123346")
    assert (match.view.leader, match.view.banking) == (1, ("takes_lead",))
    match.play("1$ 111234 111$")
    assert (match.places, match.match_state.end.reason) == ((3, 2, 1), "last_round")


def test_a_seat_that_leaves_on_its_turn_loses_its_dice_and_the_next_begins():
    match = Match([9900, 0, 0]).play("111234 111>123").resign(0)
    assert (match.turn, match.turn_points, match.view.roll, match.view.closer) == (1, 0, (), None)
    assert match.play(f"{BUST} {BUST}").turn == 1


def test_timeouts_in_one_turn_count_as_one_from_format_2():
    def missed(format):
        return (
            Match(format=format, minimum="opening")
            .time_out("123346")
            .time_out("12334")
            .match_state.timeouts[0]
        )

    assert (missed(1), missed(2)) == (2, 1)


@pytest.mark.parametrize(("penalty", "points", "within"), [(0, 623.0175, 5e-5), (500, 620.855, 5e-4)])
def test_the_best_average_turn_of_zilch_is_as_the_rule_book_says(penalty, points, within):
    assert averages(rules("zilch", three_busts=penalty)).a_turn == pytest.approx(points, abs=within)


def test_the_long_run_is_settled_in_few_passes_where_nearly_every_turn_is_a_bust():
    harsh = rules(
        "zilch", minimum_points=2000, triple_ones=300, hot_dice="must_roll", alike="flat", straight=0
    )
    with patch.object(turn, "solve_turn", wraps=turn.solve_turn) as solved:
        averages(harsh)
    assert 1 < solved.call_count < 40


@pytest.mark.parametrize("count", [2, 6])
@pytest.mark.long
def test_a_last_turn_in_which_hot_dice_must_be_rolled_agrees_with_a_plain_search(count):
    table_rules = rules(six_alike=3000, hot_dice="must_roll")
    rolls = {
        n: [selections(table_rules, roll) for roll in product(range(1, 7), repeat=n)] for n in range(1, 7)
    }

    @cache
    def search(needed, thrown, depth=8):
        def after(kept):
            left, short = dice_left(table_rules, (0,) * thrown, kept), max(0, needed - kept.points)
            return 1 if not short and left < 6 else search(short, left, depth - 1) if depth else 0

        return sum(max(map(after, choices), default=0) for choices in rolls[thrown]) / 6**thrown

    assert chance_to_beat(table_rules, 199, 200, dice=count) == pytest.approx(search(100, count))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_over_a_rich_turn_and_leaves_a_poor_one(level):
    def taken(script):
        view = Match(take_over=True).play(script).view
        return sum(GAME.bot(view, level, Random(seed)) == TakeOver() for seed in range(20))

    assert taken("123456 123456>123346 1$") == 20
    assert taken("123346 1>12334 1>5234 5>523 5$") < (15 if level == "easy" else 1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_keeps_fewer_dice_to_win_rather_than_be_made_to_roll(level):
    match = Match([9900, 9900], hot_dice="must_roll").play("123346 1$ 111555")
    assert GAME.bot(match.view, level, Random(0)).then == "bank"


def test_two_busts_make_banking_worth_more():
    def edge(script):
        chances = wins(Match([3000, 3000], three_busts=1000).play(f"{script} 333246"))
        return chances[Keep((3, 3, 3), "bank")] - chances[Keep((3, 3, 3), "roll")]

    assert edge("") < 0 < edge(f"{BUST} " * 4)


def test_a_bank_is_worth_less_for_the_dice_that_it_hands_on():
    script = "123456 123456>123346"
    kept, handed_on = (wins(Match(take_over=rule).play(script))[Keep((1,), "bank")] for rule in (False, True))
    assert kept - handed_on > 0.15


def test_whoever_is_left_in_the_lead_and_plays_last_has_won():
    match = Match([9900, 300, 500]).play(f"123346 1$ {BUST}").resign(0)
    assert COACH.win_chances(match.match_state.state, Random(0)) == pytest.approx([0, 0, 1])


def test_five_dice_start_a_turn_and_come_back_as_hot_dice():
    match = Match(dice_count=5, short_straight=1500).play("12345 12345>33333 33333$")
    assert (match.scores, match.places) == ((3500, 0), None)


def test_nothing_at_all_is_for_a_roll_of_all_five():
    match = Match(dice_count=5, no_score=500).play("22346 22346>12346 1>2346")
    assert (match.turn, match.view.last_bust.lost) == (1, 600)


def test_the_summary_of_five_dice_names_no_set_of_six():
    said = " ".join(GAME.describe(rules("farkle", dice_count=5), 2))
    assert "Roll 5 dice" in said
    assert [word for word in ("six", "straight", "pair", "triplets") if word in said] == []


def test_five_dice_are_refused_with_a_minimum_that_they_would_hardly_ever_reach():
    assert rules(dice_count=5, minimum="every_turn", minimum_points=1000)
    assert rules(dice_count=5, minimum="opening", minimum_points=2000)
    with pytest.raises(BadRules, match="'minimum_points' may be 1,000 at most"):
        rules(dice_count=5, minimum="every_turn", minimum_points=1050)


def test_a_last_turn_with_five_dice_agrees_with_counting_the_rolls():
    table_rules = rules(dice_count=5)
    scoring = sum(bool(selections(table_rules, roll)) for roll in product(range(1, 7), repeat=5))
    assert chance_to_beat(table_rules, 200, 200) == pytest.approx(scoring / 6**5)


@pytest.mark.parametrize("last_round", [True, False])
@pytest.mark.parametrize(("closer", "chasers"), [(0, [1, 2]), (1, [2]), (2, [])])
def test_equal_turns_play_the_round_out_whatever_last_round_says(last_round, closer, chasers):
    match = Match((9950,) * 3, equal_turns=True, last_round=last_round).play(f"{BUST} " * closer)
    match.play("123346")
    assert match.view.banking == ("starts_last_round" if chasers else "wins",)
    match.play("1$")
    for seat in chasers:
        assert (match.places, match.turn) == (None, seat)
        match.play(BUST)
    assert (match.places[closer], match.match_state.end.reason) == (1, "equal_turns")


def test_equal_turns_end_at_the_starters_place_though_the_starter_has_left():
    match = Match((0, 0, 9950, 0), equal_turns=True).resign(0).play(f"{BUST} 123346 1$ {BUST}")
    assert match.places == (4, 2, 1, 2)


@pytest.mark.parametrize("level", LEVELS)
def test_under_equal_turns_the_last_seat_banks_the_target_at_once(level):
    view = Match((9950, 9950), equal_turns=True).play(f"{BUST} 523346").view
    assert GAME.bot(view, level, Random(0)).then == "bank"


def test_under_equal_turns_the_coach_knows_that_it_is_better_to_go_last():
    plain, equal = (
        GAME.coach().win_chances(Match(equal_turns=on).match_state.state, Random(0))[0]
        for on in (False, True)
    )
    assert (plain > 0.52, 0.47 < equal < 0.49) == (True, True)
