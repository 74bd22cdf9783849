from fractions import Fraction
from random import Random

import pytest

from games.engine.places import places_by
from games.nights.results.scoring import Placings, biggest_loser, head_to_head, rank


def table(*order, **more):
    return Placings("mia", {player: place for place, player in enumerate(order, 1)}, **more)


def order_of(outcomes, players):
    return [(row.player, row.place) for row in rank(outcomes, players)]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2], [12, 0]),
        ([1, 1], [6, 6]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 2, 4], [12, 6, 6, 0]),
        ([1, 1, 1, 4], [8, 8, 8, 0]),
        ([1], [12]),
    ],
)
def test_points_are_twelve_times_the_share_of_opponents_beaten(places, points):
    assert list(Placings("mia", dict(enumerate(places))).points.values()) == points


def test_every_table_averages_six_whatever_its_size_and_ties():
    rng = Random(1)
    for _ in range(300):
        places = places_by([(rng.randrange(5),) for _ in range(rng.randint(2, 8))])
        assert sum(Placings("mia", dict(enumerate(places))).points.values()) == Fraction(6 * len(places))


def test_a_forfeit_scores_nothing_even_above_another():
    assert table(1, 2, 3, 4, forfeited={3, 4}).points == {1: 12, 2: 8, 3: 0, 4: 0}


def test_a_tie_goes_to_more_wins():
    outcomes = [table(9, 1, 8), table(9, 1, 8), table(2, 9, 8), table(9, 8, 2)]
    assert order_of(outcomes, [1, 2]) == [(2, 1), (1, 2)]


def test_and_then_to_whoever_was_ahead_when_they_met():
    outcomes = [table(9, 2, 1, 8), table(9, 1, 7, 8), table(9, 7, 2, 8)]
    assert order_of(outcomes, [1, 2]) == [(2, 1), (1, 2)]


def test_those_still_level_share_a_place_and_those_who_have_not_played_come_last():
    assert order_of([table(1, 2), table(3, 4)], [5, 4, 3, 2, 1]) == [(3, 1), (1, 1), (4, 3), (2, 3), (5, 5)]


def test_sevenths_add_up_exactly():
    eight = [table(*range(8)[turn:], *range(8)[:turn]) for turn in range(8)]
    assert {(row.points, row.place) for row in rank(eight, range(8))} == {(48, 1)}


def test_head_to_head_counts_each_meeting():
    outcomes = [table(1, 2, 3), table(2, 1), Placings("mia", {1: 1, 2: 1}), table(3, 4)]
    assert head_to_head(outcomes, 1) == {2: (1, 1, 1), 3: (1, 0, 0)}


def test_the_biggest_loser_lost_most_often_or_else_stands_lowest():
    once_each = [table(1, 2), table(3, 4), table(2, 9)]
    assert biggest_loser(once_each, rank(once_each, [1, 2, 3, 4])) == 4
    twice = [*once_each, table(1, 2)]
    assert biggest_loser(twice, rank(twice, [1, 2, 3, 4])) == 2
    level = [Placings("mia", {1: 1, 2: 2, 3: 2})]
    assert biggest_loser(level, rank(level, [1, 2, 3])) is None


@pytest.mark.parametrize("listed", [[1, 2], [2, 1]])
def test_of_two_losers_who_share_a_place_it_is_the_later_however_they_are_listed(listed):
    each_way = [table(1, 2), table(2, 1)]
    assert biggest_loser(each_way, rank(each_way, listed)) == 1
