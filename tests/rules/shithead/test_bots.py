from random import Random

import pytest

from games.engine import arena
from games.rules.shithead.bots import hard
from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action
from tests.rules.shithead.test_playouts import own_view, random_position


def choice(table, level):
    return GAME.bot(table.view(table.turn), level, Random(1))


def wins(challenger, opponent, matches):
    return sum(arena.challenge(GAME, GAME.read_rules(2), 2, challenger, opponent, matches=matches, seed=1))


def test_the_medium_bot_lays_its_best_cards_face_up():
    table = Position.dealt("2C 4C AC | 5C TC KC | 3D 4D 5D", "4H 6H AH | JH QH KH | 3S 4S 5S", swap=True)
    assert choice(table, "medium") == action("swap 2C TC AC")


@pytest.mark.parametrize(
    ("table", "move"),
    [
        (Position("4C 4D AC", "6D", stock="3C"), "4C 4D"),
        (Position("4C AC AD", "6D", pile="9C", stock="3C"), "AC"),
        (Position("4C QC AC", "| 9D JD | 3D"), "QC"),
        (Position("KC KH 3C", "6D", pile="9C", preset="school"), "KC"),
        (Position("3C 4C 5C", "6D", pile="9C", stock="6C", force=True), "force"),
    ],
)
def test_the_medium_bot_has_good_habits(table, move):
    assert choice(table, "medium") == action(move)


def test_the_hard_bot_finds_a_win_that_habit_misses():
    # Every other card is burnt, so the 9 is no secret. The 4 lets it out; the king gets the lead back.
    table = Position("4C KC", "9D")
    assert (choice(table, "medium"), choice(table, "hard")) == (action("4C"), action("KC"))


def test_every_bot_picks_a_listed_action_under_random_rules():
    rng = Random(2)
    for _ in range(40):
        view = own_view(random_position(rng))
        picks = [GAME.bot(view, "easy", rng), GAME.bot(view, "medium", rng), hard.choose(view, rng, 2000)]
        assert set(picks) <= set(GAME.legal(view))


def test_the_medium_bot_beats_the_easy_one():
    assert wins(arena.named_player(GAME, "medium"), arena.named_player(GAME, "easy"), 100) > 56


def test_a_small_search_beats_the_default_action():
    assert wins(lambda view, rng: hard.choose(view, rng, 2500), arena.named_player(GAME, "default"), 14) >= 9
