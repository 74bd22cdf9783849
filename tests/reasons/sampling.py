"""Finds faults under random rules, and checks the coach's reason for each."""

import re
from collections import Counter
from importlib import import_module
from itertools import count, pairwise
from random import Random
from typing import Any, NamedTuple

from games.engine import arena, grading
from games.engine.match_state import MatchState
from tests.conformance.random_rules import random_table

POSITIONS_A_MATCH = 25
FAULTS_A_POSITION = 3


class Fault(NamedTuple):
    match: MatchState
    seat: int
    played: Any
    better: Any
    figures: dict
    was_played: bool  # and not only possible

    @property
    def view(self):
        return self.match.game.view(self.match.state, self.seat)

    @property
    def reason(self):
        return self.match.game.coach().find_reason(self.view, self.played, self.better, self.figures)


def careless(game):
    """The easy or the medium bot, with one move in ten at random."""

    def choose(view, rng):
        if game.out_of_turn(view):
            return game.bot_out_of_turn(view, "easy", rng)
        return (
            rng.choice(game.legal(view))
            if rng.random() < 0.1
            else game.bot(view, rng.choice(["easy", "medium"]), rng)
        )

    return choose


def positions(game, seed, choices=2):
    """Yield the state before a move, and its step, for ever. Its player had at least that many choices."""
    for number in count():
        rng = Random(f"{seed}:{number}")
        _, rules, seats = random_table(game, rng)
        moves = list(arena.play(game, rules, [careless(game)] * seats, rng.randbytes(32)))
        found = [
            (before.match_state, move.step)
            for before, move in pairwise(moves)
            if len(game.legal(game.view(before.match_state.state, move.step.seat))) >= choices
        ]
        yield from rng.sample(found, min(len(found), POSITIONS_A_MATCH))


def faults(game, seed):
    """Yield a few faults of each position: the move that was played, then the cheapest and so subtlest."""
    coach = game.coach()
    for match, step in positions(game, seed):
        view = game.view(match.state, step.seat)
        advice = coach.advise(view, Random(step.seq), step.action)
        in_order = sorted(advice, key=lambda each: each.action != step.action)
        found = ((each.action, grading.assess_against(coach, view, each.action, advice)) for each in in_order)
        faulty = ((action, each) for action, each in found if each and each.is_fault)
        for _, (action, each) in zip(range(FAULTS_A_POSITION), faulty, strict=False):
            yield Fault(match, step.seat, action, each.rival, each.figures, action == step.action)


def check(fault):
    """Raise AssertionError if the fault's reason is false. Return its kind, or None if it has none."""
    reason = fault.reason
    if reason is None:
        return None
    try:
        check_claim(fault, reason)
    except AssertionError as error:
        error.add_note(f"{reason.in_words()}\n{fault.played}, and not {fault.better}, in {fault.view}")
        raise
    return type(reason).__name__


def check_claim(fault, reason):
    """Each game has a `Checks` class, with a method that is named after each kind of reason."""
    checks = import_module(f"tests.reasons.{fault.match.game.key}").Checks(fault)
    getattr(checks, re.sub(r"\B(?=[A-Z])", "_", type(reason).__name__).lower())(reason)


def survey(game, seed, wanted):
    """Check that many faults, and count them by the kind of their reason."""
    return Counter(check(fault) for _, fault in zip(range(wanted), faults(game, seed), strict=False))
