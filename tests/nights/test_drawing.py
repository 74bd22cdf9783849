from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from games.nights.night.draw import Pair, in_order, mixed, table_sizes


def pairs_at(tables):
    return [Pair(two) for table in tables for two in combinations(table, 2)]


@pytest.mark.parametrize("size", range(2, 9))
def test_tables_differ_by_one_at_most_and_nobody_sits_out_or_alone(size):
    for players in range(2, 301):
        sizes = table_sizes(players, size)
        assert sum(sizes) == players
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= size or (size, players % 2, sizes.count(3)) == (2, 1, 1)
        assert (len(sizes) - 1) * size < players


@pytest.mark.parametrize("seed", range(12))
def test_sixteen_meet_nobody_twice_in_three_rounds_and_eight_times_at_most_in_five(seed):
    rng, met, repeats = Random(seed), Counter(), []
    for _ in range(5):
        tables = mixed(list(range(16)), 4, met, (), rng)
        assert sorted(player for table in tables for player in table) == list(range(16))
        met.update(pairs_at(tables))
        repeats.append(met.total() - len(met))
    assert repeats[2] == 0
    assert repeats[4] <= 8


def test_two_hundred_meet_nobody_twice_in_ten_rounds():
    rng, met = Random(0), Counter()
    for _ in range(10):
        met.update(pairs_at(mixed(list(range(200)), 4, met, (), rng)))
    assert max(met.values()) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_block_counts_for_more_than_any_repeated_meeting(seed):
    strangers = Pair([0, 1])
    met = Counter({pair: 5 for pair in pairs_at([range(8)]) if pair != strangers})
    assert strangers not in pairs_at(mixed(list(range(8)), 4, met, {strangers}, Random(seed)))


def test_a_block_that_cannot_be_honoured_seats_everyone_all_the_same():
    assert sorted(*mixed([1, 2, 3], 4, Counter(), {Pair([1, 2])}, Random(0))) == [1, 2, 3]
    tables = mixed(list(range(4)), 2, Counter(), set(pairs_at([range(3)])), Random(0))
    assert sorted(map(len, tables)) == [2, 2]


def test_the_leaders_meet_and_a_block_moves_one_of_them_to_the_next_table():
    assert in_order(list(range(10)), 4, (), Random(0)) == [[0, 1, 2, 3], [4, 5, 6], [7, 8, 9]]
    first, _, *rest = in_order(list(range(16)), 4, {Pair([0, 1])}, Random(0))
    assert len({0, 1} & set(first)) == 1
    assert rest == [[8, 9, 10, 11], [12, 13, 14, 15]]


def test_a_party_shares_a_table_and_only_one_that_is_too_large_leaves_anyone_out():
    rng = Random(0)
    for _ in range(400):
        size, players = rng.randint(2, 8), list(range(rng.randint(2, 30)))
        cuts = sorted(rng.choices(range(len(players) + 1), k=rng.randint(2, 4)))
        parties = [players[start:end] for start, end in pairwise(cuts) if end - start > 1]
        met = Counter(pairs_at([rng.sample(players, 2) for _ in range(5)]))
        tables = mixed(players, size, met, (), rng, parties)
        seated = [player for table in tables for player in table]
        assert len(seated) == len(set(seated))
        assert all(2 <= len(table) <= max(size, 3) for table in tables)
        assert all(sum(not set(party).isdisjoint(table) for table in tables) == 1 for party in parties)
        assert set(players) - set(seated) <= {each for party in parties for each in party[size - 1 :]}
