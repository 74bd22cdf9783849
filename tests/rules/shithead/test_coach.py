from random import Random
from statistics import fmean, stdev

import pytest

from games.rules.shithead.game import GAME
from tests.engine.judging import grade, remark_on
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
    assert decision.reason == "6♣ fitted, so 10♣ could have waited for a pile that no ordinary card goes on."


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
    assert (
        remark_on(COACH, state, 0, action("flip 0")) == "{0} also had A♣ face down, which would have fitted."
    )
    assert remark_on(COACH, state, 0, action("flip 1")) == "{0} found the only blind card that fitted."


@pytest.mark.parametrize(
    ("table", "played", "better", "reason"),
    [
        (Position("6C 2C", "| 9D JD", pile="5D"), "2C", "6C", "6♣ fitted, so 2♣ could have waited"),
        (Position("4C KC", "| 9D JD"), "4C", "KC", "known to have an answer to 4♣, but none to K♣"),
        (Position("4C KC", "| 7D JD"), "4C", "KC", "an ordinary card for 4♣, but none for K♣"),
        (
            Position("4C KC", "| 5D 9D", pile="2D"),
            "KC",
            "4C",
            "could not follow K♣, and the pile to pick up held 2♦",
        ),
        (
            Position("4C KC", "5D", stock="AD"),
            "4C",
            "KC",
            "go out at once 100% of the time on 4♣, and 50% on K♣",
        ),
        (Position("4C KC", "| AD AH 2D"), "KC", "4C", "K♣ can go on 12 of the 13 ranks, and 4♣ on 3"),
        (Position("4C 4D 9C", "| 5D 6D"), "4C", "4C 4D", "4♣ 4♦ would have shed 2 cards in one turn"),
        (Position("AC AD 9C", "| 5D 6D"), "AC AD", "AC", "A♣ would have been enough, and kept A♦"),
        (Position("4C TC", "| 5D 6D", pile="3C 3D"), "4C", "TC", "10♣ would have burnt the pile of 2 cards"),
        (Position("4C TC", "| 5D 6D"), "4C", "TC", "10♣ would have kept the turn, and 4♣ gave it away"),
        (Position("2C TC", "| 5D 6D"), "TC", "2C", "so 10♣ could have been kept to get rid of a later pile"),
        (
            Position("4C KC", "5D", preset="school"),
            "4C",
            "KC",
            "K♣ would have attacked the next player for 5",
        ),
        (Position("9C 3C", "5D", pile="4C", preset="basic"), "pickup", "9C", "no need to pick up 1 card"),
    ],
)
def test_a_reason_is_worded_for_the_position(table, played, better, reason):
    assert reason in COACH.reason(table.view(0), action(played), action(better), {})


def test_a_card_is_not_called_harder_to_follow_when_neither_could_be_followed():
    view = Position("8H QD 4C", "| 3D 6C").view(0)
    assert "next player" not in (COACH.reason(view, action("8H"), action("QD"), {}) or "")


def test_a_swap_that_gives_up_a_pair_is_explained_by_the_pair():
    view = Position.dealt(
        "6H 8D 9H | 7D 9D QH | 3D 4D 5D", "4C 6C AH | JH QC KH | 3S 4S 5S", preset="lively"
    ).view(0)
    reason = COACH.reason(view, action("swap 6H 7D 9D"), action("swap 8D 9D 9H"), {})
    assert reason == "With 9♦ 9♥ face up, they could have gone in a single turn."


def test_a_hidden_hand_is_never_the_reason():
    one, other = (
        Position("4C KC", hand, stock=stock).view(0) for hand, stock in (("9D", "AD"), ("AD", "9D"))
    )
    assert len({COACH.reason(view, action("4C"), action("KC"), {}) for view in (one, other)}) == 1


def test_the_luck_of_a_draw_averages_nothing():
    table, rng = Position("4C 5C 9C | JC | 3C", "6D 8D KD | QD | 4D", stock="AH 3H TH"), Random(1)
    expected = COACH.expected_chances(table.state, 0, action("9C"), rng)[0]
    unseen = ["AH", "3H", "TH", "3C", "4D"]
    after = []
    for drawn in unseen:
        own, rivals, *stock = (card for card in unseen if card != drawn)
        dealt = Position(
            f"4C 5C 9C | JC | {own}", f"6D 8D KD | QD | {rivals}", stock=" ".join([drawn, *stock])
        )
        after.append(COACH.win_chances(dealt.play("9C").state, rng)[0])
    assert max(after) - min(after) > 0.1
    assert fmean(after) == pytest.approx(expected, abs=0.03)


def test_a_move_that_draws_nothing_has_no_luck():
    assert COACH.expected_chances(Position("4C 5C", "9D").state, 0, action("4C"), Random(1)) is None
