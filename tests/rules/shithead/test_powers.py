import pytest

from tests.rules.shithead.position import Position, action


def test_anything_may_follow_a_reset():
    assert Position("2C 9C", "3D 4D", pile="AC").play("2C", "3D").pile == "AC 2C 3D"


def test_burning_a_nine_with_a_ten_lets_you_lead_a_four():
    table = Position("TC 4C 5C", "6D", pile="9C").play("TC", "4C")
    assert (table.pile, table.state.burnt[-2:]) == ("4C", ("9C", "TC"))


def test_you_draw_before_you_go_again():
    table = Position("TC 4C 5C", "6D", pile="9C", stock="3H").play("TC")
    assert (table.turn, table.hand(0)) == (0, "3H 4C 5C")


def test_a_wild_reverse_goes_on_anything_and_must_be_matched_or_beaten():
    table = Position("7C 9C", "6D", "6H 8H", pile="AC").play("7C")
    assert (table.turn, table.legal) == (2, [action("8H")])


def test_a_play_reverses_once_however_many_cards_it_has():
    assert Position("JC JD 3C", "6D", "6H", preset="school").play("JC JD").turn == 2


def test_with_two_players_a_reversal_changes_nothing():
    assert Position("7C 9C", "6D").play("7C").turn == 1


def test_going_out_on_a_reversal_still_reverses():
    assert Position("7C", "6D", "6H").play("7C").turn == 2


def test_the_nearest_card_beneath_the_glass_decides():
    table = Position("3C 9C", "4D 9D", pile="7C 3D", preset="hostel", pickup="when_stuck")
    assert table.play("3C").legal == [action("4D")]
    assert Position("4C", "4D", pile="AH", powers={"A": "glass"}).legal == [action("4C")]


def test_a_lower_card_asks_for_its_rank_or_lower_or_an_any_time_card():
    table = Position("5C 7C 9C TC", "4D", pile="7D", preset="school")
    assert table.legal == [action("5C"), action("7C"), action("TC")]
    assert "7 or lower" in table.refusal("9C")


@pytest.mark.parametrize(("eights", "turn"), [("8C", 2), ("8C 8D", 0), ("8C 8D 8H", 0)])
def test_each_skip_card_skips_one_more_player_never_you_and_none_twice(eights, turn):
    table = Position("8C 8D 8H 9C", "9D", "9H", preset="hostel").play(eights)
    assert (table.turn, table.owed) == (turn, [0, 0, 0])


def test_a_skip_passes_over_players_who_are_out():
    assert Position("8C 9C", "", "9D", "9H", preset="hostel").play("8C").turn == 3


@pytest.mark.parametrize(("four_of_a_kind", "pile"), [("at_once", "5C 5D 5H 5S"), ("in_a_row", "")])
def test_four_in_a_row_burns_only_with_that_option(four_of_a_kind, pile):
    assert Position("5H 5S 9C", "6D", pile="5C 5D", four_of_a_kind=four_of_a_kind).play("5H 5S").pile == pile


def test_four_or_more_laid_together_always_burn():
    table = Position("5C 5C 5D 5H 5S 9C", "6D", pile="3C", packs=2).play("5C 5C 5D 5H 5S")
    assert (table.pile, table.turn) == ("", 0)


def test_glass_breaks_a_run_of_four():
    assert Position("5H 5S 9C", "6D", pile="5C 5D 3C", preset="hostel").play("5H 5S").turn == 1


def test_a_burn_replaces_the_power_of_the_cards():
    table = Position("JC JD JH JS 3C 4C", "6D", "6H", preset="school").play("JC JD JH JS", "3C")
    assert table.turn == 1
