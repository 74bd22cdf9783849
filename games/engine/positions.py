"""The `Positions` class, with which players set up any position, to ask about it or to play on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from games.engine.chance import Chance
from games.engine.coach import RulesT, ViewT
from games.engine.errors import BadPosition
from games.engine.language import gettext as _
from games.engine.messages import Event

PositionT = TypeVar("PositionT", bound=Struct)


class Positions(ABC, Generic[RulesT, ViewT, PositionT]):
    """A position holds only what the player to act can see. That player is seat 0, and play goes on in order.

    Positions are stored in logs and records. Never rename a field, and give a new field a default.
    """

    position_type: type[PositionT]

    @abstractmethod
    def seats(self, position: PositionT) -> int:
        """Return how many players are at the table, including any who are out."""

    @abstractmethod
    def set_up(self, rules: RulesT, position: PositionT, chance: Chance) -> Sequence[Event]:
        """Return the events that lead from the initial state to the position.

        Unseen pieces come from `chance`. If the position is impossible, raise BadPosition to say why.
        """

    @abstractmethod
    def seen_in(self, view: ViewT) -> PositionT:
        """Return the position of a viewer who is to act."""

    def with_secrets(self, rules: RulesT, position: PositionT, rng: Random) -> PositionT:
        """Before a match starts, fill in any secret that earlier choices have made more or less likely."""
        return position

    def read(self, raw: object) -> PositionT:
        """Read a position from decoded JSON. Raise BadPosition if it is none."""
        try:
            return msgspec.convert(raw, self.position_type)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = str(error).replace("$.", "")[:120]
            raise BadPosition(
                _("That is not a position of this game: {cause}.").format(cause=cause)
            ) from None


def from_seat(seat: int, seats: int, direction: int = 1) -> list[int]:
    """Return every seat in the order of play, starting with this one."""
    return [(seat + direction * gap) % seats for gap in range(seats)]
