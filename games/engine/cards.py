"""Playing cards. A card is its rank and then its suit, as in `3C` or `TD`. The jokers are `XB` and `XR`."""

from collections.abc import Iterable

from games.engine.language import gettext as _

Card = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKER = "X"
JOKERS: tuple[Card, ...] = ("XB", "XR")

_SUIT_SIGNS = dict(zip(SUITS + "BR", "♣♦♥♠★☆", strict=True))
_SUIT_LETTERS = str.maketrans({sign: letter for letter, sign in _SUIT_SIGNS.items()})


def read_card(text: object) -> Card:
    """Read a card as a person may type it: `TH`, `th`, `10h` or `10♥`. Raise ValueError if it is none."""
    if isinstance(text, str):
        card = text.strip().upper().replace("10", "T").replace("JOKER", JOKER).translate(_SUIT_LETTERS)
        if card in PACK or card in JOKERS:
            return card
    advice = _("{text} is not a card; write the rank and then the suit, as in 3C, 10H or KS.")
    raise ValueError(advice.format(text=f"{text!r:.20}"))


def say_rank(rank: str) -> str:
    return "10" if rank == "T" else _("Joker") if rank == JOKER else rank


def say_cards(cards: Iterable[Card]) -> str:
    return " ".join(say_rank(card[0]) + _SUIT_SIGNS[card[1]] for card in cards)
