"""Playing cards, written rank then suit: `3C`, `TD`, `KS`."""

from collections.abc import Iterable

from games.engine.language import gettext as _

Card = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_SUIT_LETTERS = str.maketrans("♣♦♥♠", SUITS)


def read_card(text: object) -> Card:
    """The card as a person may type it: `TH`, `th`, `10h` or `10♥`. Raises ValueError."""
    if isinstance(text, str):
        card = text.strip().upper().replace("10", "T").translate(_SUIT_LETTERS)
        if card in PACK:
            return card
    advice = _("{text} is not a card; write the rank and then the suit, as in 3C, 10H or KS.")
    raise ValueError(advice.format(text=f"{text!r:.20}"))


def say_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


def say_cards(cards: Iterable[Card]) -> str:
    return " ".join(say_rank(card[0]) + _SUIT_SIGNS[card[1]] for card in cards)
