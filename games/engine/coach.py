"""The `Coach` class, which a game implements to offer hints, analysis and puzzles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, TypeVar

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


class Reason(Struct, frozen=True):
    """A claim about a position, with its numbers. It holds no words until a reader asks for them."""

    def in_words(self) -> str:
        raise NotImplementedError


class ChartTable(Struct, frozen=True):
    """The first cell of `heading`, and of each row, is a label."""

    caption: str
    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Chart(Struct, frozen=True):
    """A strategy in a few small tables, in the reader's language."""

    title: str
    lead: str
    tables: tuple[ChartTable, ...]
    notes: tuple[str, ...]


class Coach(ABC, Generic[RulesT, StateT, ActionT, ViewT]):
    """A coach judges the positions and actions of one game."""

    # Set this if you implement `expected_chances`. Otherwise the analysis counts as luck whatever the
    # players' faults do not explain.
    measures_luck = False
    # This maps each key that `habit_of` can return to a sentence, such as "You call too often".
    habits: Mapping[str, str] = {}
    # A fault is a habit only if it is made in clearly more than this share of the decisions that allow it.
    slips = 0.1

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

    def situation(self, view: ViewT) -> str | None:
        """Return a few words in lower case that tell this decision from others, such as "rolled 1 5 2"."""
        return None

    def habit_of(self, view: ViewT, played: ActionT, better: ActionT) -> str | None:
        """Return which kind of fault it is to choose `played` over `better`, as a key of `habits`."""
        return None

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

    # A reason says why an action was a fault. It uses the view alone, and names no player. Saying nothing is
    # better than saying something false.

    def figures_for_reason(self, view: ViewT, played: ActionT, better: ActionT) -> Mapping[str, float]:
        """Return the numbers for a reason that are slow to work out. The analysis stores them."""
        return {}

    def find_reason(
        self, view: ViewT, played: ActionT, better: ActionT, figures: Mapping[str, float]
    ) -> Reason | None:
        """Return a true claim that speaks for `better`. Figures that were stored long ago may be missing."""
        return None

    def reason(
        self, view: ViewT, played: ActionT, better: ActionT, figures: Mapping[str, float]
    ) -> str | None:
        """Say why `better` was the better action, in a sentence that is true of this position."""
        found = self.find_reason(view, played, better, figures)
        return found.in_words() if found else None

    # A chart sums up good play under some rules, on one page.

    has_chart = False

    def figures_for_chart(self, rules: RulesT) -> Any:
        """Return the numbers that `chart` needs, as plain values. The site works them out once."""
        raise NotImplementedError

    def chart(self, rules: RulesT, figures: Any) -> Chart:
        raise NotImplementedError
