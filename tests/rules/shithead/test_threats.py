from functools import partial

from tests.rules.shithead.position import Position, action

School = partial(Position, preset="school")
TWELVE = "2D 2H 2S 3D 3H 3S 4D 4H 4S 5D 5H 5S"


def test_only_a_miss_card_answers_a_miss():
    table = School("8C 9C", "2D 8D 9D TD", pile="5C", force=True, pickup="any_time").play("8C")
    assert table.legal == [action("8D"), action("accept")]
    for move in ("2D", "TD", "pickup", "force"):
        assert table.refusal(move) == "Answer the threat with another 8, or accept it."


def test_any_miss_card_answers_whether_or_not_it_fits():
    table = School("8C 9C", "4D 9D", "9H", powers={"4": "miss", "8": "miss"}).play("8C", "4D")
    assert (table.turn, table.threat) == (2, 2)


def test_accepting_is_the_first_of_the_turns_missed():
    table = School("8C 8D 9C JD", "8H 9D QD", "9H").play("8C 8D", "8H", "accept")
    assert (table.owed, table.turn, table.pile, table.threat) == ([0, 0, 2], 0, "8C 8D 8H", None)
    assert (table.play("9C", "9D").owed, table.turn) == ([0, 0, 1], 0)


def test_a_threat_moves_past_a_player_who_owes_turns():
    table = School("8C 8D KC 3C", "9D", "9H QH").play("8C 8D", "accept", "9H", "KC")
    assert (table.turn, table.threat) == (2, 5)


def test_a_threat_that_comes_back_to_whoever_laid_it_lapses():
    table = School("8C 8D KC AC", "9D").play("8C 8D", "accept", "KC")
    assert (table.turn, table.threat, table.legal) == (0, None, [action("AC")])


def test_a_threat_outlives_a_player_who_goes_out_on_it():
    table = School("KC", "9D", "9H").play("KC")
    assert (table.turn, table.threat) == (1, 5)


def test_a_pickup_wipes_out_all_owed_turns():
    table = School("8C 8D 8H 3C", "9D").play("8C 8D 8H", "accept", "pickup")
    assert (table.owed, table.turn) == ([0, 0], 1)


def test_a_player_with_only_blind_cards_can_only_accept():
    table = School("8C 9C", "| | 8D").play("8C")
    assert table.legal == [action("accept")]
    assert "must accept" in table.refusal("flip 0")


def test_a_burn_ends_a_threat():
    table = School("8C 8D 9C", "8H 8S 3D").play("8C 8D", "8H 8S")
    assert (table.pile, table.threat, table.turn) == ("", None, 1)


def test_a_first_attack_must_fit_the_pile():
    assert "does not fit" in School("KC 3C", "9D", pile="AC").refusal("KC")


def test_black_kings_add_up_and_are_paid_from_the_stock():
    table = School("KC 6C 6D 6H", "KS 9C 9D 9H", hand_size=3, stock=TWELVE).play("KC", "KS", "accept")
    assert (len(table.hand(0).split()), table.state.stock) == (13, ("5H", "5S"))
    assert (table.turn, table.pile, table.threat) == (1, "KC KS", None)


def test_any_red_card_cancels_an_attack_or_starts_none():
    assert School("KC 3C", "KS KH 9D").play("KC", "KS KH").threat is None
    assert School("KC KD 3C", "9D").play("KC KD").threat is None


def test_a_queen_answers_a_king_though_it_does_not_fit():
    table = School("KC 3C", "QS 9D", attack="queens_and_kings").play("KC", "QS")
    assert table.threat == 15


def test_what_the_stock_lacks_comes_from_the_bottom_of_the_pile():
    table = School("KC 3C 3D 3H", "9D", pile="4C 5C 6C 9C", stock="AC AD", hand_size=3).play("KC", "accept")
    assert (table.hand(1), table.pile) == ("4C 5C 6C 9D AC AD", "9C KC")
    assert table.view(0).players[1].known == ("4C", "5C", "6C")


def test_accepting_an_attack_is_never_a_pickup_even_of_the_whole_pile():
    table = School("KC 3C", "9D", "9H", after_pickup="previous").play("KC", "accept")
    assert (table.hand(1), table.pile, table.turn) == ("9D KC", "", 2)


def test_a_new_threat_starts_from_nothing():
    assert School("8C 8D 9C", "9D", "8H 9H").play("8C 8D", "accept", "8H").threat == 1


def test_each_mix_of_colours_is_a_choice_of_its_own():
    plays = School("KC KS KH", "9D").legal
    assert plays == [action(text) for text in ("KC", "KC KS", "KH", "KC KH", "KC KH KS")]


def test_the_default_answers_a_threat_if_it_can():
    assert School("KC 3C", "KS KH 2D").play("KC").default == action("KS KH")
    assert School("KC 3C", "2D").play("KC").default == action("accept")
