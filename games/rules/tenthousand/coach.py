"""The coach of 10,000, which ranks actions by their chance of winning. The hard bot uses its ranking too."""

from collections.abc import Sequence
from functools import reduce
from random import Random

import numpy as np

from games.engine.chance import FixedDice
from games.engine.coach import Advice, Coach, Method
from games.engine.language import gettext as _, gettext_noop as N_, say_number
from games.engine.places import share_of_win
from games.rules.tenthousand.actions import AnyAction, Keep, TakeOver
from games.rules.tenthousand.chances.evaluation import TurnEvaluation, is_solved
from games.rules.tenthousand.chances.odds import odds
from games.rules.tenthousand.chances.turn import chance_to_beat
from games.rules.tenthousand.chart import chart, thresholds
from games.rules.tenthousand.decide import decide
from games.rules.tenthousand.dice import say_dice
from games.rules.tenthousand.effects import effect_of
from games.rules.tenthousand.evolve import evolve
from games.rules.tenthousand.faults import find_reason
from games.rules.tenthousand.habits import HABITS, habit_of
from games.rules.tenthousand.legal import legal
from games.rules.tenthousand.model import State
from games.rules.tenthousand.options import STEP, Rules
from games.rules.tenthousand.view import View, view_of

# The key is the number of dice to roll.
_ROLLING_ON = {
    1: N_("keeping {dice} and rolling one die"),
    2: N_("keeping {dice} and rolling two dice"),
    3: N_("keeping {dice} and rolling three dice"),
    4: N_("keeping {dice} and rolling four dice"),
    5: N_("keeping {dice} and rolling five dice"),
    6: N_("keeping {dice} and rolling all six dice"),
}


class TenThousandCoach(Coach[Rules, State, AnyAction, View]):
    measures_luck = True
    has_chart = True
    habits = HABITS

    figures_for_chart = staticmethod(thresholds)
    chart = staticmethod(chart)
    habit_of = staticmethod(habit_of)
    find_reason = staticmethod(find_reason)

    def method(self, rules: Rules, seats: int) -> Method:
        if is_solved(rules, seats):
            return Method(True, _("This game is solved: these are the exact chances if both play perfectly."))
        return Method(
            False,
            _(
                "These are estimates. Each turn is worked out exactly under your rules, and the race that "
                "follows is judged from the solved classic game for two."
            ),
        )

    def advise(self, view: View, rng: Random, played: AnyAction | None = None) -> Sequence[Advice[AnyAction]]:
        return [
            Advice(played if played and self.is_same_choice(view, action, played) else action, win)
            for action, win in rank(view)
        ]

    def win_chances(self, state: State, rng: Random) -> Sequence[float]:
        if state.turn is None:
            return [share_of_win(state.standings(), seat) for seat in range(len(state.scores))]
        return _shared_out(state, rank(view_of(state, state.turn))[0][1])

    def expected_chances(
        self, state: State, seat: int, action: AnyAction, rng: Random
    ) -> Sequence[float] | None:
        view = view_of(state, seat)
        if _is_bank(action):
            return None
        dice, turn, table = effect_of(view, action).dice, _turn_of(view), odds(state.rules)
        # What is left of the throw's worth belongs to the rolls that score.
        scoring, worth = 1.0, _chance(turn, view, action)
        expected = np.zeros(len(state.scores))
        for roll, chances, own in (
            (table.busting[dice - 1], table.bust, turn.going_bust()),
            ((2, 2, 2, 2, 3, 4)[:dice], table.wipe, float(turn.ending_on(np.array([0]))[0])),
            ((1,) * dice, table.outright, 1.0),
        ):
            if chance := chances[dice - 1]:
                after = reduce(evolve, decide(state, seat, action, FixedDice(roll)), state)
                expected += chance * np.array(self.win_chances(after, rng))
                scoring, worth = scoring - chance, worth - chance * own
        total: list[float] = (expected + scoring * np.array(_shared_out(state, worth / scoring))).tolist()
        return total

    def is_same_choice(self, view: View, one: AnyAction, other: AnyAction) -> bool:
        if isinstance(one, Keep) and isinstance(other, Keep):
            return (sorted(one.dice), one.then) == (sorted(other.dice), other.then)
        return one == other

    def situation(self, view: View) -> str | None:
        if not view.roll:
            return None
        line = _("rolled {dice} with {points} in the turn") if view.turn_points else _("rolled {dice}")
        return line.format(dice=say_dice(view.roll), points=say_number(view.turn_points))

    def phrase(self, view: View, action: AnyAction) -> str:
        if view.offer and isinstance(action, TakeOver):
            return _("taking over from {points}").format(points=say_number(view.offer.points))
        if not isinstance(action, Keep):
            return _("starting afresh") if view.offer else _("rolling")
        effect = effect_of(view, action)
        if effect.banking:
            return _("banking {points}").format(points=say_number(effect.points))
        return _(_ROLLING_ON[effect.dice]).format(dice=say_dice(effect.kept))


def rank(view: View) -> list[tuple[AnyAction, float]]:
    """Return each legal action with its chance of first place, best first."""
    turn = _turn_of(view)
    judged = [(action, _chance(turn, view, action)) for action in legal(view)]
    # When every chance is nil, a throw at least keeps the turn alive.
    return sorted(judged, key=lambda pair: (-pair[1], pair[1] == 0 and _is_bank(pair[0])))


def _turn_of(view: View) -> TurnEvaluation:
    assert view.turn is not None
    leads = view.closer is not None and view.leader in (view.turn, None)
    return TurnEvaluation(view.race, view.scores, view.turn, view.busts, leads)


def _shared_out(state: State, own: float) -> list[float]:
    """Return everyone's chances, given the chance of the seat to act."""
    weights = [0 if seat == state.turn else _weight_of(state, seat) for seat in range(len(state.scores))]
    if not any(weights):  # the seat leads and plays last, so only losing points can beat it
        weights = [seat != state.turn and seat not in state.left for seat in range(len(weights))]
    total = sum(weights)
    return [own if seat == state.turn else (1 - own) * weight / total for seat, weight in enumerate(weights)]


def _is_bank(action: AnyAction) -> bool:
    return isinstance(action, Keep) and action.then == "bank"


def _chance(turn: TurnEvaluation, view: View, action: AnyAction) -> float:
    effect = effect_of(view, action)
    return (turn.after_banking if effect.banking else turn.after_throwing)(effect.points, effect.dice)


def _weight_of(state: State, seat: int) -> float:
    """Return a waiting seat's weight in sharing out the chance that the seat to act does not win."""
    assert state.turn is not None
    if seat in state.left:
        return 0.0
    score = state.scores[seat] // STEP
    if state.closer is None:
        return float(TurnEvaluation(state.race, state.scores, seat).ending_on(np.array([score]))[0])
    to_come = state.race.seats_after(state.turn)
    lead = max(state.scores) // STEP
    beats_lead = {
        other: float(chance_to_beat(state.rules, state.scores[other] // STEP, lead)) for other in to_come
    }
    if state.standings()[seat] == 1:
        return float(np.prod([1 - chance for chance in beats_lead.values()]))
    return beats_lead.get(seat, 0.0)
