"""The `Coach` class, which a game implements to offer hints, analysis and puzzles."""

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

# Advice gives the chance of reaching an aim, which is either first place or any place but last.
Aim = Literal["win", "not_last"]


class Advice(Struct, Generic[ActionT], frozen=True):
    """One action, with the chance of reaching the aim after playing it."""

    action: ActionT
    win: float
    # This is the sampling error of the gap to the best action, and no other error. It is 0 if nothing is
    # sampled.
    margin: float = 0.0


class Method(Struct, frozen=True):
    """How a coach reaches its figures."""

    exact: bool
    note: str  # one or two sentences for players


class Coach(ABC, Generic[RulesT, StateT, ActionT, ViewT]):
    """A coach judges the positions and actions of one game."""

    # Set this if you implement `expected_chances`. Otherwise the analysis counts as luck whatever the
    # players' faults do not explain.
    measures_luck = False

    @abstractmethod
    def method(self, rules: RulesT, seats: int) -> Method:
        """Say how the figures are reached under these rules, with this many seats."""

    @abstractmethod
    def advise(self, view: ViewT, rng: Random, played: ActionT | None = None) -> Sequence[Advice[ActionT]]:
        """Return the chance of reaching the aim after each action, best first, judged from the view alone.

        If `played` is given, it must be among the actions returned, exactly as it was given.
        """

    @abstractmethod
    def win_chances(self, state: StateT, rng: Random) -> Sequence[float]:
        """Return each seat's chance of winning an unfinished game, with hindsight. The chances sum to 1."""

    def expected_chances(
        self, state: StateT, seat: int, action: ActionT, rng: Random
    ) -> Sequence[float] | None:
        """Return the mean of `win_chances` over the cards or dice that this action may bring.

        Return None if it brings none. `rng` starts as it did for this state's `win_chances`, so that the
        sampling errors of the two can cancel.
        """
        return None

    def aim(self, view: ViewT) -> Aim:
        return "win"

    def is_same_choice(self, view: ViewT, one: ActionT, other: ActionT) -> bool:
        """Return whether two legal actions differ in nothing that matters."""
        return one == other

    @abstractmethod
    def phrase(self, view: ViewT, action: ActionT) -> str:
        """Return the action as the subject of a sentence, in lower case, such as "banking 450"."""

    def remark(self, state: StateT, seat: int, action: ActionT) -> str | None:
        """Return what hindsight adds about an action taken in this state. Write `{2}` for seat 2."""
        return None

    # A remark is worded again for each reader. Override the next two methods instead of `remark` if it should
    # address the reader, or if it needs slow work.

    def figures_for_remark(self, state: StateT, seat: int, action: ActionT) -> Mapping[str, float]:
        """Return the numbers that `remark_to` needs. The analysis works them out once and stores them."""
        return {}

    def remark_to(
        self, state: StateT, seat: int, action: ActionT, you: int | None, figures: Mapping[str, float]
    ) -> str | None:
        """Return the remark as the player in seat `you` reads it. `you` is None for a spectator."""
        return self.remark(state, seat, action)

    # A reason says why an action was a fault. It uses the view alone, and names no player.

    def figures_for_reason(self, view: ViewT, played: ActionT, better: ActionT) -> Mapping[str, float]:
        """Return the numbers that `reason` needs. The analysis works them out once and stores them."""
        return {}

    def reason(
        self, view: ViewT, played: ActionT, better: ActionT, figures: Mapping[str, float]
    ) -> str | None:
        """Say why `better` was the better action, in a sentence that is true of this position."""
        return None
