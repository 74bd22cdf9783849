from random import Random

import pytest

from games.engine import arena
from games.engine.contract import LEVELS
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.game import GAME
from tests.rules.tenthousand.notation import Match, rules
from tests.rules.tenthousand.test_scoring import SETS


def choices(match, level):
    return {GAME.bot(match.view, level, Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_banks_a_losing_score_in_the_last_round(level):
    match = Match([9900, 5000]).play("123346 1$ 111234 111>152")
    assert {action.then for action in choices(match, level)} == {"roll"}


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_banks_a_win(level):
    for match in (
        Match([9900, 9950]).play("123346 1$ 123346"),
        Match([9900, 0], last_round=False).play("123346"),
    ):
        assert choices(match, level) == {Keep((1,), "bank")}


def test_the_medium_bot_counts_the_dice_that_are_left():
    assert choices(Match().play("123346 1>11234"), "medium") == {Keep((1, 1), "roll")}
    assert choices(Match().play("222134"), "medium") == {Keep((1, 2, 2, 2), "bank")}


def test_the_hard_bot_leaves_a_five_to_have_more_dice():
    assert choices(Match().play("152336"), "hard") == {Keep((1,), "roll")}


def test_the_hard_bot_risks_more_when_it_is_behind():
    ahead, behind = (choices(Match(scores).play("555234"), "hard") for scores in ([7000, 2000], [2000, 9000]))
    assert (ahead, behind) == ({Keep((5, 5, 5), "bank")}, {Keep((5, 5, 5), "roll")})


@pytest.mark.parametrize("seats", range(2, 9))
def test_bots_finish_a_match_legally_under_any_mix_of_options(seats):
    rng = Random(seats)
    table_rules = rules(
        target=2000,
        minimum=("none", "opening", "every_turn")[seats % 3],
        four_twos=rng.random() < 0.5,
        last_round=rng.random() < 0.7,
        **{name: rng.choice([0, 50, 1500, 10_000]) for name in SETS},
    )
    players = [arena.named_player(GAME, LEVELS[-1 - seat % 3]) for seat in range(seats)]
    *_, last = arena.play(GAME, table_rules, players, arena.seed_from(str(seats)))
    assert last.match_state.end.reason in ("target", "last_round")
