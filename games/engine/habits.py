"""Finds a player's habits: the kinds of fault that they make too often for chance. See docs/practice.md."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from games.engine.arena import confidence_interval
from games.engine.grading import AnyCoach, Assessment

HABITS_NAMED = 3
LEAST_FAULTS, LEAST_MATCHES = 5, 3
_CLEAR_CHANGE = 1.96  # standard errors

Trend = Literal["improving", "worsening", "unclear"]


class Fault(Struct, frozen=True, array_like=True):
    seq: int
    cost: float
    habit: str | None


class FaultTally(Struct, frozen=True):
    """One seat's faults in one match, and how many of its decisions offered each kind of fault."""

    faults: tuple[Fault, ...]
    traps: dict[str, int]


class Rate(NamedTuple):
    faults: int
    traps: int


class Habit(NamedTuple):
    key: str
    cost: float
    rate: Rate
    earlier: Rate
    lately: Rate
    trend: Trend


def tally(decisions: Iterable[tuple[int, Assessment]]) -> FaultTally:
    """Sum up one seat's graded decisions, each of which comes with its `seq`."""
    graded = list(decisions)
    faults = (Fault(seq, round(each.cost, 4), each.habit) for seq, each in graded if each.is_fault)
    return FaultTally(tuple(faults), dict(Counter(trap for _, each in graded for trap in each.traps)))


def find_habits(matches: Sequence[FaultTally], coach: AnyCoach) -> list[Habit]:
    """Return the costliest of the habits that have enough evidence. Pass the oldest match first."""
    found = [_measure(matches, key) for key in coach.habits if _is_habit(matches, key, coach.slips)]
    return sorted(found, key=lambda habit: -habit.cost)[:HABITS_NAMED]


def _is_habit(matches: Sequence[FaultTally], key: str, slips: float) -> bool:
    rate = _rate(matches, key)
    return (
        rate.faults >= LEAST_FAULTS
        and sum(_rate([match], key).faults > 0 for match in matches) >= LEAST_MATCHES
        and confidence_interval(*rate)[0] > slips
    )


def _measure(matches: Sequence[FaultTally], key: str) -> Habit:
    half = len(matches) // 2
    earlier, lately = _rate(matches[:half], key), _rate(matches[half:], key)
    cost = sum(fault.cost for match in matches for fault in match.faults if fault.habit == key)
    return Habit(key, cost, _rate(matches, key), earlier, lately, _trend(earlier, lately))


def _rate(matches: Sequence[FaultTally], key: str) -> Rate:
    return Rate(
        sum(fault.habit == key for match in matches for fault in match.faults),
        sum(match.traps.get(key, 0) for match in matches),
    )


def _trend(earlier: Rate, lately: Rate) -> Trend:
    """Compare the two rates by a two-proportion z-test."""
    if not (earlier.traps and lately.traps):
        return "unclear"
    pooled = (earlier.faults + lately.faults) / (earlier.traps + lately.traps)
    error = sqrt(pooled * (1 - pooled) * (1 / earlier.traps + 1 / lately.traps))
    change = lately.faults / lately.traps - earlier.faults / earlier.traps
    if abs(change) <= _CLEAR_CHANGE * error:
        return "unclear"
    return "improving" if change < 0 else "worsening"
