"""Hints and analysis: the hard bot's judgement, in figures and words."""

from collections.abc import Sequence
from random import Random

from games.engine.coach import Advice, Coach, Method
from games.rules.mia.actions import Announce, Call, Concede, MiaAction, Pass, Roll
from games.rules.mia.bots.hard import outlook_for
from games.rules.mia.duel.outlook import DuelOutlook, is_solved
from games.rules.mia.ladder import chance_of_reaching, falls_short, rank, spoken, value_of
from games.rules.mia.legal import claimable, legal
from games.rules.mia.model import State
from games.rules.mia.options import Rules
from games.rules.mia.view import View, view

# How far the figures may be out: in the solved game, and as a share of the chance itself elsewhere.
_SOLVED_MARGIN = 0.005
_ESTIMATED_MARGIN = 0.04
# In a bluffing game several actions are often right. One with this share of the mix is no mistake.
_IN_THE_MIX = 0.02

_SOLVED = Method(
    exact=False,
    note="Chances come from a near-perfect strategy for this game, and assume that both players follow it "
    "from here on. Where it mixes several moves, none of them counts as a mistake.",
)
_ESTIMATED = Method(
    exact=False,
    note="Chances are estimates. They assume strong play for the rest of the round, "
    "in a slightly simpler game, "
    "and that later rounds are equally likely to cost anyone a life.",
)


class MiaCoach(Coach[Rules, State, MiaAction, View]):
    def method(self, rules: Rules, seats: int) -> Method:
        return _SOLVED if is_solved(rules, seats) else _ESTIMATED

    def advise(self, view: View, rng: Random, played: MiaAction | None = None) -> Sequence[Advice[MiaAction]]:
        outlook = outlook_for(view)
        wins, mix = {action: outlook.win(action) for action in legal(view)}, outlook.mix()
        best = max(wins.values())
        noise = (
            _SOLVED_MARGIN if isinstance(outlook, DuelOutlook) else _ESTIMATED_MARGIN * min(best, 1 - best)
        )
        sound = {action for action, weight in mix.items() if weight >= _IN_THE_MIX * sum(mix.values())}
        # Among equals, the usual move comes first.
        ranked = sorted(wins, key=lambda action: (-round(wins[action], 6), -mix.get(action, 0)))
        return [
            Advice(action, round(wins[action], 6), noise + (best - wins[action] if action in sound else 0))
            for action in ranked
        ]

    def win_chances(self, state: State, rng: Random) -> Sequence[float]:
        outlook = outlook_for(view(state, state.turn))
        dice = rank(state.rules, value_of(state.cup.dice)) if state.cup else 0
        chances = [0.0] * len(state.lives)
        for action, weight in outlook.mix().items():
            for seat, chance in enumerate(outlook.chances_after(action)[dice].tolist()):
                chances[seat] += weight * max(chance, 0)
        total = sum(chances)
        return [chance / total for chance in chances]

    def phrase(self, view: View, action: MiaAction) -> str:
        match action:
            case Announce(value):
                return f"claiming {spoken(value)}" if view.must_announce else f"raising to {spoken(value)}"
            case Roll():
                return "rolling"
            case Call():
                return f"calling {spoken(view.claim.value)}" if view.claim else "calling"
            case Pass():
                return "passing the cup on"
            case Concede():
                return "giving in"

    def remark(self, state: State, seat: int, action: MiaAction) -> str | None:
        if state.cup is None:
            return None
        who, dice = f"{{{seat}}}", spoken(value_of(state.cup.dice))
        if isinstance(action, Announce):
            return _remark_on_claim(state, seat, action.value)
        assert state.claim
        claim, lie = spoken(state.claim.value), falls_short(state.rules, state.cup.dice, state.claim.value)
        if isinstance(action, Call):
            verdict = f"It was {'a lie' if lie else 'good'}: the dice were {dice}."
            return f"{_odds_of_call(view(state, seat))} {verdict}"
        if not lie:
            return None
        if isinstance(action, Pass):
            return f"{who} took over a false claim of {claim}: the dice were {dice}."
        return f"{who} let a false claim of {claim} go: the dice were {dice}."


def _remark_on_claim(state: State, seat: int, value: int) -> str | None:
    assert state.cup
    who, claim, dice = f"{{{seat}}}", spoken(value), spoken(value_of(state.cup.dice))
    lie = falls_short(state.rules, state.cup.dice, value)
    if not state.dice_known_to(seat):
        return f"{who} claimed {claim} blind, and it was {'false' if lie else 'good'}: the dice were {dice}."
    if lie:
        return f"A bluff: {who} claimed {claim} on a roll of {dice}."
    return None if claim == dice else f"{who} held back, claiming {claim} on a roll of {dice}."


def _odds_of_call(caller: View) -> str:
    assert caller.claim
    if caller.dice:
        return f"{{{caller.turn}}} had seen the dice."
    lie = outlook_for(caller).belief[: rank(caller.rules, caller.claim.value)].sum()
    odds = f"From a strong player, that claim of {spoken(caller.claim.value)} is a lie {lie:.0%} of the time"
    values = claimable(caller)
    if not values:
        return f"{odds}."
    rolling = chance_of_reaching(rank(caller.rules, values[0]))
    return f"{odds}; {rolling:.0%} of new rolls reach {spoken(values[0])}."
