from random import Random

import pytest

from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action

COACH = GAME.coach()
DEALT = "5C 5D 9C | JC QC KC | 3D 4D 6D", "4H 6H AH | JH QH KH | 3S 4S 5S"


def advise(table, played=None, seed=1):
    return COACH.advise(table.view(table.turn), Random(seed), played and action(played))


def test_a_certain_win_is_told_from_a_certain_loss():
    best, worst = advise(Position("4C KC", "9D"))
    assert (best.action, best.win, worst.action, worst.win) == (action("KC"), 1, action("4C"), 0)
    assert worst.margin < 0.1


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


def test_the_margin_covers_the_noise_between_two_runs():
    table = Position.dealt(*DEALT, stock="3C")
    one, other = advise(table, seed=1), {option.action: option.win for option in advise(table, seed=2)}
    for option in one[1:]:
        gaps = one[0].win - option.win, other[one[0].action] - other[option.action]
        assert abs(gaps[0] - gaps[1]) < option.margin < 0.1


def test_once_first_place_has_gone_the_advice_still_has_an_order():
    table = Position("4C KC", "9D", "")
    assert [(option.action, option.win) for option in advise(table)] == [(action("KC"), 0), (action("4C"), 0)]
    assert COACH.win_chances(table.state, Random(1)) == [0, 0, 1]


def test_hindsight_favours_the_better_cards():
    table = Position.dealt("2C TC AC | 2D TD AD | 9C 9D 9H", "3H 4H 5H | 3S 4S 5S | 8C 8D 8H", swap=True)
    chances = COACH.win_chances(table.state, Random(1))
    assert chances[0] > 0.6
    assert sum(chances) == pytest.approx(1)


def test_hindsight_says_what_the_other_blind_cards_were():
    state = Position("| | 3C AC 4C", "6D", pile="KC").state
    assert COACH.remark(state, 0, action("flip 0")) == "{0} also had A♣ face down, which would have fitted."
    assert COACH.remark(state, 0, action("flip 1")) == "{0} found the only blind card that fitted."
