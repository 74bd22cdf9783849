"""Checks each kind of reason in 10,000, by having the referee play the action on every roll."""

from functools import cache
from itertools import combinations_with_replacement, permutations

import pytest

from games.engine import referee
from games.rules.tenthousand import decide, events as ev
from games.rules.tenthousand.actions import Roll, TakeOver
from games.rules.tenthousand.game import GAME
from games.rules.tenthousand.model import Offer


class Throw:
    """Dice that fall as told, or else as ones and fives, and remember how many were thrown."""

    def __init__(self, faces=(1, 5, 1, 5, 5, 1)):
        self.faces, self.thrown = faces, 0

    def roll(self, dice):
        self.thrown = dice
        return tuple(self.faces[:dice])


@cache
def bust(rules, dice):
    """Take over an offer of that many dice, in every way that they can fall."""
    start = GAME.initial(rules, 2)
    state = type(start)(
        rules, (500, 500), (1, 2), (0, 0), turn=0, busts=start.busts, offer=Offer(500, dice, ())
    )
    return (
        sum(
            len(set(permutations(roll)))
            for roll in combinations_with_replacement(range(1, 7), dice)
            if any(isinstance(event, ev.Busted) for event in GAME.decide(state, 0, TakeOver(), Throw(roll)))
        )
        / 6**dice
    )


class Outcome:
    def __init__(self, fault, action):
        throw = Throw()
        move = referee.act(fault.match, fault.seat, action, throw)
        self.action, self.after, self.dice = action, move.match_state, throw.thrown
        self.banked = next((event for event in move.step.events if isinstance(event, ev.Banked)), None)
        gained = (event.points for event in move.step.events if isinstance(event, ev.Kept | ev.TookOver))
        self.points = fault.match.state.turn_points + sum(gained)


class Checks:
    def __init__(self, fault):
        self.fault, self.seat, self.rules = fault, fault.seat, fault.match.rules
        self.own, self.best = Outcome(fault, fault.played), Outcome(fault, fault.better)

    def others(self, outcome):
        return [score for seat, score in enumerate(outcome.after.state.scores) if seat != self.seat]

    def still_to_roll(self, match):
        """Everyone goes bust until the match ends."""
        seats, state = set(), match.state
        while state.turn is not None:
            assert state.turn not in seats
            seats.add(state.turn)
            state = GAME.evolve(state, decide.bust(state, state.turn, 0))
        return seats

    def would_have_won(self, claim):
        assert self.best.after.end.places[self.seat] == 1
        assert claim.points == self.best.banked.points

    def fell_short(self, claim):
        score = self.fault.match.state.scores[self.seat]
        assert self.seat not in self.still_to_roll(self.own.after)
        assert claim.points == self.own.banked.points < claim.needed
        assert score + claim.needed - 50 == max(self.others(self.own))

    def thin_lead(self, claim):
        seats, scores = self.still_to_roll(self.own.after), self.own.after.state.scores
        assert self.seat not in seats
        assert claim.points == self.own.banked.points
        assert 0 < claim.lead == scores[self.seat] - max(scores[seat] for seat in seats)

    def missed_points(self, claim):
        assert claim.kept == self.best.action.dice != self.own.action.dice
        assert claim.points == self.best.points > self.own.points == claim.instead_of

    def risked_too_much(self, claim):
        assert (claim.points, claim.dice) == (self.best.banked.points, self.own.dice)
        assert 0 < claim.bust == pytest.approx(bust(self.rules, claim.dice))

    def banked_too_soon(self, claim):
        assert (claim.points, claim.dice) == (self.own.banked.points, self.best.dice)
        assert claim.scores == pytest.approx(1 - bust(self.rules, claim.dice))
        assert claim.behind in (None, max(self.others(self.own)) - self.own.banked.score)

    def free_roll(self, claim):
        assert (bool(self.own.banked), claim.dice, bust(self.rules, claim.dice)) == (True, self.best.dice, 0)

    def more_dice(self, claim):
        assert (claim.kept, claim.dice) == (self.best.action.dice, self.best.dice)
        assert claim.dice > self.own.dice
        assert (claim.bust, claim.instead_of) == pytest.approx(
            [bust(self.rules, each.dice) for each in (self.best, self.own)]
        )
        assert claim.bust < claim.instead_of

    def left_an_offer(self, claim):
        offer = self.own.after.state.offer
        assert (claim.points, claim.dice) == (offer.points, offer.dice)
        assert claim.scores == pytest.approx(1 - bust(self.rules, claim.dice))

    def good_offer(self, claim):
        assert (self.best.action, claim.points, claim.dice) == (TakeOver(), self.best.points, self.best.dice)
        assert claim.scores == pytest.approx(1 - bust(self.rules, claim.dice))

    def poor_offer(self, claim):
        assert (self.best.action, claim.points, claim.dice) == (Roll(), self.own.points, self.own.dice)
        assert (claim.bust, claim.afresh) == pytest.approx(
            [bust(self.rules, each.dice) for each in (self.own, self.best)]
        )
        assert claim.bust > claim.afresh
