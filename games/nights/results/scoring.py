"""Computes points, places and head-to-head records. It uses no database, and knows players only by id."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import permutations
from math import lcm
from typing import NamedTuple

FOR_A_WIN = 12
# Points are added up in whole parts, which is exact for up to 16 opponents, and quicker than fractions.
PARTS = lcm(*range(1, 17))


@dataclass(frozen=True)
class Placings:
    """The places at one table, by player. It has a single player if nobody else came."""

    game: str
    places: Mapping[int, int]
    forfeited: Collection[int] = ()
    level: bool = False  # time was called before the deal, so nobody wins, even if only one came

    @cached_property
    def parts(self) -> dict[int, int]:
        if self.level:
            return dict.fromkeys(self.places, FOR_A_WIN * PARTS // 2)
        worth = _worth_of_places(tuple(sorted(self.places.values())))
        return {
            player: 0 if player in self.forfeited else worth[place] for player, place in self.places.items()
        }

    @property
    def points(self) -> dict[int, Fraction]:
        return {player: Fraction(parts, PARTS) for player, parts in self.parts.items()}

    def alone_at(self, place: int) -> int | None:
        there = [player for player, theirs in self.places.items() if theirs == place]
        return there[0] if len(there) == 1 else None

    @property
    def winner(self) -> int | None:
        best = self.alone_at(min(self.places.values()))
        return None if self.level or best in self.forfeited else best

    @cached_property
    def loser(self) -> int | None:
        return self.alone_at(max(self.places.values())) if len(self.places) > 1 else None


class Row(NamedTuple):
    player: int
    points: Fraction
    played: int
    wins: int
    place: int
    losses: int


class HeadToHeadRecord(NamedTuple):
    ahead: int
    level: int
    behind: int


class Totals:
    """The results of many tables, added up by player."""

    def __init__(self, outcomes: Sequence[Placings] = ()) -> None:
        self.parts: Counter[int] = Counter()
        # By opponent, how much more often each finished ahead than behind.
        self.leads: dict[int, Counter[int]] = defaultdict(Counter)
        for outcome in outcomes:
            self.parts.update(outcome.parts)
            for (one, place), (other, theirs) in permutations(outcome.places.items(), 2):
                self.leads[one][other] += _ahead(place, theirs)
        self.played = Counter(player for outcome in outcomes for player in outcome.places)
        self.wins = Counter(outcome.winner for outcome in outcomes)
        self.losses = Counter(outcome.loser for outcome in outcomes)

    def lead_over(self, player: int, others: set[int]) -> int:
        leads = self.leads.get(player, Counter())
        return sum(leads[other] for other in leads.keys() & others)


def rank(outcomes: Sequence[Placings], players: Sequence[int], earlier: Totals | None = None) -> list[Row]:
    """Rank the players by points, then by wins, then by their results against those still level.

    Whoever has not played comes last. Those who remain level share a place, in the order given. `earlier`
    holds further outcomes that are added up already.
    """
    new, old = Totals(outcomes), earlier or Totals()
    parts, played, wins = new.parts + old.parts, new.played + old.played, new.wins + old.wins
    merit = {player: (parts[player], wins[player], played[player] > 0) for player in players}
    equals = defaultdict(set)
    for player in players:
        equals[merit[player]].add(player)
    lead = {each: sum(part.lead_over(each, equals[merit[each]]) for part in (new, old)) for each in players}
    keys = {player: (*merit[player], lead[player]) for player in players}
    rows: list[Row] = []
    for index, player in enumerate(sorted(players, key=keys.__getitem__, reverse=True)):
        place = rows[-1].place if rows and keys[rows[-1].player] == keys[player] else index + 1
        points, losses = Fraction(parts[player], PARTS), new.losses[player] + old.losses[player]
        rows.append(Row(player, points, played[player], wins[player], place, losses))
    return rows


def head_to_head(outcomes: Iterable[Placings], player: int) -> dict[int, HeadToHeadRecord]:
    """Return the player's record against each opponent, those met most often first."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for places in (outcome.places for outcome in outcomes if player in outcome.places):
        for other in places.keys() - {player}:
            counts[other][_ahead(places[player], places[other])] += 1
    by_meetings = sorted(counts, key=lambda other: (-counts[other].total(), other))
    return {
        other: HeadToHeadRecord(counts[other][1], counts[other][0], counts[other][-1])
        for other in by_meetings
    }


def biggest_loser(outcomes: Iterable[Placings], standings: Sequence[Row]) -> int | None:
    """Return whoever came last most often. A tie goes to the lowest place, and then to the latest loss."""
    losers = [outcome.loser for outcome in outcomes]
    losses, latest = Counter(losers), {player: index for index, player in enumerate(losers)}
    ranked = [
        (losses[row.player], row.place, latest[row.player], row.player)
        for row in standings
        if losses[row.player]
    ]
    return max(ranked)[-1] if ranked else None


@lru_cache(maxsize=1024)
def _worth_of_places(places: tuple[int, ...]) -> dict[int, int]:
    """Return each place's points, in parts.

    A player gets one for each opponent below and a half for each who is level. That is scaled so that every
    size of table has the same average.
    """
    opponents = len(places) - 1
    if not opponents:
        return {places[0]: FOR_A_WIN * PARTS}
    halves = {place: sum(_ahead(place, other) + 1 for other in places) - 1 for place in places}
    return {place: FOR_A_WIN * PARTS * count // (2 * opponents) for place, count in halves.items()}


def _ahead(place: int, other: int) -> int:
    return (place < other) - (place > other)
