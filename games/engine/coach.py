"""What a game provides for hints and analysis."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from games.engine.messages import Action

RulesT = TypeVar("RulesT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)
ActionT = TypeVar("ActionT", bound=Action)
ViewT = TypeVar("ViewT", bound=Struct)

# What advice gives the chance of: first place, or any place but last.
Aim = Literal["win", "not_last"]


class Advice(Struct, Generic[ActionT], frozen=True):
    action: ActionT
    win: float
    # The sampling error of its shortfall from the best action, and nothing else: 0 where nothing is sampled.
    margin: float = 0.0


class Method(Struct, frozen=True):
    exact: bool
    note: str  # one or two sentences for players


class Coach(ABC, Generic[RulesT, StateT, ActionT, ViewT]):
    # Whether `expected_chances` is given. If not, luck is whatever the proven faults leave over.
    measures_luck = False

    @abstractmethod
    def method(self, rules: RulesT, seats: int) -> Method:
        """How the figures for such a table are reached."""

    @abstractmethod
    def advise(self, view: ViewT, rng: Random, played: ActionT | None = None) -> Sequence[Advice[ActionT]]:
        """The chance of reaching the aim after each choice, best first, from the view alone.

        `played`, if given, is among the actions returned, exactly as it was given.
        """

    @abstractmethod
    def win_chances(self, state: StateT, rng: Random) -> Sequence[float]:
        """By seat, with hindsight, in a game that is not over. They sum to 1."""

    def expected_chances(
        self, state: StateT, seat: int, action: ActionT, rng: Random
    ) -> Sequence[float] | None:
        """The mean of `win_chances` over the cards or dice that this action may bring, or None without any.

        `rng` starts as it did for this state's `win_chances`, so that their sampling errors can cancel.
        """
        return None

    def aim(self, view: ViewT) -> Aim:
        return "win"

    def is_same_choice(self, view: ViewT, one: ActionT, other: ActionT) -> bool:
        """Whether two legal actions differ in nothing that matters."""
        return one == other

    @abstractmethod
    def phrase(self, view: ViewT, action: ActionT) -> str:
        """The action as the subject of a sentence, in lower case: "banking 450"."""

    def remark(self, state: StateT, seat: int, action: ActionT) -> str | None:
        """What hindsight adds about an action taken in this state, with `{2}` for seat 2."""
        return None

    # A remark is worded afresh for each reader. These two let it address them, and keep slow work out of it.

    def figures_for_remark(self, state: StateT, seat: int, action: ActionT) -> Mapping[str, float]:
        """They are worked out once, and stored with the analysis."""
        return {}

    def remark_to(
        self, state: StateT, seat: int, action: ActionT, you: int | None, figures: Mapping[str, float]
    ) -> str | None:
        """The remark for the player in seat `you`, if any."""
        return self.remark(state, seat, action)

    # A reason says why a choice was a fault, from the view alone. It names nobody.

    def figures_for_reason(self, view: ViewT, played: ActionT, better: ActionT) -> Mapping[str, float]:
        return {}

    def reason(
        self, view: ViewT, played: ActionT, better: ActionT, figures: Mapping[str, float]
    ) -> str | None:
        """A sentence that is true of this position."""
        return None
