import pytest

from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action, cards

FIRST = "5C 2C 9C | JC QC KC | 3D 4D 5D"
SECOND = "4H 6H AH | JH QH KH | 3S 4S 5S"


def test_each_seat_gets_blind_cards_then_face_up_cards_then_a_hand():
    table = Position.dealt(FIRST, SECOND, stock="8C 8D", opening="any")
    assert GAME.deck_in(table.events[0])[:10] == cards("3D 4D 5D JC QC KC 5C 2C 9C 3S")
    assert table.state.players[0].blind == cards("3D 4D 5D")
    assert (table.hand(0), table.state.stock[:2], table.turn) == ("2C 5C 9C", cards("8C 8D"), 0)


def test_a_turned_up_ten_burns_nothing_and_must_be_matched_or_beaten():
    table = Position.dealt(FIRST, SECOND, stock="TD")
    assert (table.pile, table.legal) == ("TD", [action("2C")])


def test_a_turned_up_lower_card_asks_for_lower():
    table = Position.dealt(FIRST, SECOND, stock="7D", powers={"7": "lower"})
    assert table.legal == [action("2C"), action("5C")]


@pytest.mark.parametrize("power", ["reverse", "wild_reverse", "skip", "miss"])
def test_a_turned_up_card_has_no_other_effect(power):
    table = Position.dealt(FIRST, SECOND, "6C 6D 6S | 7C 7D 7H | 9D 9H 9S", stock="8D", powers={"8": power})
    assert (table.turn, table.state.direction, table.owed, table.threat) == (0, 1, [0, 0, 0], None)


def test_a_turned_up_card_counts_toward_four_in_a_row():
    table = Position.dealt("8C 8H 8S | JC QC KC | 3D 4D 5D", SECOND, stock="8D", four_of_a_kind="in_a_row")
    assert table.play("8C 8H 8S").pile == ""


def test_the_lowest_opening_leaves_aside_any_time_cards():
    table = Position.dealt(FIRST, SECOND, opening="lowest")
    assert table.legal == [action("5C")]
    assert "lowest ordinary rank, the 5" in table.refusal("2C")
    assert action("AH") in table.play("5C").legal


def test_a_hand_of_only_any_time_cards_may_open_with_any():
    table = Position.dealt("2C 7C TC | JC QC KC | 3D 4D 5D", SECOND, opening="lowest")
    assert table.legal == [action("2C"), action("7C"), action("TC")]


@pytest.mark.parametrize(
    ("first", "second", "starter"),
    [
        ("5C 2C 9C", "4H 6H AH", 1),
        ("4S 8C 9C", "4H 6H AH", 0),
        ("2C 2D TC", "AH AS AD", 1),
        ("TC TD TH", "2H 2S 7H", 0),
    ],
)
def test_the_holder_of_the_lowest_card_starts_and_ties_go_to_the_lowest_seat(first, second, starter):
    seats = f"{first} | JC QC KC | 3D 4D 5D", f"{second} | JH QH KH | 3S 6S 5S"
    assert Position.dealt(*seats, opening="lowest_holder").turn == starter


def test_everyone_swaps_at_once_and_the_opening_follows_the_new_hands():
    table = Position.dealt(FIRST, SECOND, preset="hostel")
    assert table.state.to_act == (0, 1)
    assert "First choose" in table.refusal("5C")
    table.play("swap AH 4H KH", seat=1)
    assert (table.state.to_act, table.hand(1)) == ((0,), "4H 6H AH")
    table.play("swap 2C KC QC")
    assert (table.hand(0), table.hand(1), table.turn) == ("5C 9C JC", "6H JH QH", 0)
    assert "cannot be swapped now" in table.refusal("swap 5C 9C JC")


@pytest.mark.parametrize(
    ("choice", "reason"),
    [("swap 5C 9C", "exactly 3"), ("swap 5C 5C 9C", "another 5♣"), ("swap 5C 9C 3D", "do not have 3♦")],
)
def test_a_swap_is_of_three_cards_from_the_hand_and_the_face_up_cards(choice, reason):
    assert reason in Position.dealt(FIRST, SECOND, swap=True).refusal(choice)


def test_the_default_swap_keeps_the_cards_as_dealt():
    assert Position.dealt(FIRST, SECOND, swap=True).default == action("swap JC QC KC")
