"""Helpers for collections of cards. With several packs, equal cards are interchangeable."""

from collections.abc import Iterable

from games.engine.cards import JOKER, JOKERS, PACK, RANKS, Card

Cards = tuple[Card, ...]

HEIGHT = {rank: height for height, rank in enumerate(RANKS + JOKER)}
_POSITION = {card: position for position, card in enumerate(PACK + JOKERS)}


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort the cards by rank, lowest first, and then by suit."""
    return tuple(sorted(cards, key=_POSITION.__getitem__))


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """Return the cards with one copy of each card in `removed` taken out, if it is there."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
    return tuple(left)


def is_black(card: Card) -> bool:
    return card[1] in "CS"
