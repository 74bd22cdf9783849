"""The arithmetic of analysis, under a coach whose opinions are known."""

from random import Random

import pytest

from games.engine.analysis import TurningPoint, summarise
from games.engine.coach import Advice, Coach, Method
from games.engine.grading import hint
from tests.engine.judging import grade, judge_steps
from tests.engine.race import Race, Throw, Wait
from tests.engine.test_referee import Match


class FixedCoach(Coach):
    """Throwing wins 54%, and each square is worth a share of the win."""

    def __init__(self, waiting_wins=0.5, margin=0.0):
        self.advice = [Advice(Throw(), 0.54), Advice(Wait(), waiting_wins, margin)]

    def method(self, rules, seats):
        return Method(exact=True, note="Made up.")

    def advise(self, view, rng, played=None):
        return self.advice

    def win_chances(self, state, rng):
        return [(1 + at) / (len(state.squares) + sum(state.squares)) for at in state.squares]

    def phrase(self, view, action):
        return "throwing" if action == Throw() else "waiting"

    def remark(self, state, seat, action):
        return f"{{{seat}}} dawdled." if action == Wait() else None


@pytest.fixture(autouse=True)
def coached(monkeypatch):
    monkeypatch.setattr(Race, "coach", lambda game: FixedCoach())


def analysed(*arguments, **terms):
    match = Match(*arguments, **terms)
    return summarise(match.match_state, list(judge_steps(match.match_state.game, match.steps)))


def graded(played, exact=True, **opinions):
    return grade(FixedCoach(**opinions), None, played, Random(0), exact=exact)


@pytest.mark.parametrize(
    ("wins", "expected"), [(0.535, "good"), (0.52, "inaccuracy"), (0.49, "mistake"), (0.4, "blunder")]
)
def test_a_decision_is_graded_by_the_win_chance_that_it_gave_away(wins, expected):
    decision = graded(Wait(), waiting_wins=wins)
    assert (decision.played, decision.grade, decision.cost) == (
        "waiting",
        expected,
        pytest.approx(0.54 - wins),
    )


def test_the_better_move_and_its_cost_are_put_in_words():
    assert graded(Wait(), waiting_wins=0.49).text == "Throwing wins 54%; waiting wins 49%."
    assert graded(Wait(), waiting_wins=0.538).text == "Throwing wins 54.0%; waiting wins 53.8%."
    assert graded(Throw(), exact=False).text == "Throwing wins about 54%; waiting wins about 50%."


def test_a_shortfall_within_the_noise_is_never_a_mistake():
    decision = graded(Wait(), waiting_wins=0.34, margin=0.21)
    assert (decision.grade, decision.cost, decision.too_close) == ("good", 0, True)
    assert graded(Throw(), waiting_wins=0.34, margin=0.21).too_close
    assert not graded(Throw(), waiting_wins=0.34, margin=0.19).too_close
    assert [choice.too_close for choice in hint(FixedCoach(0.34, 0.21), None, Random(0))] == [True, True]
    assert "within the margin of error" in decision.text
    assert [choice.as_good for choice in hint(FixedCoach(0.34, 0.21), None, Random(0))] == [True, True]
    assert [choice.as_good for choice in hint(FixedCoach(0.34, 0.19), None, Random(0))] == [True, False]


def test_a_choice_that_makes_no_difference_is_not_graded():
    assert graded(Wait(), waiting_wins=0.54) is None


def test_under_a_coach_that_does_not_measure_it_luck_is_what_the_faults_leave_over():
    report = analysed(2, "0:wait 1:throw 0:throw", dice=[1, 6], goal=6)
    winner, loser = report.players
    assert (winner.accuracy, loser.accuracy) == (pytest.approx((0.25 + 1) / 2), 1)
    assert (winner.grades, winner.worst, loser.worst) == ({"mistake": 1, "best": 1}, 2, None)
    assert (winner.result, winner.skill, winner.luck) == pytest.approx((1, -0.04, 0.54))
    assert (loser.result, loser.skill, loser.luck) == pytest.approx((0, 0.04, -0.54))
    assert [moment.remark for moment in report.moments] == [None, "{0} dawdled.", None, None]


def test_turning_points_are_the_largest_swings_in_order_of_play():
    report = analysed(2, "0:wait 1:throw 0:throw", dice=[1, 6], goal=6)
    expected = (TurningPoint(3, pytest.approx(-1 / 6)), TurningPoint(4, pytest.approx(2 / 3)))
    assert report.players[0].turning_points == expected


def test_what_one_gives_away_is_shared_among_the_others_by_their_chances():
    players = analysed(3, "0:throw 1:wait 2:throw 0:throw", dice=[2, 6, 6], goal=6).players
    assert [player.skill for player in players] == pytest.approx([0.03, -0.04, 0.01])
    assert sum(player.luck for player in players) == pytest.approx(0)


def test_a_forfeit_is_neither_luck_nor_skill():
    report = analysed(2, "1:resign")
    assert [(player.luck, player.skill, player.forfeits) for player in report.players] == [
        (0, 0, 0.5),
        (0, 0, -0.5),
    ]
    assert report.players[0].accuracy is None


def test_a_seat_that_has_forfeited_has_no_chance():
    assert analysed(3, "2:resign 0:resign").moments[1].chances == (0.5, 0.5, 0)


def test_a_timeouts_move_is_marked_and_not_graded():
    report = analysed(2, "0:timeout", goal=1)
    assert (report.moments[1].timed_out, report.moments[1].decision) == (True, None)
    assert report.players[0].accuracy is None


class MeasuringCoach(FixedCoach):
    measures_luck = True

    def expected_chances(self, state, seat, action, rng):
        return (0.6, 0.4) if action == Throw() else None

    def reason(self, view, played, better, figures):
        return "Waiting gains nothing."


def test_luck_is_the_value_after_each_throw_less_the_value_expected(monkeypatch):
    monkeypatch.setattr(Race, "coach", lambda game: MeasuringCoach())
    report = analysed(2, "0:wait 1:throw 0:throw", dice=[1, 6], goal=6)
    assert [moment.luck and moment.luck[0] for moment in report.moments] == [
        0,
        None,
        pytest.approx(1 / 3 - 0.6),
        pytest.approx(1 - 0.6),
    ]
    winner = report.players[0]
    assert (winner.luck, winner.given_away) == pytest.approx((1 / 3 - 0.2, 0.04))
    assert 0.5 + winner.luck + winner.skill + winner.forfeits == pytest.approx(winner.result)
    fault, sound = (report.moments[at].decision for at in (1, 2))
    assert (fault.better, fault.better_phrase, fault.reason) == (
        Throw(),
        "throwing",
        "Waiting gains nothing.",
    )
    assert (sound.better, sound.reason) == (None, None)


def test_what_is_too_close_to_call_neither_helps_accuracy_nor_harms_it(monkeypatch):
    monkeypatch.setattr(Race, "coach", lambda game: FixedCoach(margin=0.1))
    player = analysed(2, "0:wait 1:throw 0:throw", dice=[1, 6], goal=6).players[0]
    assert (player.accuracy, player.too_close, player.worst) == (None, 2, None)
