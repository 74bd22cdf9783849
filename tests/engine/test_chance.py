import hmac
from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

from games.engine.arena import seed_from
from games.engine.cards import PACK
from games.engine.chance import SeededChance, commitment, draw
from games.engine.scripts import Script, ScriptedChance
from tests.support.cast import start_match

SEED = bytes(range(32))


def looks_uniform(outcomes, kinds):
    """Pearson's test, failing at 3.5 standard deviations by the Wilson-Hilferty approximation."""
    counts = Counter(outcomes)
    expected, freedom = counts.total() / kinds, kinds - 1
    chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
    spread = 2 / (9 * freedom)
    return len(counts) == kinds and ((chi_squared / freedom) ** (1 / 3) - 1 + spread) / sqrt(spread) < 3.5


def seeds(count):
    return (seed_from(str(number)) for number in range(count))


def test_the_dice_of_one_match_are_uniform_and_independent():
    dice = SeededChance(SEED).roll(30_000)
    assert set(dice) == {1, 2, 3, 4, 5, 6}
    assert looks_uniform(dice, 6)
    assert looks_uniform(list(pairwise(dice))[::2], 36)


def test_the_first_roll_is_uniform_across_matches():
    assert looks_uniform((SeededChance(seed).roll(2) for seed in seeds(5000)), 36)


def test_every_order_of_four_cards_is_as_likely():
    assert looks_uniform((SeededChance(seed).shuffle(PACK[:4]) for seed in seeds(6000)), 24)


def test_every_card_is_as_likely_in_every_part_of_a_pack():
    decks = [SeededChance(seed).shuffle(PACK) for seed in seeds(600)]
    assert looks_uniform(((card, place // 4) for deck in decks for place, card in enumerate(deck)), 52 * 13)


def test_the_measure_of_uniformity_catches_the_usual_wrong_shuffle():
    def swap_with_any(seed):
        deck = list(PACK[:4])
        for place in range(4):
            other = draw(seed, "card", place, 4)
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck)

    assert not looks_uniform(map(swap_with_any, seeds(6000)), 24)


def test_numbers_in_the_uneven_tail_are_drawn_again():
    # Without rejection, the first third of this range would come up half of the time.
    bound = 3 * 2**62
    assert looks_uniform((draw(SEED, "test", index, bound) // 2**62 for index in range(3000)), 3)


def test_dice_do_not_depend_on_how_they_are_grouped_or_on_a_restart():
    chance = SeededChance(SEED)
    assert chance.roll(2) + chance.roll(3) + SeededChance(SEED, 5).roll(4) == SeededChance(SEED).roll(9)


def test_a_shuffle_does_not_depend_on_the_order_that_it_is_given():
    deck = SeededChance(SEED).shuffle(PACK * 2)
    assert deck == SeededChance(SEED).shuffle(PACK[::-1] * 2)
    assert sorted(deck) == sorted(PACK * 2)


def test_the_worked_example_in_the_docs_holds():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert hmac.digest(SEED, b"die:0:0", "sha256")[:8].hex() == "3f08220cb4b3f567"
    assert SeededChance(SEED).roll(6) == (6, 4, 4, 3, 5, 6)
    assert SeededChance(SEED).shuffle(PACK)[:5] == ("KH", "5S", "4S", "QS", "9C")


@pytest.mark.parametrize(
    "make", [lambda: SeededChance(SEED), lambda: ScriptedChance(Script(game="", players=2, deck=list(PACK)))]
)
def test_a_second_shuffle_is_an_error(make):
    chance = make()
    chance.shuffle(PACK)
    with pytest.raises(RuntimeError, match="shuffle a second time"):
        chance.shuffle(PACK)


def test_a_second_shuffle_is_an_error_in_a_later_step_on_the_site_too(host, visitor):
    with pytest.raises(RuntimeError, match="shuffle a second time"):
        start_match(host, visitor).chance().shuffle(PACK)
