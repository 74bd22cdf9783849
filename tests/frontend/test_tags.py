import re

import pytest

from frontend.templatetags.taproom import cards, dice, icon


def pictures(markup):
    return re.findall(r'data-picture="([\w-]+)"', markup)


def test_cards_are_drawn_and_named():
    markup = cards("10h KS ?")
    assert pictures(markup) == ["card-TH", "card-KS", "card-back"]
    assert 'aria-label="10 of hearts, king of spades, face-down card"' in markup


def test_a_picture_is_drawn_in_place_and_brings_no_other_with_it():
    markup = icon("menu")
    assert markup.count("<path") == 1
    assert "href" not in markup


def test_dice_may_be_written_with_or_without_spaces():
    assert pictures(dice("2 1 ?")) == ["die-2", "die-1", "die-hidden"]
    assert dice(21) == dice("2 1")


@pytest.mark.parametrize(("tag", "text"), [(cards, "1X"), (dice, "7")])
def test_a_piece_that_does_not_exist_is_an_error_and_not_a_blank(tag, text):
    with pytest.raises(ValueError, match=text):
        tag(text)
