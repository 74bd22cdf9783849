"""The actions that a player can send."""

from typing import Literal

from games.engine.messages import Action
from games.rules.tenthousand.dice import Dice


class Roll(Action, frozen=True, tag="roll"):
    """Start a turn."""


class Keep(Action, frozen=True, tag="keep"):
    dice: Dice
    then: Literal["roll", "bank"]


class TakeOver(Action, frozen=True, tag="take_over"):
    """Start a turn from where the last player banked."""


AnyAction = Roll | Keep | TakeOver
