from random import Random

import pytest

from games.engine import referee
from games.engine.chance import SeededChance
from games.engine.contract import LEVELS, Reveal
from games.engine.errors import BadRules
from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action


def test_jokers_join_each_pack_but_do_not_count_toward_the_deal():
    assert len(GAME.cards_in(Position("4C", "5C", packs=2, joker="reset").state)) == 108
    with pytest.raises(BadRules):
        GAME.read_rules(6, overrides={"packs": 1, "joker": "reset", "opening": "any"})
    with pytest.raises(BadRules, match="X"):
        GAME.read_rules(2, overrides={"powers": {"X": "burn"}})


@pytest.mark.parametrize(("power", "fits"), [("reset", True), ("glass", False)])
def test_anything_fits_on_a_joker_that_is_not_see_through(power, fits):
    position = Position("XB 9C", "4C AC", pile="KC", joker=power).play("XB")
    assert (action("4C") in position.legal) == fits


def test_a_reset_again_card_gives_another_go_unless_it_was_the_last():
    powers = {"2": "reset_again"}
    assert Position("2C 4C 9C", "5C", pile="KC", powers=powers).play("2C", "4C").turn == 1
    assert Position("2C", "5C", "6C", pile="KC", powers=powers).play("2C").turn == 1


def test_a_dump_is_passed_on_by_another_and_whoever_accepts_takes_all_but_those_cards():
    position = Position("XB 4C", "XR 2D", "AC", pile="5C 9C", idle=50, joker="dump").play("XB")
    assert position.legal == [action("XR"), action("accept")]
    position.play("XR", "accept")
    assert (position.hand(2), position.pile, position.turn, position.state.idle) == ("5C 9C AC", "", 1, 0)


@pytest.mark.parametrize("allowed", [True, False])
def test_a_burn_card_may_be_kept_off_a_lower_card(allowed):
    position = Position("TC 4C", "5C", pile="7C 3C", preset="hostel", burn_on_lower=allowed)
    assert (action("TC") in position.legal) == allowed


def test_a_face_up_card_goes_with_the_pile_once_the_hand_is_empty():
    position = Position("| 2C 5H 5C 9C", "5D", pile="KC", preset="basic")
    assert "card" in position.refusal("pickup")
    assert position.play("pickup 9C").hand(0) == "9C KC"
    assert Position("| 5H 5C 9C", "5D", pile="KC", preset="basic").default == action("pickup 5C")
    assert Position("4C | 5H", "5D", pile="KC", preset="basic").play("pickup 5H").hand(0) == "4C KC"


def test_the_lowest_face_up_card_starts_and_may_lead_anything():
    seats = "3C 3D 3H | 2C 5C 6C | 7C 7D 7H", "8C 9C AC | 4C KC KD | QC QD QH"
    position = Position.dealt(*seats, preset="basic", swap=False)
    assert (position.turn, position.play("AC").pile) == (1, "AC")


def test_a_seat_that_leaves_sets_its_cards_aside_unseen_and_a_threat_on_it_lapses():
    position = Position("KS 4C", "9D 9H | 5C | 6C", "AC 4D", preset="school").play("KS").leave(1)
    view = position.view(2)
    assert (position.turn, position.threat, view.aside, view.aside_hidden) == (2, None, ("5C",), 3)
    assert sorted(position.view(Reveal.ALL).secrets.aside) == ["6C", "9D", "9H"]
    assert "9D" not in repr([view, position.seen_by(2)])


def test_the_swap_does_not_wait_for_a_seat_that_has_left():
    seats = (f"3{suit} 4{suit} 5{suit} | 6{suit} 9{suit} J{suit} | Q{suit} K{suit} A{suit}" for suit in "CDH")
    position = Position.dealt(*seats, preset="hostel").play("swap 6C 9C JC", "swap 6D 9D JD").leave(2)
    assert (position.view(0).phase, position.turn) == ("play", 0)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_answers_a_dump_of_a_large_pile(level):
    position = Position("XB 4C", "XR 5D", pile="3C 3D 4D 4H 5C 6C 6D 8C 9C", joker="dump").play("XB")
    answers = [GAME.bot(position.view(1), level, Random(seed)) for seed in range(3)]
    assert answers.count(action("XR")) >= 2


def test_the_medium_bot_saves_a_joker_until_nothing_else_fits():
    def choice(pile):
        return GAME.bot(Position("XB 9C", "5D 6H", pile=pile, joker="dump").view(0), "medium", Random(0))

    assert (choice("3C"), choice("KC")) == (action("9C"), action("XB"))


@pytest.mark.parametrize(("count", "seats", "packs"), [(2, 7, 1), (4, 4, 1), (4, 5, 2), (6, 8, 3)])
def test_table_cards_are_dealt_swapped_and_counted_for_the_packs(count, seats, packs):
    rules = GAME.read_rules(seats, "hostel", {"table_cards": count})
    view = GAME.view(referee.start(GAME, rules, seats, SeededChance(bytes(32)), 2).match_state.state, 0)
    assert (len(view.me.face_up), view.me.blind) == (count, tuple(range(count)))
    assert view.stock_count == 52 * packs - seats * (2 * count + 3)
    assert {len(swap.face_up) for swap in GAME.legal(view)} == {count}


def test_too_many_table_cards_for_the_packs_are_refused():
    with pytest.raises(BadRules, match="6 'table_cards' need 60"):
        GAME.read_rules(4, "hostel", {"table_cards": 6, "packs": 1})


def test_a_long_list_of_swaps_leaves_out_suits_that_do_not_matter():
    dealt = "4C 4D KC | 4H 4S KH KS | 2C 2D 2H 2S", "5C 5D 6C | 5H 5S 6H 6S | 3C 3D 3H 3S"
    plain, attacking = (
        Position.dealt(*dealt, preset="hostel", table_cards=4, attack=attack).legal
        for attack in ("none", "kings")
    )
    assert (len(plain), len(attacking)) == (4, 6)


def test_hidden_cards_are_in_no_view_however_they_came_into_a_hand_or_left_it():
    position = Position("4C | 5C", "6C", "7C", pile="9C KC", picked_up="hidden").play("pickup")
    for viewer in (0, 1, None, Reveal.ALL):
        assert [player.known for player in position.view(viewer).players] == [(), (), ()]
    view = position.leave(0).view(1)
    assert (view.aside, view.aside_hidden) == (("5C",), 3)


def test_a_wild_lower_card_goes_on_anything_and_asks_for_lower_but_answers_no_threat():
    rules = {"powers": {"7": "wild_lower", "8": "miss", "T": "burn"}, "burn_on_lower": False}
    position = Position("7C 4C", "7D 6C 9C TC", pile="AC", **rules).play("7C")
    assert position.legal == [action("6C"), action("7D")]
    assert "But a card that burns" in " ".join(GAME.describe(position.state.rules, 2))
    assert Position("8C 4C", "7D", **rules).play("8C").legal == [action("accept")]
