from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from games.rules.tenthousand.scoring import selections
from tests.rules.tenthousand.notation import dice, rules

SETS = ("four_alike", "five_alike", "six_alike", "straight", "three_pairs", "two_triplets", "four_and_pair")


def worth(kept, table_rules):
    return {kept.dice: kept.points for kept in selections(table_rules, dice(kept))}.get(dice(kept))


@pytest.mark.parametrize(
    ("kept", "classic", "farkle"),
    [
        ("1", 100, 100),
        ("5", 50, 50),
        ("2", None, None),
        ("1155", 300, 300),
        ("111", 1000, 300),
        ("222", 200, 200),
        ("666", 600, 600),
        ("1111", 1100, 1000),
        ("3333", 1000, 1000),
        ("33335", 1050, 1050),
        ("44444", 2000, 2000),
        ("12345", None, None),
        ("123456", 3000, 1500),
        ("223344", 1500, 1500),
        ("222333", 2500, 2500),
        ("333344", None, 1500),
        ("333355", 1100, 1500),
    ],
)
def test_the_presets_score_as_the_rule_book_says(kept, classic, farkle):
    assert (worth(kept, rules("classic")), worth(kept, rules("farkle"))) == (classic, farkle)


@pytest.mark.parametrize(
    ("kept", "overrides", "points"),
    [
        ("2222", {"four_alike": 0}, None),
        ("5555", {"four_alike": 0}, 550),
        ("6666", {"four_alike": 50}, 50),
        ("11111", {"five_alike": 0, "four_alike": 5000}, 5100),
        ("666666", {"six_alike": 0}, 1200),
        ("555555", {"six_alike": 1000}, 2050),
        ("111666", {"two_triplets": 1500}, 1600),
        ("111666", {"two_triplets": 0}, 1600),
        ("112255", {"three_pairs": 50}, 50),
    ],
)
def test_kept_dice_are_worth_their_best_split_in_which_every_die_scores(kept, overrides, points):
    assert worth(kept, rules(**overrides)) == points


def test_sets_of_several_faces_need_different_faces():
    generous = rules(six_alike=0, three_pairs=9000, two_triplets=9000, four_and_pair=9000)
    assert worth("222222", generous) == 400
    assert worth("222233", rules(three_pairs=9000)) is None


@pytest.mark.parametrize(("count", "busts"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600), (6, 1080)])
def test_the_number_of_busting_rolls_is_exact(count, busts):
    classic = rules()
    assert sum(not selections(classic, roll) for roll in product(range(1, 7), repeat=count)) == busts


@pytest.mark.parametrize("seed", range(8))
def test_every_roll_scores_as_a_search_of_all_splits_does(seed):
    rng = Random(seed)
    values = {name: rng.choice([0, 50, 600, 1500, 10_000]) for name in SETS}
    table_rules = rules(triple_ones=rng.choice([300, 1000]), **values)
    shapes = dict(zip([(4,), (5,), (6,), (1,) * 6, (2, 2, 2), (3, 3), (2, 4)], values.values(), strict=True))
    small = {(1,): 100, (5,): 50, (1, 1, 1): table_rules.triple_ones} | {
        (n,) * 3: n * 100 for n in range(2, 7)
    }

    def parts(roll):
        return {part for size in range(1, len(roll) + 1) for part in combinations(roll, size)}

    @cache
    def best_split(kept):
        splits = [] if kept else [0]
        for part in parts(kept):
            points = small.get(part) or shapes.get(tuple(sorted(Counter(part).values())))
            if points and (rest := best_split(tuple((Counter(kept) - Counter(part)).elements()))) is not None:
                splits.append(points + rest)
        return max(splits, default=None)

    for count in range(1, 7):
        for roll in combinations_with_replacement(range(1, 7), count):
            expected = {part: best_split(part) for part in parts(roll) if best_split(part)}
            assert {kept.dice: kept.points for kept in selections(table_rules, roll)} == expected
