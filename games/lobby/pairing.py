"""Who sits with whom. This is pure: the same queue always gives the same tables."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

# Rating points. After OPEN_TO_ALL seconds, any opponent is better than none.
FIRST_WINDOW = 150
WIDENING_PER_SECOND = 10
OPEN_TO_ALL = 60
# Seconds for which a table with room left waits for more.
SHORT_WAIT = 10
# Two who have just met come back together, so anyone else gets this long to turn up.
REPEAT_PAUSE = 3

Pair = frozenset[int]


@dataclass(frozen=True)
class WaitingPlayer:
    id: int
    ratings: Mapping[str, int]  # in each game that they will play
    max_players: int
    waited: float
    is_bot: bool = False
    put_back: bool = False

    @property
    def window(self) -> float:
        return FIRST_WINDOW + WIDENING_PER_SECOND * self.waited if self.waited < OPEN_TO_ALL else math.inf


@dataclass(frozen=True)
class Relationships:
    blocked: Collection[Pair] = ()
    meetings: Mapping[Pair, int] = field(default_factory=dict)  # recent ones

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
    """From the front of the queue, each gets the fullest table, then the freshest, then the closest."""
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
    """For each size, the best table round this seeker, if it is ready to start."""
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
    waits = [player.waited for player in seated]
    full = len(seated) == min(sizes[-1], *(player.max_players for player in seated))
    if not full and max(waits) < SHORT_WAIT:
        return False
    if not all(relationships.met(one, other) for one, other in combinations(seated, 2)):
        return True
    # The same people again. They wait for a new face's window to reach them, but not for ever.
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
