"""The bots are legal everywhere, and each is stronger than the last."""

from itertools import cycle, pairwise, product
from random import Random

import pytest

from games.engine import arena
from games.engine.contract import LEVELS
from games.engine.grading import assess
from games.rules.mia.actions import Announce, Call, Concede, Pass, Roll
from games.rules.mia.game import GAME
from games.rules.mia.ladder import value_of
from games.rules.mia.model import Exchange
from games.rules.mia.ring.survival import survival
from games.rules.mia.strong import evaluate
from tests.rules.mia.notation import play


def at_random(view, rng):
    """Low claims and few calls make for long rounds, full of passes and raises."""
    actions = GAME.legal(view)
    return rng.choices(actions, [0.2 if action == Call() else 0.7**i for i, action in enumerate(actions)])[0]


ROUNDS = list(product(("match", "beat"), (True, False), (True, False), (True, False)))


@pytest.mark.parametrize(("round_", "seats"), list(zip(ROUNDS, cycle((4, 2, 3, 2)), strict=False)))
@pytest.mark.long
def test_every_level_plays_legally_in_positions_that_it_would_never_reach(round_, seats):
    options = dict(zip(("claims", "look", "passing", "concede"), round_, strict=True))
    rules = GAME.read_rules(seats, "classic", {**options, "lives": 2, "doubles": "descending"})
    for seed in range(3):
        for move in arena.play(GAME, rules, [at_random] * seats, arena.seed_from(str(seed))):
            for seat, level in product(move.match_state.to_act, LEVELS):
                view = GAME.view(move.match_state.state, seat)
                assert GAME.bot(view, level, Random(move.step.seq)) in GAME.legal(view)


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("medium", "easy"), pytest.param("hard", "medium", marks=pytest.mark.long)]
)
def test_each_level_beats_the_one_below(stronger, weaker):
    players = arena.named_player(GAME, stronger), arena.named_player(GAME, weaker)
    wins = sum(arena.challenge(GAME, GAME.read_rules(2), 2, *players, matches=100, seed=1))
    assert arena.confidence_interval(wins, 100)[0] > 0.5


def choices(match, level="hard"):
    return {GAME.bot(match.view(), level, Random(seed)) for seed in range(60)}


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("way_round", ["pass", "pass, pass"])
def test_a_bot_calls_its_own_lie_when_it_is_passed_back(level, way_round):
    lives = "6 " * (1 + way_round.count("pass"))
    assert choices(play(f"roll 31, say 64, {way_round}", lives), level) == {Call()}


def test_hard_raises_on_good_dice_when_they_are_passed_back():
    assert choices(play("roll 66, say 11, pass")) <= set(map(Announce, (22, 33, 44, 55, 66)))


def test_hard_mixes_calling_rolling_and_passing_against_a_high_opening_claim():
    assert choices(play("roll 31, say 65")) == {Call(), Roll(), Pass()}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_never_gives_up_its_last_life(level):
    assert Concede() not in choices(play("roll 21, say 21", "3 1 3", "maexchen"), level)


def test_the_chance_of_surviving_agrees_with_losing_lives_by_lot():
    assert survival((2, 1)) == pytest.approx([3 / 4, 1 / 4], abs=1e-3)
    assert survival((2, 0, 1, 1)) == pytest.approx([11 / 18, 0, 7 / 36, 7 / 36], abs=1e-3)
    assert survival((0, 1, 0)) == pytest.approx([0, 1, 0])


def fixed_strategy(calls_from, passes=False):
    """Honest where it can be. It calls claims from that value up, or passes whatever it may."""

    def choose(view, rng):
        allowed = GAME.legal(view)
        if view.must_announce:
            truth = Announce(value_of(view.dice))
            return truth if truth in allowed else allowed[0]
        if passes and Pass() in allowed:
            return Pass()
        doubts = view.claim and view.ladder.index(view.claim.value) >= view.ladder.index(calls_from)
        return Call() if doubts or Roll() not in allowed else Roll()

    return choose


def balanced(view, rng):
    """The solved strategy, which never adapts."""
    mix = evaluate(view).mix()
    return rng.choices(list(mix), list(mix.values()))[0]


def bluffer(from_round):
    """It plays the solved strategy until that round. Then it claims at least 65, and calls its own lies."""

    def choose(view, rng):
        if view.round < from_round or not view.must_announce:
            return balanced(view, rng)
        least = max(view.ladder.index(value) for value in (65, value_of(view.dice)))
        return next(each for each in GAME.legal(view) if view.ladder.index(each.value) >= least)

    return choose


@pytest.mark.parametrize(
    ("calls_from", "passes"), [(31, False), (61, False), (65, False), (21, False), (65, True)]
)
@pytest.mark.long
def test_hard_punishes_every_fixed_strategy(calls_from, passes):
    players = arena.named_player(GAME, "hard"), fixed_strategy(calls_from, passes)
    wins = sum(arena.challenge(GAME, GAME.read_rules(2), 2, *players, matches=150, seed=calls_from))
    assert wins / 150 > 0.58


def how_often(action, match):
    return sum(GAME.bot(match.view(), "hard", Random(seed)) == action for seed in range(60)) / 60


def test_hard_calls_a_player_whose_cups_hid_lies_and_believes_one_whose_cups_did_not():
    def after_cups(dice):
        rounds = f"roll {dice}, say 65, call, " * 4 + "roll 31, say 65"
        return play(rounds, next_round="loser" if dice == 31 else "winner")

    liar, honest = after_cups(31), after_cups(65)
    assert [each.rolled for each in liar.view().exchanges] == [31] * 4
    assert how_often(Call(), liar) > 0.6 > 0.2 > how_often(Call(), honest)


def test_an_exchange_shows_no_dice_that_stayed_under_the_cup():
    match = play("roll 31, say 54, roll 66, say 61, pass, call")
    assert match.view(None).exchanges == (
        Exchange(roller=0, lowest=None, claim=54, rival=1, answer="roll", rolled=None),
        Exchange(roller=1, lowest=54, claim=61, rival=0, answer="pass", rolled=66),
    )


def test_hard_never_makes_a_fault_to_punish_a_habit():
    players = [arena.named_player(GAME, "hard"), fixed_strategy(65)]
    moves = list(arena.play(GAME, GAME.read_rules(2), players, arena.seed_from("sound")))
    graded = [
        assess(GAME.coach(), GAME.view(before.match_state.state, 0), move.step.action, Random(0))
        for before, move in pairwise(moves)
        if move.step.seat == 0
    ]
    assert {each.is_fault for each in graded if each} == {False}
