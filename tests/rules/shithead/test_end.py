import pytest

from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position


def test_whoever_goes_out_on_a_ten_is_first_and_the_next_player_leads():
    table = Position("TC", "4D 5D", "6H", pile="9C").play("TC")
    assert (table.places[0], table.turn, table.pile) == (1, 1, "")


def test_play_goes_on_until_one_player_is_left():
    table = Position("3C 9C", "4D", "6H").play("3C", "4D", "6H")
    assert (table.state.to_act, table.places, GAME.ending(table.state)) == ((), [3, 1, 2], "one_left")


def test_a_last_blind_card_that_does_not_fit_is_no_way_out():
    assert Position("| | 3C", "4D", pile="9C").play("flip 0").state.out == ()


def test_the_hundredth_idle_action_is_a_stalemate_placed_by_cards_left():
    table = Position("3C 9C", "4D | 5D | 6D 8D", "", "4H 5H | | 6H", "AS | 5S", idle=98).play("3C")
    assert table.view(None).stalemate_in == 1
    table.play("4D")
    assert (GAME.ending(table.state), table.places) == ("stalemate", [2, 4, 1, 4, 3])


@pytest.mark.parametrize(
    ("seat", "stock", "move"),
    [
        ("JC 4C 5C", "6C", "JC"),
        ("3C 4C 5C", "6C", "force"),
        ("| JC 4C", "", "JC"),
        ("| | 3C 4C", "", "flip 0"),
        ("TC 4C", "", "TC"),
        ("JC", "", "JC"),
    ],
)
def test_progress_restarts_the_count(seat, stock, move):
    table = Position(seat, "4D", "4H", pile="9C", stock=stock, idle=99, force=True).play(move)
    assert table.view(None).stalemate_in == 100


@pytest.mark.parametrize(("stock", "left"), [("6C", 100), ("", 98)])
def test_an_attack_is_progress_only_when_paid_from_the_stock(stock, left):
    table = Position("KC 3C 4C 5C", "4D", stock=stock, attack="kings").play("KC", "accept")
    assert table.view(None).stalemate_in == left


def test_the_tally_counts_pickups_burns_flips_and_the_loser():
    table = Position("| | TC 9C AC", "3D 4D", pile="5C").play("flip 0", "flip 1", "pickup", "flip 2")
    winner, loser = GAME.tally(table.state.rules, table.events, tuple(table.places))
    assert (winner["burns"], winner["blind_flips"], winner["blind_fits"], winner["losses"]) == (1, 3, 3, 0)
    assert (loser["pickups"], loser["biggest_pickup"], loser["losses"]) == (1, 1, 1)
