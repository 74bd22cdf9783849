"""The figures that profiles show."""

from collections.abc import Iterable

from games.engine.contract import Statistic
from games.rules.tenthousand.model import Banked, Busted, Happening, Kept, WonOutright

STATISTICS = (
    Statistic("best_turn", "Best turn", "best"),
    Statistic("best_score", "Highest score", "best"),
    Statistic("busts", "Bust rate", out_of="turns"),
    Statistic("worst_bust", "Most lost on one roll", "best"),
    Statistic("hot_dice", "Times all six dice scored"),
    Statistic("outright_wins", "Wins with six alike"),
)


def tally(events: Iterable[Happening], seats: int) -> list[dict[str, int]]:
    keys = ["turns", *(statistic.key for statistic in STATISTICS)]
    tallies = [dict.fromkeys(keys, 0) for _ in range(seats)]
    for event in events:
        match event:
            case Kept(seat, hot=True):
                tallies[seat]["hot_dice"] += 1
            case Banked(seat, points, score):
                counts = tallies[seat]
                counts["turns"] += 1
                counts["best_turn"] = max(counts["best_turn"], points)
                counts["best_score"] = max(counts["best_score"], score)
            case Busted(seat, lost, wiped):
                counts = tallies[seat]
                counts["turns"] += 1
                counts["busts"] += 1
                counts["worst_bust"] = max(counts["worst_bust"], lost + (wiped or 0))
            case WonOutright(seat):
                tallies[seat]["turns"] += 1
                tallies[seat]["outright_wins"] += 1
    return tallies
