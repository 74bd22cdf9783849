"""Decides who sits with whom in a round. It uses no database, and knows players only by their ids."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice
from math import ceil
from random import Random

Pair = frozenset[int]
# Each party shares a phone, and so must share a table.
Parties = Sequence[Sequence[int]]

# Seating a blocked pair together costs more than any number of repeated meetings or moves.
BLOCK_COSTS = 10_000
# The search stops after weighing this many swaps, so that it takes about as long for any crowd.
SWAPS_WEIGHED = 60_000
# A search that has stalled for this many steps makes a swap at random.
PATIENCE = 8


def table_sizes(players: int, size: int) -> list[int]:
    """Return the sizes of the fewest tables that seat everyone, the larger first.

    A table exceeds `size` only if someone would otherwise sit alone.
    """
    tables = min(ceil(players / size), players // 2)
    return [players // tables + (number < players % tables) for number in range(tables)]


def count_meetings(tables: Iterable[Collection[int]]) -> Counter[Pair]:
    return Counter(Pair(two) for table in tables for two in combinations(table, 2))


def mixed(
    players: Sequence[int],
    size: int,
    meetings: Counter[Pair],
    blocks: Collection[Pair],
    rng: Random,
    parties: Parties = (),
) -> list[list[int]]:
    """Seat the players with as few blocked pairs as can be found, and then as few repeated meetings."""
    costs = meetings + Counter(dict.fromkeys(blocks, BLOCK_COSTS))
    return _Search(_cut(rng.sample(players, len(players)), size, parties), costs, 0, rng, parties).run()


def in_order(
    players: Sequence[int], size: int, blocks: Collection[Pair], rng: Random, parties: Parties = ()
) -> list[list[int]]:
    """Fill the tables in the players' order. To part a blocked pair, move someone as little as possible."""
    return _Search(
        _cut(players, size, parties), Counter(dict.fromkeys(blocks, BLOCK_COSTS)), 1, rng, parties
    ).run()


def _cut(players: Sequence[int], size: int, parties: Parties) -> list[list[int]]:
    """Give each party a table, and fill the tables in order. A party that is too large leaves some out."""
    tables = [list(party[:size]) for party in parties]
    together = {player for party in parties for player in party}
    alone = [player for player in players if player not in together]
    needed = len(table_sizes(len(alone) + sum(map(len, tables)), size))
    tables += [[] for _ in range(min(needed - len(tables), len(alone) // 2))]
    sizes = list(map(len, tables))
    for _ in alone:
        sizes[sizes.index(min(sizes))] += 1
    waiting = iter(alone)
    for table, seats in zip(tables, sizes, strict=True):
        joining = list(islice(waiting, seats - len(table)))
        # A full party makes room for someone who would otherwise sit alone.
        table[max(size, 3) - len(joining) :] = joining
    return tables


class _Search:
    """A local search. It repeatedly picks a badly seated player, and makes their best harmless swap."""

    def __init__(
        self, tables: list[list[int]], costs: Counter[Pair], moving_costs: int, rng: Random, parties: Parties
    ) -> None:
        self._fixed = {player for party in parties for player in party}
        self._tables, self._moving_costs, self._rng = tables, moving_costs, rng
        self._home = {player: number for number, table in enumerate(tables) for player in table}
        self._table_of = dict(self._home)
        self._costs: defaultdict[int, dict[int, int]] = defaultdict(dict)
        # By player and table, what it would cost them to sit there.
        self._at = {player: [0] * len(tables) for player in self._home}
        for (one, other), cost in costs.items():
            if one in self._home and other in self._home:
                self._costs[one][other] = self._costs[other][one] = cost
                self._at[one][self._home[other]] += cost
                self._at[other][self._home[one]] += cost

    def run(self) -> list[list[int]]:
        best, least, total, stalled = self._copy(), 0, 0, 0
        movable = [player for player in self._home if player not in self._fixed]
        spread = len({self._home[player] for player in movable}) > 1
        for _ in range(SWAPS_WEIGHED // len(movable) if spread else 0):
            uneasy = [player for player in movable if self._at[player][self._table_of[player]]]
            if not uneasy:
                break
            one = self._rng.choice(uneasy)
            others = [each for each in movable if self._table_of[each] != self._table_of[one]]
            self._rng.shuffle(others)
            other = others[0] if stalled >= PATIENCE else min(others, key=lambda each: self._harm(one, each))
            harm = self._harm(one, other)
            if harm <= 0 or stalled >= PATIENCE:
                self._swap(one, other)
                total += harm
            stalled = 0 if harm < 0 or stalled >= PATIENCE else stalled + 1
            if total < least:
                best, least = self._copy(), total
        return best

    def _harm(self, one: int, other: int) -> int:
        """Return how much swapping the two players would add to the cost of the whole seating."""
        here, there = self._table_of[one], self._table_of[other]
        harm = -2 * self._costs[one].get(other, 0)
        for player, old, new in ((one, here, there), (other, there, here)):
            at, home = self._at[player], self._home[player]
            harm += at[new] - at[old] + self._moving_costs * (abs(new - home) - abs(old - home))
        return harm

    def _swap(self, one: int, other: int) -> None:
        here, there = self._table_of[one], self._table_of[other]
        for player, old, new in ((one, here, there), (other, there, here)):
            self._tables[old].remove(player)
            self._tables[new].append(player)
            self._table_of[player] = new
            for neighbour, cost in self._costs[player].items():
                self._at[neighbour][old] -= cost
                self._at[neighbour][new] += cost

    def _copy(self) -> list[list[int]]:
        return [list(table) for table in self._tables]
