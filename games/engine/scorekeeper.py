"""The `Scorekeeper`, with which a game keeps the score of a match that is played with real cards or dice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Generic

from msgspec import Meta, Struct

from games.engine.coach import StateT
from games.engine.messages import Event

_LEFT_OUT = Meta(extra_json_schema={"omitted_if_default": True})


class Entry(Struct, frozen=True, omit_defaults=True):
    """One thing that somebody types into a scorecard. docs/api.md says which fields go together."""

    # Every scorecard takes these.
    undo: Annotated[bool, _LEFT_OUT] = False
    places: Annotated[tuple[int, ...] | None, _LEFT_OUT] = None
    abandon: Annotated[bool, _LEFT_OUT] = False
    starts: Annotated[int | None, _LEFT_OUT] = None
    leaves: Annotated[int | None, _LEFT_OUT] = None
    # The game's scorekeeper reads these.
    seat: Annotated[int | None, _LEFT_OUT] = None
    points: Annotated[int | None, _LEFT_OUT] = None
    lives: Annotated[int | None, _LEFT_OUT] = None
    dice: Annotated[tuple[int, ...] | None, _LEFT_OUT] = None
    keep: Annotated[tuple[int, ...] | None, _LEFT_OUT] = None
    rule: Annotated[str | None, _LEFT_OUT] = None  # the key of the house rule that the entry invokes


class Scorekeeper(ABC, Generic[StateT]):
    """Turns entries into the game's own events, so that its `evolve`, `view` and `narrate` do the rest."""

    @abstractmethod
    def begin(self, state: StateT, seat: int) -> StateT:
        """Return the initial state with this seat to start."""

    @abstractmethod
    def decide(self, state: StateT, entry: Entry) -> Sequence[Event]:
        """Return the events that follow from the entry, or raise IllegalAction and name the rule."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Return the figure that is kept for each seat."""

    @abstractmethod
    def to_act(self, state: StateT) -> int | None:
        """Return the seat that plays next, or None if the entries do not tell."""

    @abstractmethod
    def is_over(self, state: StateT) -> bool:
        """Return whether the game's rules have ended it."""
