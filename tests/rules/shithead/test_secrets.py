import re

import msgspec

from games.engine.contract import Reveal
from tests.rules.shithead.position import Position, action, cards

MINE, THEIRS = "5C 6C 9C | JC QC KC | 3D 4D 5D", "4H 6H AH | JH QH KH | 3S 4S 5S"


def shown(table, viewer):
    """Every card named anywhere in what this viewer is sent."""
    sent = msgspec.json.encode([table.view(viewer), table.seen_by(viewer)]).decode()
    return set(re.findall(r'"([2-9TJQKA][CDHS])"', sent))


def test_the_deal_shows_the_face_up_cards_and_your_own_hand_and_no_more():
    table = Position.dealt(MINE, THEIRS, stock="3C")
    public = set(cards("JC QC KC JH QH KH 3C"))
    assert shown(table, None) == public
    assert shown(table, 0) == public | set(cards("5C 6C 9C"))
    assert len(shown(table, Reveal.ALL)) == 52


def test_matches_that_differ_only_in_unseen_cards_look_the_same():
    one = Position.dealt(MINE, THEIRS, stock="3C 8C 8D").play("5C", "6H")
    other = Position.dealt(
        "5C 6C 9C | JC QC KC | AS AD AC", "2H 6H 7H | JH QH KH | TC TD TH", stock="3C 8C 2D"
    )
    other.play("5C", "6H")
    assert (one.view(0), one.seen_by(0), one.legal) == (other.view(0), other.seen_by(0), other.legal)
    assert (one.view(None), one.seen_by(None)) == (other.view(None), other.seen_by(None))


def test_a_swap_is_sealed_until_all_are_in():
    table = Position.dealt(MINE, THEIRS, swap=True).play("swap AH KH QH", seat=1)
    assert "AH" not in shown(table, 0)
    assert table.view(1).me.sealed == cards("QH KH AH")
    seen = table.play("swap JC QC KC").view(0).players[1]
    assert (seen.face_up, seen.known) == (cards("QH KH AH"), ("JH",))


def test_every_blind_slot_looks_equally_playable():
    table = Position("| | 3C AC 4C", "6D", pile="KC")
    assert table.legal == [action("flip 0"), action("flip 1"), action("flip 2")]


def test_a_refusal_does_not_say_whether_a_card_is_among_your_blind_ones():
    assert Position("5C | | AC", "6D").refusal("AC") == Position("5C | | KC", "6D").refusal("AC")


def test_picked_up_cards_are_known_until_they_are_played():
    table = Position("3C", "4D 5D", pile="9C KC").play("pickup")
    assert table.view(None).players[0].known == cards("9C KC")
    assert table.play("4D", "9C").view(1).players[0].known == ("KC",)


def test_cards_taken_from_the_stock_in_an_attack_stay_hidden():
    table = Position("KC 3C 4C 5C", "6D", stock="AC AD", attack="kings").play("KC", "accept")
    assert "AC" in shown(table, 1)
    assert not {"AC", "AD"} & (shown(table, 0) | shown(table, None))
