"""Decides which ranks may be laid on the pile, and what burns it. Both `decide` and `legal` use it."""

from msgspec import Struct

from games.engine.cards import JOKER
from games.rules.shithead.cards import HEIGHT, Cards
from games.rules.shithead.events import BurnCause
from games.rules.shithead.model import BURNING_RUN, Threat
from games.rules.shithead.options import ATTACKS, Rules

ANY_TIME_POWERS = frozenset({"reset", "burn", "wild_reverse", "glass", "reset_again", "dump", "wild_lower"})
LOWERING_POWERS = frozenset({"lower", "wild_lower"})
_ANYTHING_FOLLOWS = frozenset({"reset", "reset_again", "dump"})


class Demand(Struct, frozen=True):
    """What the pile asks for: this rank or higher, or with `lower` this rank or lower."""

    rank: str
    lower: bool


def demand_of(rules: Rules, pile: Cards) -> Demand | None:
    """Return what the pile asks for, or None if anything fits."""
    for card in reversed(pile):
        rank = card[0]
        power = rules.power_of(rank)
        if power != "glass":
            free = power in _ANYTHING_FOLLOWS or rank == JOKER
            return None if free else Demand(rank, power in LOWERING_POWERS)
    return None


def is_any_time(rules: Rules, rank: str) -> bool:
    """Return whether this rank has a power that lets it go on any card."""
    return rules.power_of(rank) in ANY_TIME_POWERS


def is_barred(rules: Rules, demand: Demand, rank: str) -> bool:
    """Return whether this rank burns, and these rules keep it off a pile that asks for lower."""
    return demand.lower and not rules.burn_on_lower and rules.power_of(rank) == "burn"


def fits(rules: Rules, demand: Demand | None, rank: str) -> bool:
    if demand is None:
        return True
    if is_barred(rules, demand, rank):
        return False
    gap = HEIGHT[rank] - HEIGHT[demand.rank]
    return (gap <= 0 if demand.lower else gap >= 0) or is_any_time(rules, rank)


def burn_cause(rules: Rules, pile: Cards, laid: Cards) -> BurnCause | None:
    """Return why the cards that were just laid on top of this pile burn it, or None if they do not."""
    if rules.power_of(laid[0][0]) == "burn":
        return "power"
    return "four_of_a_kind" if makes_four(rules, pile, laid) else None


def makes_four(rules: Rules, pile: Cards, laid: Cards) -> bool:
    """Return whether the cards that were just laid on top of this pile make four of a kind."""
    run = (laid if rules.four_of_a_kind == "at_once" else pile)[-BURNING_RUN:]
    return len(run) == BURNING_RUN and all(card[0] == laid[0][0] for card in run)


def answers(rules: Rules, threat: Threat, rank: str) -> bool:
    return rank in ATTACKS[rules.attack] if threat.kind == "attack" else rules.power_of(rank) == threat.kind


def lowest_ordinary_rank(rules: Rules, hand: Cards) -> str | None:
    """Return the lowest rank in a sorted hand, ignoring the ranks that go on anything."""
    return next((card[0] for card in hand if not is_any_time(rules, card[0])), None)


def playable_ranks(
    rules: Rules, held: Cards, demand: Demand | None, threat: Threat | None, lead_lowest: bool
) -> list[str]:
    """Return the ranks among `held` that may be laid now, lowest first."""
    ranks = dict.fromkeys([card[0] for card in held])
    if threat:
        return [rank for rank in ranks if answers(rules, threat, rank)]
    if lead_lowest and (lowest := lowest_ordinary_rank(rules, held)):
        return [lowest]
    return [rank for rank in ranks if fits(rules, demand, rank)]
