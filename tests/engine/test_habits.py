from types import SimpleNamespace

import pytest

from games.engine.habits import Fault, FaultTally, find_habits

COACH = SimpleNamespace(habits=dict.fromkeys("abcd"), slips=0.15)


def match(traps=4, cost=0.02, **faults):
    listed = tuple(Fault(1, cost, key) for key, count in faults.items() for _ in range(count))
    return FaultTally(listed, dict.fromkeys("abcd", traps))


def named(matches):
    return [habit.key for habit in find_habits(matches, COACH)]


def test_the_three_costliest_habits_are_named_and_not_the_commonest():
    matches = [match(a=4, b=3, c=2, cost=0.01), match(b=1, c=2, d=3, cost=0.05)] * 10
    assert named(matches) == ["d", "c", "b"]


@pytest.mark.parametrize(
    "matches",
    [[match(a=1, traps=1)] * 4, [match(a=4)] * 2, [match(a=1, traps=6)] * 50],
    ids=["too few faults", "too few matches", "no more than slips"],
)
def test_thin_evidence_makes_no_habit(matches):
    assert named(matches) == []


@pytest.mark.parametrize(
    ("before", "after", "trend"), [(3, 1, "improving"), (1, 3, "worsening"), (2, 2, "unclear")]
)
def test_a_trend_compares_the_older_half_of_the_matches_with_the_newer(before, after, trend):
    [habit] = find_habits([match(a=before)] * 8 + [match(a=after)] * 8, COACH)
    assert (habit.trend, habit.earlier, habit.lately) == (trend, (8 * before, 32), (8 * after, 32))


def test_a_small_change_in_a_few_matches_is_no_trend():
    assert find_habits([match(a=3)] * 2 + [match(a=2)] * 2, COACH)[0].trend == "unclear"
