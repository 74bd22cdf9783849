"""Checks each kind of reason in Mia, by putting every roll under the cup and having the referee lift it."""

from functools import cached_property
from itertools import product

import pytest
from msgspec.structs import replace

from games.engine import referee
from games.engine.chance import FixedDice
from games.rules.mia import events as ev
from games.rules.mia.actions import Announce, Call, Concede, Pass, Roll
from games.rules.mia.game import GAME
from games.rules.mia.strong import evaluate

THROWS = list(product(range(1, 7), repeat=2))


def value(dice):
    return int("".join(sorted(map(str, dice), reverse=True)))


def act(match, action, dice=()):
    return referee.act(match, match.to_act[0], action, FixedDice(dice))


class Checks:
    def __init__(self, fault):
        self.match, self.seat, self.view = fault.match, fault.seat, fault.view
        self.played, self.better, self.height = fault.played, fault.better, fault.view.ladder.index

    def lifted(self, action, dice=None):
        """Return the lives that each seat loses if this action is a call, or is called."""
        state = self.match.state
        match = replace(self.match, state=replace(state, cup=replace(state.cup, dice=dice or state.cup.dice)))
        match = act(match, action).match_state
        if match.state.claim:
            match = act(match, Call()).match_state
        return [before - after for before, after in zip(state.lives, match.state.lives, strict=True)]

    def is_true(self, claim):
        return not self.lifted(Announce(claim))[self.seat]

    def survives(self, action):
        """Return the chance, by the coach's belief, that lifting the cup costs this seat nothing."""
        belief = evaluate(self.view).belief
        return sum(
            float(belief[self.height(roll)])
            for roll in self.view.ladder
            if not self.lifted(action, divmod(roll, 10))[self.seat]
        )

    @cached_property
    def lie(self):
        assert self.view.dice is None
        return pytest.approx(self.survives(Call()), abs=1e-4)

    def called(self, claim):
        after = act(self.match, Announce(claim)).match_state
        mix = evaluate(GAME.view(after.state, after.to_act[0])).mix()
        return pytest.approx(mix.get(Call(), 0) / sum(mix.values()))

    def saw(self, rolled):
        assert value(self.view.dice) == rolled

    def both(self, claim):
        assert (Announce(claim.played), Announce(claim.better)) == (self.played, self.better)

    def holds(self, target):
        gaps = [self.height(value(dice)) - self.height(target.claim) for dice in THROWS]
        assert target.chance == pytest.approx(sum(gap > 0 if target.beat else gap >= 0 for gap in gaps) / 36)

    def is_needed(self, target, match=None):
        """Check that the target is what the seat to act must roll, to have a true claim."""
        self.holds(target)
        match = match or self.match
        if not match.state.must_announce:
            if Roll() not in GAME.legal(GAME.view(match.state, match.to_act[0])):
                assert target.chance == 0
                return
            match = act(match, Roll(), (3, 1)).match_state
        allowed = GAME.legal(GAME.view(match.state, match.to_act[0]))
        assert target.chance == pytest.approx(sum(Announce(value(dice)) in allowed for dice in THROWS) / 36)

    def sure_call(self, claim):
        self.saw(claim.rolled)
        assert (self.better, claim.claim) == (Call(), self.view.claim.value)
        assert not self.lifted(Call())[self.seat]

    def doomed_call(self, claim):
        self.saw(claim.rolled)
        assert (self.played, claim.claim) == (Call(), self.view.claim.value)
        assert self.lifted(Call())[self.seat]

    def safe_pass(self, claim):
        self.saw(claim.rolled)
        assert (self.better, claim.claim) == (Pass(), self.view.claim.value)
        assert not self.lifted(Pass())[self.seat]

    def needless_bluff(self, claim):
        self.saw(claim.rolled)
        self.both(claim)
        assert (self.is_true(claim.played), self.is_true(claim.better)) == (False, True)

    def good_enough(self, claim):
        self.saw(claim.rolled)
        assert self.better == Announce(claim.better)
        assert self.is_true(claim.better)

    def bluffed_instead_of_rolling(self, claim):
        self.saw(claim.rolled)
        self.is_needed(claim.target)
        assert (self.played, self.better) == (Announce(claim.played), Roll())
        assert not self.is_true(claim.played)

    def poor_roll(self, claim):
        self.saw(claim.target.claim)
        self.holds(claim.target)
        assert (self.better, claim.target.chance > 0.5) == (Roll(), True)

    def bluff_beats_rolling(self, claim):
        self.is_needed(claim.target)
        assert (self.played, self.better) == (Roll(), Announce(claim.better))
        assert 1 - claim.believed == self.called(claim.better)

    def false_mia_is_uncovered(self, claim):
        self.saw(claim.rolled)
        assert self.played == Announce(21)
        assert act(self.match, self.played).step.events[1] in [
            ev.Uncovered(self.seat, to, self.view.dice, False, cost) for to in range(8) for cost in (1, 2)
        ]

    def true_mia_is_uncovered(self, claim):
        self.saw(21)
        after = act(self.match, self.better).match_state.state.lives
        assert after == tuple(max(0, n - (seat != self.seat)) for seat, n in enumerate(self.view.lives))

    def false_mia_costs_double(self, claim):
        assert (self.played, self.better) == (Announce(21), Announce(claim.better))
        assert [self.lifted(action)[self.seat] for action in (self.played, self.better)] == [2, 1]

    def believable_bluff(self, claim):
        self.both(claim)
        assert (self.is_true(claim.played), self.is_true(claim.better)) == (False, False)
        assert (
            self.called(claim.played)
            == claim.played_called
            > claim.better_called
            == self.called(claim.better)
        )

    def invites_a_call(self, claim):
        self.both(claim)
        assert (self.is_true(claim.played), self.is_true(claim.better)) == (True, True)
        assert (
            self.called(claim.played)
            == claim.played_called
            < claim.better_called
            == self.called(claim.better)
        )

    def asks_more(self, claim):
        for target, action in ((claim.played, self.played), (claim.better, self.better)):
            assert target.claim == action.value
            self.is_needed(target, act(self.match, action).match_state)
        assert claim.better.chance < claim.played.chance

    def leaves_room(self, claim):
        for target, action in ((claim.played, self.played), (claim.better, self.better)):
            assert target.claim == action.value
            self.holds(target)
            after = act(self.match, action).match_state
            assert {Roll(), Pass()} & set(GAME.legal(GAME.view(after.state, after.state.turn)))
        assert claim.better.chance > claim.played.chance

    def likelier_claim(self, claim):
        self.both(claim)
        assert self.view.dice is None
        chances = [self.survives(action) for action in (self.played, self.better)]
        assert [claim.played_true, claim.better_true] == pytest.approx(chances, abs=1e-4)
        assert claim.better_true > claim.played_true

    def blind_raise(self, claim):
        assert (self.view.dice, self.played) == (None, Announce(claim.played))
        assert claim.true == pytest.approx(self.survives(self.played), abs=1e-4)

    def cannot_be_a_lie(self, claim):
        assert (self.played, claim.claim) == (Call(), self.view.claim.value)
        assert all(self.lifted(Call(), dice)[self.seat] for dice in THROWS)

    def risky_call(self, claim):
        assert (self.played, 1 - claim.true) == (Call(), self.lie)

    def roll_beats_call(self, claim):
        self.is_needed(claim.target)
        assert (self.played, self.better, claim.lie) == (Call(), Roll(), self.lie)
        assert claim.target.chance > claim.lie

    def roll_leaves_a_bluff(self, claim):
        self.is_needed(claim.target)
        assert (self.played, self.better, claim.lie) == (Call(), Roll(), self.lie)
        rolled = act(self.match, Roll(), (4, 3)).match_state
        bluff = GAME.default_action(GAME.view(rolled.state, self.seat))
        assert act(rolled, bluff).match_state.state.claim

    def call_beats_roll(self, claim):
        self.is_needed(claim.target)
        assert (self.played, self.better, claim.lie) == (Roll(), Call(), self.lie)
        assert claim.target.chance < claim.lie

    def mia_costs_double(self, claim):
        assert (self.played, self.better, claim.lie) == (Call(), Concede(), self.lie)
        assert [self.lifted(action, (2, 1))[self.seat] for action in (Call(), Concede())] == [2, 1]

    def gave_in_too_soon(self, claim):
        assert (self.played, claim.lie, self.lifted(Concede())[self.seat]) == (Concede(), self.lie, 1)

    def took_the_blame(self, claim):
        assert (self.played, claim.lie) == (Pass(), self.lie)
        assert claim.lie == pytest.approx(1 - self.survives(Pass()), abs=1e-4)

    def easy_roll(self, claim):
        self.is_needed(claim.target)
        assert (self.better, claim.target.chance >= 0.5) == (Roll(), True)

    def hard_roll(self, claim):
        self.is_needed(claim.target)
        assert (self.played, claim.target.chance < 0.5) == (Roll(), True)

    def kept_dice_are_likelier(self, claim):
        self.is_needed(claim.target)
        assert claim.better == (self.view.claim if self.better == Pass() else self.better).value
        assert (self.played, claim.true) == (Roll(), pytest.approx(self.survives(self.better), abs=1e-4))
        assert claim.true > claim.target.chance
