"""Mia's coach, which turns the hard bot's evaluation into hints and analysis."""

from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random

import numpy as np

from games.engine.chance import FixedDice
from games.engine.coach import Advice, Coach, Method
from games.engine.language import about, gettext as _, say_chance
from games.rules.mia import faults
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.decide import decide
from games.rules.mia.duel.evaluation import is_solved
from games.rules.mia.evaluation import SOUND_WITHIN
from games.rules.mia.evolve import evolve
from games.rules.mia.habits import HABITS, habit_of
from games.rules.mia.ladder import falls_short, ladder, rank, spoken, value_of, ways
from games.rules.mia.legal import claimable, legal
from games.rules.mia.model import State
from games.rules.mia.options import Rules
from games.rules.mia.strong import evaluate
from games.rules.mia.view import View, view_of


class MiaCoach(Coach[Rules, State, AnyAction, View]):
    measures_luck = True
    habits = HABITS

    habit_of = staticmethod(habit_of)
    figures_for_reason = staticmethod(faults.figures_for)
    find_reason = staticmethod(faults.find_reason)

    def method(self, rules: Rules, seats: int) -> Method:
        if is_solved(rules, seats):
            note = _(
                "Chances come from a near-perfect strategy for this game. They assume that both players "
                "follow it from here on, and that a claim is a bluff as often as it would be from "
                "such a player."
            )
        else:
            note = _(
                "Chances are estimates. They assume strong play for the rest of the round, in a slightly "
                "simpler game, and that later rounds are equally likely to cost anyone a life."
            )
        return Method(exact=False, note=note)

    def advise(self, view: View, rng: Random, played: AnyAction | None = None) -> Sequence[Advice[AnyAction]]:
        evaluation = evaluate(view)
        wins, mix = {action: round(evaluation.win(action), 6) for action in legal(view)}, evaluation.mix()
        # Among actions that are worth the same, the one that a strong player picks most often comes first.
        ranked = sorted(wins, key=lambda action: (-wins[action], -mix.get(action, 0)))
        return [Advice(action, wins[action]) for action in ranked]

    def win_chances(self, state: State, rng: Random) -> Sequence[float]:
        evaluation = evaluate(view_of(state, state.turn))
        dice = rank(state.rules, value_of(state.cup.dice)) if state.cup else 0
        chances = [0.0] * len(state.lives)
        for action, weight in evaluation.mix().items():
            for seat, chance in enumerate(evaluation.chances_after(action)[dice].tolist()):
                chances[seat] += weight * max(chance, 0)
        total = sum(chances)
        return [chance / total for chance in chances]

    def expected_chances(
        self, state: State, seat: int, action: AnyAction, rng: Random
    ) -> Sequence[float] | None:
        if not isinstance(action, Roll):
            return None
        rolls = [FixedDice(divmod(value, 10)) for value in ladder(state.rules)]
        after = [reduce(evolve, decide(state, seat, action, dice), state) for dice in rolls]
        chances: list[float] = np.average(
            [self.win_chances(each, rng) for each in after], 0, ways(state.rules)
        ).tolist()
        return chances

    def situation(self, view: View) -> str | None:
        if view.must_announce and view.dice:
            return _("rolled {dice}").format(dice=spoken(value_of(view.dice)))
        return _("facing a claim of {claim}").format(claim=spoken(view.claim.value)) if view.claim else None

    def phrase(self, view: View, action: AnyAction) -> str:
        match action:
            case Announce(value):
                phrase = _("claiming {claim}") if view.must_announce else _("raising to {claim}")
                return phrase.format(claim=spoken(value))
            case Roll():
                return _("rolling again") if view.must_announce else _("rolling")
            case Call():
                return (
                    _("calling {claim}").format(claim=spoken(view.claim.value))
                    if view.claim
                    else _("calling")
                )
            case Pass():
                return _("passing the cup on")
            case Concede():
                return _("giving in")

    def figures_for_remark(self, state: State, seat: int, action: AnyAction) -> Mapping[str, float]:
        caller = view_of(state, seat)
        if not isinstance(action, Call) or caller.claim is None or caller.dice:
            return {}
        # If the call was a fault, its reason gives these odds.
        evaluation = evaluate(caller)
        is_sound = max(evaluation.sound().values()) - evaluation.win(action) <= SOUND_WITHIN
        return {"lie": faults.chance_of_a_lie(evaluation)} if is_sound else {}

    def remark_to(
        self, state: State, seat: int, action: AnyAction, you: int | None, figures: Mapping[str, float]
    ) -> str | None:
        if state.cup is None:
            return None
        if isinstance(action, Announce):
            return _remark_on_claim(state, seat, action.value, you)
        if state.must_announce:
            lines = _("{player} gave up a roll of {dice}."), _("You gave up a roll of {dice}.")
            return about(seat, you, *lines, dice=spoken(value_of(state.cup.dice)))
        assert state.claim
        dice, lie = (
            spoken(value_of(state.cup.dice)),
            falls_short(state.rules, state.cup.dice, state.claim.value),
        )
        if isinstance(action, Call):
            verdict = (
                _("It was a lie: the dice were {dice}.") if lie else _("It was good: the dice were {dice}.")
            )
            return f"{_odds_of_call(view_of(state, seat), you, figures)} {verdict.format(dice=dice)}".strip()
        if not lie:
            return None
        if isinstance(action, Pass):
            lines = (
                _("{player} took over a false claim of {claim}: the dice were {dice}."),
                _("You took over a false claim of {claim}: the dice were {dice}."),
            )
        else:
            lines = (
                _("{player} let a false claim of {claim} go: the dice were {dice}."),
                _("You let a false claim of {claim} go: the dice were {dice}."),
            )
        return about(seat, you, *lines, claim=spoken(state.claim.value), dice=dice)


def _remark_on_claim(state: State, seat: int, value: int, you: int | None) -> str | None:
    assert state.cup
    blind, lie = not state.dice_known_to(seat), falls_short(state.rules, state.cup.dice, value)
    if blind and lie:
        lines = (
            _("{player} claimed {claim} blind, and it was false: the dice were {dice}."),
            _("You claimed {claim} blind, and it was false: the dice were {dice}."),
        )
    elif blind:
        lines = (
            _("{player} claimed {claim} blind, and it was good: the dice were {dice}."),
            _("You claimed {claim} blind, and it was good: the dice were {dice}."),
        )
    elif lie:
        lines = (
            _("A bluff: {player} claimed {claim} on a roll of {dice}."),
            _("A bluff: you claimed {claim} on a roll of {dice}."),
        )
    elif value != value_of(state.cup.dice):
        lines = (
            _("{player} held back, claiming {claim} on a roll of {dice}."),
            _("You held back, claiming {claim} on a roll of {dice}."),
        )
    else:
        return None
    return about(seat, you, *lines, claim=spoken(value), dice=spoken(value_of(state.cup.dice)))


def _odds_of_call(caller: View, you: int | None, figures: Mapping[str, float]) -> str:
    assert caller.claim
    assert caller.seat is not None
    if caller.dice:
        return about(caller.seat, you, _("{player} had seen the dice."), _("You had seen the dice."))
    if "lie" not in figures:
        return ""
    odds = {"claim": spoken(caller.claim.value), "lie": say_chance(figures["lie"])}
    if not claimable(caller):
        return _("The coach puts the chance that {claim} was a lie at {lie}.").format(**odds)
    line = _("The coach puts the chance that {claim} was a lie at {lie}, while {target}.")
    return line.format(**odds, target=faults.to_roll(caller).in_words())
