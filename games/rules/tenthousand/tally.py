"""Counts the statistics that appear on a player's profile."""

from collections.abc import Sequence

from games.engine.contract import Statistic
from games.engine.language import gettext_noop as N_
from games.engine.places import Places
from games.rules.tenthousand import events as ev
from games.rules.tenthousand.options import Rules

STATISTICS = (
    Statistic("best_turn", N_("Best turn"), "best", highlight=True),
    Statistic("best_score", N_("Highest score"), "best"),
    Statistic("busts", N_("Bust rate"), out_of="turns"),
    Statistic("worst_bust", N_("Most lost on one roll"), "best", highlight=True),
    Statistic("hot_dice", N_("Times every die scored")),
    Statistic("outright_wins", N_("Wins with six alike")),
)


def tally(rules: Rules, events: Sequence[ev.AnyEvent], places: Places) -> list[dict[str, int]]:
    keys = ["turns", *(statistic.key for statistic in STATISTICS)]
    tallies = [dict.fromkeys(keys, 0) for _ in places]
    for event in events:
        match event:
            case ev.Kept(seat, hot=True):
                tallies[seat]["hot_dice"] += 1
            case ev.Banked(seat, points, score):
                counts = tallies[seat]
                counts["turns"] += 1
                counts["best_turn"] = max(counts["best_turn"], points)
                counts["best_score"] = max(counts["best_score"], score)
            case ev.Busted(seat, lost, wiped):
                counts = tallies[seat]
                counts["turns"] += 1
                counts["busts"] += 1
                counts["worst_bust"] = max(counts["worst_bust"], lost + (wiped or 0) + event.penalty)
            case ev.WonOutright(seat):
                tallies[seat]["turns"] += 1
                tallies[seat]["outright_wins"] += 1
    return tallies
