"""Reasons and luck. The chances themselves are in test_chances.py."""

from itertools import product

import numpy as np
import pytest

from games.engine import referee
from games.engine.chance import FixedDice
from games.engine.places import share_of_win
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.game import GAME
from tests.rules.tenthousand.notation import Match, dice

COACH = GAME.coach()


def keep(word):
    return Keep(dice(word[:-1]), "bank" if word[-1] == "$" else "roll")


@pytest.mark.parametrize(
    ("match", "played", "better", "reason"),
    [
        (Match().play("123346"), "1$", "1>", "risked 100, and a roll of five dice scores 92% of the time"),
        (Match().play("111552"), "11155>", "11155$", "1,100 to bank, and rolling one die goes bust 67%"),
        (
            Match().play("153346"),
            "15>",
            "1>",
            "five dice to roll, which go bust 8% of the time instead of 16%",
        ),
        (Match().play("123456"), "1>", "123456>", "would have made the turn worth 3,000 instead of 100"),
        (
            Match([9900, 9000]).play("112346 11$ 123346"),
            "1$",
            "1>",
            "it took 1,150 to take the lead, not 100",
        ),
        (Match([9950, 9900]).play("123346"), "1$", "1>", "Banking 100 left a lead of 150"),
    ],
)
def test_a_reason_is_worded_for_the_position(match, played, better, reason):
    view = GAME.view(match.match_state.state, match.turn)
    assert reason in COACH.reason(view, keep(played), keep(better), {})


@pytest.mark.parametrize(
    "match",
    [
        Match([2000, 3500]),
        Match([2000, 3500, 500]),
        Match([9900, 9000]).play("112346 11$"),
        Match([2000, 3500, 500], "zilch"),
    ],
    ids=["solved", "three players", "last turn", "zilch"],
)
def test_the_luck_of_a_roll_averages_nothing(match):
    match_state, seat = match.play("111346").match_state, match.turn

    def chances_after(roll):
        after = referee.act(match_state, seat, keep("111>"), FixedDice(roll)).match_state
        seats = range(match_state.players)
        return (
            [share_of_win(after.end.places, s) for s in seats]
            if after.end
            else COACH.win_chances(after.state, None)
        )

    mean = np.mean([chances_after(roll) for roll in product(range(1, 7), repeat=3)], 0)
    assert COACH.expected_chances(match_state.state, seat, keep("111>"), None) == pytest.approx(
        mean, abs=1e-5
    )
    assert COACH.expected_chances(match_state.state, seat, keep("111$"), None) is None


def test_a_decision_is_told_from_others_by_its_roll_and_its_points():
    assert COACH.situation(Match().play("112346 11>5234").view) == "rolled 5 2 3 4 with 200 in the turn"
