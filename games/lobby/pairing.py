"""Decides who plays whom. These functions are pure, so the same queue always gives the same tables."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

# A player's window is the largest gap in rating points that they accept. It widens while they wait,
# and after OPEN_TO_ALL seconds they accept any opponent.
FIRST_WINDOW = 150
WIDENING_PER_SECOND = 10
OPEN_TO_ALL = 60
# A table with room left waits this many seconds for more players.
SHORT_WAIT = 10
# Players who have just met rejoin the queue together, so they wait this many seconds for someone else.
REPEAT_PAUSE = 3

Pair = frozenset[int]


@dataclass(frozen=True)
class WaitingPlayer:
    id: int
    ratings: Mapping[str, int]  # the rating in each game that they are willing to play
    max_players: int
    waited: float
    is_bot: bool = False
    put_back: bool = False

    @property
    def window(self) -> float:
        return FIRST_WINDOW + WIDENING_PER_SECOND * self.waited if self.waited < OPEN_TO_ALL else math.inf


@dataclass(frozen=True)
class Relationships:
    """Which waiting players have blocked each other, and how often they have met recently."""

    blocked: Collection[Pair] = ()
    meetings: Mapping[Pair, int] = field(default_factory=dict)

    def blocks(self, one: WaitingPlayer, other: WaitingPlayer) -> bool:
        return Pair((one.id, other.id)) in self.blocked

    def met(self, one: WaitingPlayer, other: WaitingPlayer) -> int:
        return self.meetings.get(Pair((one.id, other.id)), 0)


class Pairing(NamedTuple):
    game: str
    players: tuple[WaitingPlayer, ...]


def pair(
    players: Collection[WaitingPlayer], sizes: Mapping[str, range], relationships: Relationships
) -> list[Pairing]:
    """Return the tables to open, serving players from the front of the queue.

    Each player gets the fullest table on offer. Among those, the one with the fewest repeated opponents wins,
    and then the one with the closest ratings.
    """
    queue = sorted(players, key=lambda player: (not player.put_back, -player.waited, player.id))
    waiting = {player.id: player for player in queue}
    tables = []
    for first in queue:
        if first.id not in waiting:
            continue
        others = [player for player in waiting.values() if player is not first]
        offers = [
            table
            for game in first.ratings
            for table in _tables(first, others, game, sizes[game], relationships)
        ]
        if offers:
            tables.append(min(offers, key=lambda table: _cost(table, relationships)))
            for player in tables[-1].players:
                del waiting[player.id]
    return tables


def _tables(
    first: WaitingPlayer,
    others: Sequence[WaitingPlayer],
    game: str,
    sizes: range,
    relationships: Relationships,
) -> Iterator[Pairing]:
    """Yield the best table of each size for this player, if that table is ready to start."""
    rivals = [
        other
        for other in others
        if game in other.ratings and other.is_bot == first.is_bot and not relationships.blocks(first, other)
    ]
    rivals.sort(
        key=lambda other: (relationships.met(first, other), not other.put_back, _gap(first, other, game))
    )
    for size in sizes:
        seated = _gather(first, rivals, game, size, relationships)
        if len(seated) == size and _ready(seated, rivals, sizes, relationships):
            yield Pairing(game, tuple(seated))


def _gather(
    first: WaitingPlayer, rivals: Sequence[WaitingPlayer], game: str, size: int, relationships: Relationships
) -> list[WaitingPlayer]:
    seated = [first]
    for rival in rivals:
        if len(seated) < size <= min(first.max_players, rival.max_players) and all(
            _gap(rival, other, game) <= max(rival.window, other.window)
            and not relationships.blocks(rival, other)
            for other in seated
        ):
            seated.append(rival)
    return seated


def _ready(
    seated: Sequence[WaitingPlayer],
    rivals: Sequence[WaitingPlayer],
    sizes: range,
    relationships: Relationships,
) -> bool:
    """Return whether the table should start now, or wait for more players or for new opponents."""
    waits = [player.waited for player in seated]
    full = len(seated) == min(sizes[-1], *(player.max_players for player in seated))
    if not full and max(waits) < SHORT_WAIT:
        return False
    if not all(relationships.met(one, other) for one, other in combinations(seated, 2)):
        return True
    # These players have all just met. If a new opponent is waiting, give the windows time to widen.
    new_opponent = any(
        not relationships.met(rival, player) for rival in rivals if rival not in seated for player in seated
    )
    return max(waits) >= OPEN_TO_ALL if new_opponent else min(waits) >= REPEAT_PAUSE


def _cost(table: Pairing, relationships: Relationships) -> tuple[int, int, int]:
    pairs = list(combinations(table.players, 2))
    return (
        -len(table.players),
        sum(relationships.met(one, other) for one, other in pairs),
        max(_gap(one, other, table.game) for one, other in pairs),
    )


def _gap(one: WaitingPlayer, other: WaitingPlayer, game: str) -> int:
    return abs(one.ratings[game] - other.ratings[game])
