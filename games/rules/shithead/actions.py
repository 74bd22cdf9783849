"""What a seat may ask to do."""

from games.engine.messages import Action
from games.rules.shithead.cards import Cards


class Swap(Action, frozen=True, tag="swap"):
    face_up: Cards


class Play(Action, frozen=True, tag="play"):
    cards: Cards


class Flip(Action, frozen=True, tag="flip"):
    slot: int


class PickUp(Action, frozen=True, tag="pickup"):
    pass


class Accept(Action, frozen=True, tag="accept"):
    pass


class Force(Action, frozen=True, tag="force"):
    pass


AnyAction = Swap | Play | Flip | PickUp | Accept | Force
