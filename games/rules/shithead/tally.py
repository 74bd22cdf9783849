"""Counts the statistics that appear on a player's profile."""

from collections.abc import Sequence

from games.engine.contract import Statistic
from games.engine.language import gettext_noop as N_
from games.engine.places import Places
from games.rules.shithead import events as ev
from games.rules.shithead.options import Rules

STATISTICS = (
    Statistic("losses", N_("Times the {loser}")),
    Statistic("pickups", N_("Piles picked up")),
    Statistic("biggest_pickup", N_("Biggest pick-up"), combine="best", highlight=True),
    Statistic("burns", N_("Piles burnt"), highlight=True),
    Statistic("blind_fits", N_("Blind flips that fitted"), out_of="blind_flips"),
)
_COUNTS = (*(statistic.key for statistic in STATISTICS), "blind_flips")


def tally(rules: Rules, events: Sequence[ev.AnyEvent], places: Places) -> list[dict[str, int]]:
    # Players who tie for last share a better place than this, so none of them is the loser.
    counts = [dict.fromkeys(_COUNTS, 0) | {"losses": int(place == len(places))} for place in places]
    for event in events:
        match event:
            case ev.PickedUp(seat, cards) if cards:
                counts[seat]["pickups"] += 1
                counts[seat]["biggest_pickup"] = max(counts[seat]["biggest_pickup"], len(cards))
            case ev.Burnt(seat):
                counts[seat]["burns"] += 1
            case ev.Flipped(seat, slot, _, fits) if slot is not None:
                counts[seat]["blind_flips"] += 1
                counts[seat]["blind_fits"] += fits
    return counts
