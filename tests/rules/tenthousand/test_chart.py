"""The chart agrees with the coach's ranking of real positions."""

import pytest

from games.engine import consultation
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.chart import thresholds
from games.rules.tenthousand.coach import rank
from games.rules.tenthousand.game import GAME
from tests.rules.tenthousand.notation import rules


def gain_from_banking(table, scores, points, dice):
    """Keep a 5 from a roll in which nothing else scores, which leaves that many dice and that many points."""
    roll = [5, 2, 3, 4, 2, 3][: dice % table.dice_count + 1]
    position = {"scores": scores, "turn_points": points - 50, "roll": roll}
    wins = dict(rank(GAME.view(consultation.set_up(GAME, table, 2, position).state, 0)))
    return wins.get(Keep((5,), "bank"), 0) - wins[Keep((5,), "roll")]


@pytest.mark.parametrize("preset", ["classic", "zilch"])
def test_following_the_chart_is_never_a_fault_until_the_target_is_close(preset):
    table, checked = rules(preset), 0
    for leader, by_lead in thresholds(table).items():
        for lead, row in by_lead.items():
            scores = [leader + min(lead, 0), leader - max(lead, 0)]
            for dice, least in enumerate(row, 1):
                around = {least - 50, least} if least else set()
                for points in {*range(100, table.target, 750), *around} & set(
                    range(100, table.target - 1000 - scores[0])
                ):
                    gain = gain_from_banking(table, scores, points, dice)
                    assert (gain if least and points >= least else -gain) > -0.01
                    checked += 1
    assert checked > 500
