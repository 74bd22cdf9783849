"""Which ranks may be laid. The rules and the list of legal actions both ask here."""

from msgspec import Struct

from games.rules.shithead.cards import HEIGHT, Cards
from games.rules.shithead.model import Threat
from games.rules.shithead.options import ATTACKS, Rules

ANY_TIME_POWERS = frozenset({"reset", "burn", "wild_reverse", "glass"})


class Demand(Struct, frozen=True):
    """What the pile asks for: this rank or higher, or with `lower` this rank or lower."""

    rank: str
    lower: bool


def demand_of(rules: Rules, pile: Cards) -> Demand | None:
    """None when anything fits."""
    for card in reversed(pile):
        power = rules.powers.get(card[0])
        if power != "glass":
            return None if power == "reset" else Demand(card[0], power == "lower")
    return None


def is_any_time(rules: Rules, rank: str) -> bool:
    return rules.powers.get(rank) in ANY_TIME_POWERS


def fits(rules: Rules, demand: Demand | None, rank: str) -> bool:
    if demand is None:
        return True
    gap = HEIGHT[rank] - HEIGHT[demand.rank]
    return (gap <= 0 if demand.lower else gap >= 0) or is_any_time(rules, rank)


def answers(rules: Rules, threat: Threat, rank: str) -> bool:
    return rules.powers.get(rank) == "miss" if threat.kind == "miss" else rank in ATTACKS[rules.attack]


def lowest_ordinary_rank(rules: Rules, hand: Cards) -> str | None:
    """Leaving aside any-time cards. The hand is in order."""
    return next((card[0] for card in hand if not is_any_time(rules, card[0])), None)


def playable_ranks(
    rules: Rules, held: Cards, demand: Demand | None, threat: Threat | None, lead_lowest: bool
) -> list[str]:
    """The ranks among `held` that may be laid now, lowest first."""
    ranks = dict.fromkeys([card[0] for card in held])
    if threat:
        return [rank for rank in ranks if answers(rules, threat, rank)]
    if lead_lowest and (lowest := lowest_ordinary_rank(rules, held)):
        return [lowest]
    return [rank for rank in ranks if fits(rules, demand, rank)]
