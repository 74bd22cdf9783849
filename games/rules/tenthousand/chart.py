"""The bank-or-roll chart: the least points to bank, by the dice left and the state of the race."""

from games.engine.coach import Chart, ChartTable
from games.engine.language import gettext as _, say_number
from games.rules.tenthousand.chances.evaluation import TurnEvaluation, is_solved
from games.rules.tenthousand.model import Race
from games.rules.tenthousand.options import STEP, Rules

# These are shares of the target: the leader's score in each table, and the player's lead in each row.
STAGES = (0.3, 0.6, 0.8)
LEADS = (0.3, 0.2, 0.1, 0, -0.1, -0.2, -0.3)

# For each stage and lead, this lists the least points to bank by dice left, or None to roll on regardless.
Thresholds = dict[int, dict[int, list[int | None]]]


def thresholds(rules: Rules) -> Thresholds:
    def rounded(share: float) -> int:
        return round(rules.target * share / STEP) * STEP

    return {
        leader: {
            lead: _least_to_bank(rules, (leader + min(lead, 0), leader - max(lead, 0)))
            for lead in map(rounded, LEADS)
        }
        for leader in map(rounded, STAGES)
    }


def _least_to_bank(rules: Rules, scores: tuple[int, int]) -> list[int | None]:
    turn = TurnEvaluation(Race(rules, 2, 0, None, ()), scores, 0)
    # Past the target, what to do depends on the last round, which the chart leaves to the coach.
    points = range(max(rules.least_to_bank(scores[0]), STEP), rules.target - scores[0], STEP)
    return [
        None
        if dice == rules.dice_count and rules.hot_dice == "must_roll"
        else next(
            (each for each in points if turn.after_banking(each, dice) >= turn.after_throwing(each, dice)),
            None,
        )
        for dice in range(1, rules.dice_count + 1)
    ]


def chart(rules: Rules, figures: Thresholds) -> Chart:
    heading = (_("Dice left"), *map(str, range(1, rules.dice_count + 1)))
    tables = tuple(
        ChartTable(
            _("When the leader has about {score}").format(score=say_number(leader)),
            heading,
            tuple(
                (_say_lead(lead), *("–" if least is None else say_number(least) for least in row))
                for lead, row in by_lead.items()
            ),
        )
        for leader, by_lead in figures.items()
    )
    notes = (
        _("A dash means that you roll on for as long as the turn leaves you short of {target}.").format(
            target=say_number(rules.target)
        ),
        _("Once a turn takes you close to the target, or in the last round, ask the coach instead."),
        _("The chart is exact for two players who both play perfectly.")
        if is_solved(rules, 2)
        else _("The chart is an estimate for two players, because these rules are not the solved ones."),
    )
    return Chart(_("Bank or roll?"), _("Bank once your turn is worth at least this much."), tables, notes)


def _say_lead(lead: int) -> str:
    if not lead:
        return _("Level")
    return (_("{points} ahead") if lead > 0 else _("{points} behind")).format(points=say_number(abs(lead)))
