import pytest

from games.engine.errors import MalformedAction
from games.rules.shithead.game import GAME
from games.rules.shithead.seen import Flipped
from tests.rules.shithead.position import Position, action


def test_a_card_must_equal_or_beat_the_top_card():
    table = Position("4C 9C KC", "5D", pile="9D")
    assert table.legal == [action("9C"), action("KC")]
    assert table.refusal("4C") == "4♣ does not fit: the pile asks for 9 or higher."


def test_you_draw_up_to_the_hand_size_while_the_stock_lasts():
    assert Position("5C 5D 9C", "6D", stock="3C 4C AC").play("5C 5D").hand(0) == "3C 4C 9C"
    assert Position("5C 5D 9C", "6D", stock="3C").play("5C 5D").hand(0) == "3C 9C"
    assert Position("5C 6C 8C 9C", "6D", stock="3C").play("5C").hand(0) == "6C 8C 9C"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("5C 6C", "one rank"),
        ("5C 5C", "You do not have another 5♣."),
        ("AS", "face-up cards must wait"),
        ("5C 5S", "face-up cards must wait"),
        ("9H", "You do not have 9♥."),
        ("flip 0", "Blind cards must wait"),
        ("pickup", "you must play"),
        ("accept", "no threat"),
        ("force", "not allowed at this table"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(move, reason):
    assert reason in Position("5C 6C | AS 5S | 9H", "6D", pile="3C", stock="4D").refusal(move)


def test_two_equal_cards_from_two_packs_may_be_played_together():
    assert Position("5C 5C 9C", "6D", packs=2).play("5C 5C").pile == "5C 5C"


def test_cards_are_read_as_people_type_them_and_in_any_order():
    assert GAME.read_action({"type": "play", "cards": ["10s", " th", "10♣"]}) == action("TC TH TS")


@pytest.mark.parametrize("typed", [["1C"], [5], "5C", ["5C"] * 17])
def test_what_is_not_a_short_list_of_cards_is_malformed(typed):
    with pytest.raises(MalformedAction):
        GAME.read_action({"type": "play", "cards": typed})


def test_picking_up_leaves_the_face_up_cards_where_they_are():
    table = Position("| 4C 5C | 9H", "6D", pile="KC").play("pickup")
    assert (table.hand(0), table.state.players[0].face_up, table.pile) == ("KC", ("4C", "5C"), "")


def test_an_any_time_pickup_is_never_of_an_empty_pile_or_blind():
    assert Position("AC", "6D", pile="3C", pickup="any_time").play("pickup").hand(0) == "3C AC"
    assert "no pile" in Position("AC", "6D", pickup="any_time").refusal("pickup")
    assert "flip one" in Position("| | AC", "6D", pile="3C", pickup="any_time").refusal("pickup")


@pytest.mark.parametrize(
    ("after_pickup", "laid_by", "leader"),
    [("previous", 3, 3), ("previous", None, 1), ("previous", 2, 1), ("previous", 0, 1), ("next", 3, 1)],
)
def test_who_leads_after_a_pickup(after_pickup, laid_by, leader):
    table = Position("3C", "4C", "", "5C", pile="AC", laid_by=laid_by, after_pickup=after_pickup)
    assert table.play("pickup").turn == leader


def test_a_blind_card_that_fits_is_played_power_and_all():
    table = Position("| | 4C TC", "6D", pile="AC").play("flip 1")
    assert (table.pile, table.turn, table.legal) == ("", 0, [action("flip 0")])
    assert "no blind card in that slot" in table.refusal("flip 1")
    assert "no blind card in that slot" in table.refusal("flip -2")


def test_a_blind_four_on_a_queen_is_seen_by_all_and_picked_up_with_the_pile():
    table = Position("| | 4C AC", "6D", "KD 5D", pile="QC", laid_by=2).play("flip 0")
    assert Flipped(0, 0, "4C", fits=False) in table.seen_by(None)
    assert (table.hand(0), table.turn) == ("4C QC", 2)
    assert "Blind cards must wait" in table.play("KD").refusal("flip 1")


def test_a_blind_jack_that_does_not_fit_reverses_nothing():
    table = Position("| | JC 3C", "6D", "7D", pile="AC", preset="school").play("flip 0")
    assert (table.hand(0), table.state.direction, table.turn) == ("JC AC", 1, 1)


def test_the_force_works_like_a_blind_card():
    lucky = Position("3C 4C 5C", "6D", pile="KC", stock="AC 9C", force=True).play("force")
    assert (lucky.pile, lucky.hand(0)) == ("KC AC", "3C 4C 5C")
    unlucky = Position("3C 4C 5C", "6D", pile="KC", stock="9C AC", force=True).play("force")
    assert (unlucky.pile, unlucky.hand(0)) == ("", "3C 4C 5C 9C KC")


def test_the_force_may_spare_an_any_time_card_but_no_other():
    assert action("force") in Position("3C 4C TC", "6D", pile="9C", stock="AC", force=True).legal
    assert "ordinary card" in Position("3C 4C JC", "6D", pile="9C", stock="AC", force=True).refusal("force")


def test_the_force_needs_a_pile_and_a_stock():
    assert "empty pile" in Position("2C 7C TC", "6D", stock="AC", force=True).refusal("force")
    assert "stock" in Position("3C", "6D", pile="9C", force=True).refusal("force")


@pytest.mark.parametrize(
    ("seat", "default"),
    [
        ("2C 4C JC JD AC", "JC JD"),
        ("2C 2D 4C TC", "2C 2D"),
        ("4C | AC", "pickup"),
        ("| 4C AC | 3C", "AC"),
        ("| | 3C AC", "flip 0"),
    ],
)
def test_the_default_is_all_of_the_lowest_rank_with_any_time_cards_last(seat, default):
    assert Position(seat, "6D", pile="9C").default == action(default)
