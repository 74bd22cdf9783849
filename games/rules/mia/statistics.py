"""Figures for profiles."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.engine.contract import Statistic
from games.rules.mia.events import Announced, Called, MiaEvent, Rolled
from games.rules.mia.ladder import MIA, value_of

STATISTICS = (
    Statistic("bluffs", "Bluffs made"),
    Statistic("bluffs_caught", "Bluffs that were caught", out_of="bluffs"),
    Statistic("calls", "Calls made"),
    Statistic("right_calls", "Calls that were right", out_of="calls"),
    Statistic("mias", "Mias rolled"),
)


def tally(events: Sequence[MiaEvent], seats: int) -> list[dict[str, int]]:
    counts: list[Counter[str]] = [Counter() for _ in range(seats)]
    for before, event in pairwise((None, *events)):
        match event:
            case Rolled(seat, dice):
                counts[seat]["mias"] += value_of(dice) == MIA
            case Announced(seat):
                counts[seat]["bluffs"] += event.bluff
            case Called(seat, accused):
                counts[seat]["calls"] += 1
                counts[seat]["right_calls"] += event.loser == accused
                # A bluff that somebody else took over by passing it on has worked.
                counts[accused]["bluffs_caught"] += isinstance(before, Announced) and before.bluff
    return [{statistic.key: count[statistic.key] for statistic in STATISTICS} for count in counts]
