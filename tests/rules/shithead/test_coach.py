from random import Random
from statistics import fmean, stdev

import pytest

from games.engine.grading import grade
from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action

COACH = GAME.coach()
DEALT = "5C 5D 9C | JC QC KC | 3D 4D 6D", "4H 6H AH | JH QH KH | 3S 4S 5S"


def advise(table, played=None, seed=1):
    return COACH.advise(table.view(table.turn), Random(seed), played and action(played))


def test_a_certain_win_is_told_from_a_certain_loss():
    best, worst = advise(Position("4C KC", "9D"))
    assert (best.action, best.win, worst.action, worst.win) == (action("KC"), 1, action("4C"), 0)
    assert worst.margin < 0.05


def test_blind_slots_are_equal_and_worth_the_share_of_cards_that_fit():
    # Whoever has the ace goes out first.
    advice = advise(Position("| | AC", "| | 3D", pile="KC"))
    assert advice[0].win == pytest.approx(0.5, abs=0.06)
    assert len({option.win for option in advise(Position("| | AC 4C 5C", "3D", pile="KC"))}) == 1


def test_the_played_action_stands_in_for_its_twin_of_another_suit():
    actions = {option.action for option in advise(Position.dealt(*DEALT, stock="3C"), played="5D")}
    assert actions == {action("5D"), action("5C 5D"), action("9C")}


def test_a_poor_swap_is_judged_though_it_would_not_be_suggested():
    advice = advise(Position.dealt(*DEALT, preset="hostel"), played="swap 5C 5D 9C")
    assert action("swap 5C 5D 9C") in [option.action for option in advice[1:]]


def test_once_first_place_has_gone_the_aim_is_not_to_be_last():
    table = Position("4C KC", "9D", "")
    assert [(option.action, option.win) for option in advise(table)] == [(action("KC"), 1), (action("4C"), 0)]
    assert COACH.win_chances(table.state, Random(1)) == [0, 0, 1]
    decision = grade(COACH, table.view(0), action("4C"), Random(1), exact=False)
    assert (decision.grade, decision.aim) == ("blunder", "not_last")
    assert decision.text == "Playing K♣ avoids last place about 100% of the time; playing 4♣, about 0%."


def test_a_ten_spent_where_a_lower_card_fitted_is_a_fault_with_its_reason():
    table = Position("6C 4C TC | JC QC 9C | 3D 4D 6D", "5H 9H KH | JH QH AH | 3S 4S 5S", pile="5D")
    decision = grade(COACH, table.view(0), action("TC"), Random(1), exact=False)
    assert (decision.cost > 0.01, decision.better) == (True, action("6C"))
    assert decision.reason == "6♣ fitted, so 10♣ could have waited for a pile that nothing else goes on."


def test_a_close_decision_gets_more_deals_than_a_plain_one():
    _, close, *_, plain = advise(Position("5C 6C 2C TC | | 3C", "9D 9H QD | | 4D", pile="4C"))
    assert close.margin < plain.margin


def test_the_margin_is_the_error_between_seeds():
    table = Position.dealt(*DEALT, stock="3C")
    runs = [{option.action: option for option in advise(table, seed=seed)} for seed in range(12)]
    best, *_, other = runs[0]
    spread = stdev(run[best].win - run[other].win for run in runs)
    assert 1.3 * spread < fmean(run[other].margin for run in runs) < 4 * spread


def test_hindsight_favours_the_better_cards():
    table = Position.dealt("2C TC AC | 2D TD AD | 9C 9D 9H", "3H 4H 5H | 3S 4S 5S | 8C 8D 8H", swap=True)
    chances = COACH.win_chances(table.state, Random(1))
    assert chances[0] > 0.6
    assert sum(chances) == pytest.approx(1)


def test_hindsight_says_what_the_other_blind_cards_were():
    state = Position("| | 3C AC 4C", "6D", pile="KC").state
    assert COACH.remark(state, 0, action("flip 0")) == "{0} also had A♣ face down, which would have fitted."
    assert COACH.remark(state, 0, action("flip 1")) == "{0} found the only blind card that fitted."
