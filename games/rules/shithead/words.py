"""The rules and the moves in plain words. They never name the game or its loser, which a site may rename."""

from typing import assert_never

from games.engine.cards import say_cards, say_rank
from games.rules.shithead import seen as saw
from games.rules.shithead.model import STALEMATE_ACTIONS
from games.rules.shithead.options import Power, Rules, pack_count

ENDINGS = {
    "one_left": "Only one player was left holding cards.",
    "stalemate": f"Stalemate: {STALEMATE_ACTIONS} moves made no progress, so fewest cards came first.",
}

_COURTS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")

_OPENINGS = {
    "flip": "The top card of the stock is turned up to start the pile.",
    "lowest": "The first player must lead their lowest ordinary card.",
    "lowest_holder": "Whoever holds the lowest ordinary card leads it.",
    "any": "The first player leads whatever they like.",
}
_POWERS: dict[Power, str] = {
    "reset": "go on anything, and anything may follow.",
    "burn": "go on anything and burn the pile, and you play again.",
    "wild_reverse": "go on anything and reverse the direction; the next card must match or beat them.",
    "glass": "go on anything and are see-through: the card beneath still counts.",
    "reverse": "reverse the direction.",
    "lower": "make the next player go equal or lower.",
    "skip": "skip one player for each card laid.",
    "miss": "cost the next player a turn each, unless they add another and pass it on.",
}
_ATTACKS = {
    "kings": "Each black king makes the next player take 5 cards, unless they answer with a king: "
    "black passes the total on, and red cancels it.",
    "queens_and_kings": "Each black queen makes the next player take 5 cards, and each black king 10, "
    "unless they answer with a queen or king: black passes the total on, and red cancels it.",
}
_FOURS = {
    "at_once": "Four of a kind laid together burn the pile.",
    "in_a_row": "Four of a kind in a row burn the pile, whoever laid them.",
}
_PICKUPS = {
    "when_stuck": "You pick up the pile only when nothing fits",
    "any_time": "You may pick up the pile even when you could play",
}
_LEADERS = {"previous": "whoever laid the top card", "next": "the next player"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def rank_name(rank: str) -> str:
    return _COURTS.get(rank) or say_rank(rank)


def describe(rules: Rules, seats: int) -> list[str]:
    packs = counted(pack_count(rules, seats), "pack")
    lines = [f"Everyone gets 3 blind cards, 3 face up and {rules.hand_size} in hand, from {packs}."]
    if rules.swap:
        lines.append("Before play, everyone chooses which three of their cards lie face up.")
    lines += [_OPENINGS[rules.opening], "Match or beat the top card, with one or more cards of a rank."]
    for power in dict.fromkeys(rules.powers.values()):
        ranks = " and ".join(f"{rank_name(rank)}s" for rank, its in rules.powers.items() if its == power)
        lines.append(f"{ranks.capitalize()} {_POWERS[power]}")
        if seats == 2 and power in ("reverse", "wild_reverse"):
            lines[-1] += " With two players, reversing changes nothing."
    if rules.attack != "none":
        lines.append(_ATTACKS[rules.attack])
    lines.append(_FOURS[rules.four_of_a_kind])
    if rules.force:
        lines.append("When no ordinary card fits, you may use the Force: try the top card of the stock.")
    lines.append(f"{_PICKUPS[rules.pickup]}; then {_LEADERS[rules.after_pickup]} starts a new one.")
    lines.append("The first player out wins, and the last one holding cards loses.")
    return lines


def narrate(seen: saw.AnySeen) -> str | None:
    match seen:  # the commonest first
        case saw.Played():
            where = " from the table" if seen.zone == "face_up" else ""
            return f"{{{seen.seat}}} played {say_cards(seen.cards)}{where}."
        case saw.Drew():
            return f"{{{seen.seat}}} drew {say_cards(seen.cards)}." if seen.cards else None
        case saw.PickedUp(seat, cards):
            return f"{{{seat}}} picked up {counted(len(cards), 'card')}."
        case saw.Burnt(seat, _, cause):
            return f"{{{seat}}} burnt the pile{' with four of a kind' if cause == 'four_of_a_kind' else ''}."
        case saw.Flipped(seat, slot, card, fits):
            how = "used the Force and turned up" if slot is None else "flipped a blind"
            return f"{{{seat}}} {how} {say_cards([card])}, which {'fitted' if fits else 'did not fit'}."
        case saw.Reversed(direction):
            return f"Play turned {'clockwise' if direction == 1 else 'anticlockwise'}."
        case saw.SatOut(seat):
            return f"{{{seat}}} sat out a turn."
        case saw.Threatened(seat, kind, total):
            if kind == "attack":
                return f"{{{seat}}} attacked for {total} cards."
            return f"{{{seat}}} threatened {counted(total, 'missed turn')}."
        case saw.ThreatLifted(why):
            return "The attack was cancelled." if why == "cancelled" else "The threat came back, and lapsed."
        case saw.MissAccepted(seat, turns):
            return f"{{{seat}}} accepted {counted(turns, 'missed turn')}."
        case saw.AttackAccepted(seat, count, _, from_pile):
            return f"{{{seat}}} accepted the attack and took {counted(count + len(from_pile), 'card')}."
        case saw.WentOut(seat, place):
            return f"{{{seat}}} went out {_PLACES[place - 1]}."
        case saw.Finished(ending):
            return ENDINGS[ending] if ending == "stalemate" else None
        case saw.Dealt():
            return "The cards were dealt."
        case saw.SwapSealed(seat):
            return f"{{{seat}}} chose three face-up cards."
        case saw.SwapsShown():
            return "Everyone's face-up cards were laid out."
        case saw.TurnedUp(card):
            return f"{say_cards([card])} was turned up to start the pile."
        case saw.Opened(seat):
            return f"{{{seat}}} had the first turn."
        case _:
            assert_never(seen)
