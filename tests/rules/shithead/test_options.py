import pytest

from games.engine.errors import BadRules
from games.rules.shithead.game import GAME
from games.rules.shithead.options import pack_count
from tests.rules.shithead.position import Position


@pytest.mark.parametrize(
    ("packs", "from_two_to_eight_players"),
    [
        ("per_two_players", [1, 2, 2, 3, 3, 4, 4]),
        ("two_from_four", [1, 1, 2, 2, 2, 2, 2]),
        ("fewest", [1, 1, 1, 1, 2, 2, 2]),
        (3, [3] * 7),
    ],
)
def test_the_packs_follow_the_number_of_players(packs, from_two_to_eight_players):
    counts = [pack_count(GAME.read_rules(seats, "classic", {"packs": packs}), seats) for seats in range(2, 9)]
    assert counts == from_two_to_eight_players


def test_the_fewest_packs_cover_the_turned_up_card():
    rules = {"packs": "fewest", "hand_size": 7}
    assert pack_count(GAME.read_rules(4, "classic", rules | {"opening": "any"}), 4) == 1
    assert pack_count(GAME.read_rules(4, "classic", rules | {"opening": "flip"}), 4) == 2


@pytest.mark.parametrize(
    ("seats", "preset", "rules", "named"),
    [
        (6, "classic", {"packs": 1}, "too few cards"),
        (8, "school", {"opening": "flip"}, "need 105"),
        (2, "school", {"powers": {"K": "skip"}}, "cannot give K a power"),
        (2, "classic", {"attack": "queens_and_kings", "powers": {"Q": "glass"}}, "cannot give Q a power"),
        (2, "classic", {"powers": {"2": "burn", "3": "burn", "4": "burn"}}, "burn on two ranks at most"),
    ],
)
def test_a_mix_that_cannot_be_played_is_refused_by_name(seats, preset, rules, named):
    with pytest.raises(BadRules, match=named):
        GAME.read_rules(seats, preset, rules)


def test_an_override_replaces_the_whole_map_of_powers():
    assert GAME.read_rules(2, "school", {"powers": {"10": "skip"}}).powers == {"T": "skip"}


def test_every_named_variation_changes_its_preset():
    for preset in GAME.presets:
        for variation in preset.variations:
            assert GAME.read_rules(2, preset.key, variation.rules) != preset.rules


def test_house_rules_in_one_match_leave_another_alone():
    house = Position("TC 4C", "5C", pile="9C", powers={})
    plain = Position("TC 4C", "5C", pile="9C")
    assert (house.play("TC").pile, plain.play("TC").pile) == ("9C TC", "")
