"""Counts the statistics that appear on a player's profile."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.engine.contract import Statistic
from games.engine.language import gettext_noop as N_
from games.engine.places import Places
from games.rules.mia import events as ev
from games.rules.mia.ladder import MIA, value_of
from games.rules.mia.options import Rules

STATISTICS = (
    Statistic("bluffs", N_("Bluffs made"), highlight=True),
    Statistic("bluffs_caught", N_("Bluffs that were caught"), out_of="bluffs"),
    Statistic("calls", N_("Calls made")),
    Statistic("right_calls", N_("Calls that were right"), out_of="calls"),
    Statistic("mias", N_("Mias rolled"), highlight=True),
)


def tally(rules: Rules, events: Sequence[ev.AnyEvent], places: Places) -> list[dict[str, int]]:
    counts: list[Counter[str]] = [Counter() for _ in places]
    for before, event in pairwise((None, *events)):
        match event:
            case ev.Rolled(seat, dice):
                counts[seat]["mias"] += value_of(dice) == MIA
            case ev.Announced(seat):
                counts[seat]["bluffs"] += event.bluff
            case ev.Called(seat, accused):
                counts[seat]["calls"] += 1
                counts[seat]["right_calls"] += event.loser == accused
                # A bluff that somebody else took over by passing it on has worked.
                counts[accused]["bluffs_caught"] += isinstance(before, ev.Announced) and before.bluff
            case ev.Uncovered(seat):
                counts[seat]["bluffs_caught"] += isinstance(before, ev.Announced) and before.bluff
    return [{statistic.key: count[statistic.key] for statistic in STATISTICS} for count in counts]
