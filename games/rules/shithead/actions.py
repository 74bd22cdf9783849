"""The actions that a player can send."""

from typing import Annotated

from msgspec import Meta

from games.engine.cards import Card
from games.engine.messages import Action
from games.rules.shithead.cards import Cards


class Swap(Action, frozen=True, tag="swap"):
    face_up: Cards


class Play(Action, frozen=True, tag="play"):
    cards: Cards


class JumpIn(Action, frozen=True, tag="jump_in"):
    """Lay these cards out of turn."""

    cards: Cards


class Flip(Action, frozen=True, tag="flip"):
    slot: int


class PickUp(Action, frozen=True, tag="pickup", omit_defaults=True):
    """Take the pile. `card` is the face-up card to take with it, if the rules ask for one."""

    card: Annotated[Card | None, Meta(extra_json_schema={"omitted_if_default": True})] = None


class Accept(Action, frozen=True, tag="accept"):
    pass


class Force(Action, frozen=True, tag="force"):
    pass


AnyAction = Swap | Play | Flip | PickUp | Accept | Force | JumpIn
