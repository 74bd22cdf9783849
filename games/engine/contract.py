"""What a game provides. The conformance suite holds every game to the invariants stated here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cached_property
from random import Random
from typing import Any, Generic, Literal, TypeVar, Union

import msgspec
from msgspec import Struct

from games.engine.cards import Card
from games.engine.chance import Chance
from games.engine.coach import Coach
from games.engine.errors import BadRules, MalformedAction
from games.engine.language import gettext as _
from games.engine.messages import Action, Event, Seen
from games.engine.options import DEFAULT_PRESET, Option, Preset, expand
from games.engine.places import Places

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


class Reveal(Enum):
    ALL = "all"


# A seat, None for a spectator, or Reveal.ALL, which only a finished match may be shown to.
Viewer = int | Reveal | None


def sees(viewer: Viewer, seat: int) -> bool:
    """Whether the viewer may see what is private to that seat."""
    return viewer == seat or viewer is Reveal.ALL


class Names(Struct, frozen=True):
    title: str
    also: tuple[str, ...]
    loser: str | None = None


class Statistic(Struct, frozen=True):
    """A figure for profiles: the sum or the best of one tally, or its sum as a share of another's."""

    key: str
    label: str  # may hold {loser}
    combine: Literal["sum", "best"] = "sum"
    out_of: str | None = None
    highlight: bool = False  # the highest count in one match is among a night's best moments


RulesT = TypeVar("RulesT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)
ActionT = TypeVar("ActionT", bound=Action)
EventT = TypeVar("EventT", bound=Event)
ViewT = TypeVar("ViewT", bound=Struct)
SeenT = TypeVar("SeenT", bound=Seen)


class Game(ABC, Generic[RulesT, StateT, ActionT, EventT, ViewT, SeenT]):
    """One game. It holds no state, and all that it takes and returns is immutable."""

    key: str
    names: Names
    family_names: Names | None = None
    blurb: str
    order: int = 100  # position in lists of games
    min_seats: int = 2
    max_seats: int = 8

    options: tuple[Option, ...]
    presets: tuple[Preset, ...]
    # An option added after a release needs a default here, which is the behaviour from before.
    rules_type: type[RulesT]
    action_types: tuple[type[ActionT], ...]
    event_types: tuple[type[EventT], ...]
    # These two give OpenAPI, and so the TypeScript, its types.
    view_type: type[ViewT] | None = None
    seen_types: tuple[type[SeenT], ...] = ()

    # Each value of `ending`, with a sentence for the result screen.
    endings: Mapping[str, str]
    statistics: tuple[Statistic, ...] = ()
    # Each bot's measured share of wins against `medium`, between two under the default preset.
    # Without them the game has no practice rating.
    bot_strengths: Mapping[Level, float] = {}

    # The rules

    def check(self, rules: RulesT, seats: int) -> None:
        """Raise BadRules for a mix of options, each valid alone, that cannot be played."""

    @abstractmethod
    def initial(self, rules: RulesT, seats: int) -> StateT:
        """The empty table, before any event."""

    @abstractmethod
    def setup(self, rules: RulesT, seats: int, chance: Chance) -> Sequence[EventT]:
        """The events that lead from the empty table to the first decision."""

    @abstractmethod
    def decide(self, state: StateT, seat: int, action: ActionT, chance: Chance) -> Sequence[EventT]:
        """All of the rules. The seat is one that is waited on.

        Raises IllegalAction before it touches `chance`, with a reason that gives away nothing
        the seat cannot see. Events state every consequence and chance outcome.
        """

    def leave(self, state: StateT, seat: int) -> Sequence[EventT]:
        """The events by which a forfeited seat leaves the game, in which two or more others play on.

        After them it is neither in play nor waited on. With none, it stays and plays default actions.
        """
        return ()

    @abstractmethod
    def evolve(self, state: StateT, event: EventT) -> StateT:
        """Bookkeeping only, so that a later change to the rules never rewrites an old match."""

    @abstractmethod
    def waiting_on(self, state: StateT) -> tuple[int, ...]:
        """The seats to act, sorted. Empty exactly when the game is over."""

    @abstractmethod
    def in_play(self, state: StateT) -> tuple[int, ...]:
        """The seats that are not out."""

    @abstractmethod
    def standings(self, state: StateT) -> Places:
        """Places by seat, valid at any moment, ignoring forfeits."""

    @abstractmethod
    def ending(self, state: StateT) -> str:
        """Why the game is over: a key of `endings`."""

    # The gate for secrets. Both build public types field by field.

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT:
        """All that the viewer may know, the rules and their own seat included."""

    @abstractmethod
    def observe(self, event: EventT, viewer: Viewer) -> SeenT | None:
        """The event as the viewer saw it, or None if there was nothing to see."""

    # These take a view, so they can neither cheat nor leak.

    @abstractmethod
    def legal(self, view: ViewT) -> Sequence[ActionT]:
        """At least one action for each different choice; none unless the viewer is to act."""

    @abstractmethod
    def default_action(self, view: ViewT) -> ActionT:
        """What a timeout plays. Always legal."""

    @abstractmethod
    def bot(self, view: ViewT, level: Level, rng: Random) -> ActionT:
        """A legal action. Only `hard` may think for more than a few milliseconds."""

    def coach(self) -> Coach[RulesT, StateT, ActionT, ViewT] | None:
        """The game's judge of positions, if it has one."""
        return None

    # Words, in the reader's language: see `language`. Whoever shows the class's own texts translates them.

    @abstractmethod
    def describe(self, rules: RulesT, seats: int) -> Sequence[str]:
        """These rules in plain sentences."""

    @abstractmethod
    def narrate(self, seen: SeenT) -> str | None:
        """A line for the log, or None. `{2}` stands for seat 2."""

    def narrate_to(self, seen: SeenT, you: int) -> str | None:
        """The same line for the player in that seat, whom it may address if the line mentions them."""
        return self.narrate(seen)

    def discreet(self, seen: SeenT) -> SeenT:
        """The same, less any secret of the viewer's that must not stay on their screen for others to read."""
        return seen

    # Records, scripts and statistics

    def dice_in(self, event: EventT) -> Sequence[int]:
        """The dice that this event threw, in the order thrown."""
        return ()

    def deck_in(self, event: EventT) -> Sequence[Card]:
        """The whole shuffled deck, top first, if this event dealt it."""
        return ()

    @abstractmethod
    def summary(self, state: StateT, *, over: bool) -> dict[str, object]:
        """The game's own fields in the answer to a script. It may hold secrets."""

    def tally(self, rules: RulesT, events: Sequence[EventT], places: Places) -> Sequence[Mapping[str, int]]:
        """By seat, the counts that `statistics` name, for one finished match."""
        return [{} for _ in places]

    # For the conformance suite

    def redeal(self, state: StateT, viewer: int | None, rng: Random) -> StateT:
        """The same table with everything that the viewer has not seen drawn afresh."""
        return state

    def cards_in(self, state: StateT) -> Sequence[Card]:
        """Every card, wherever it lies. Play never changes this collection."""
        return ()

    # Reading outside input

    def read_rules(
        self, seats: int, preset: str = DEFAULT_PRESET, overrides: Mapping[str, object] | None = None
    ) -> RulesT:
        """The fully expanded rules. Raises BadRules."""
        if not self.min_seats <= seats <= self.max_seats:
            fault = _("This game is for {least} to {most} players, not {seats}.")
            raise BadRules(fault.format(least=self.min_seats, most=self.max_seats, seats=seats))
        rules = msgspec.convert(expand(self.options, self.presets, preset, overrides or {}), self.rules_type)
        self.check(rules, seats)
        return rules

    def complete_rules(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """A match's options, with any that came later at its default, which is how that match was played."""
        return {**self._rule_defaults, **stored}

    @cached_property
    def _rule_defaults(self) -> dict[str, Any]:
        fields = msgspec.structs.fields(self.rules_type)
        return {
            field.name: msgspec.to_builtins(
                field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            )
            for field in fields
            if not field.required
        }

    def read_action(self, raw: object) -> ActionT:
        """An action from decoded JSON; unknown keys are ignored. Raises MalformedAction."""
        try:
            action: ActionT = msgspec.convert((raw,), self._envelope).action
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = str(error).replace("$[0]", "$").removesuffix(" - at `$`")[:120]
            fault = _("That is not an action of this game: {cause}.")
            raise MalformedAction(fault.format(cause=cause)) from None
        return action

    @cached_property
    def _envelope(self) -> Any:
        """msgspec studies a bare union at every call, but a struct's fields only once."""
        any_action: Any = Union[self.action_types]  # noqa: UP007
        return msgspec.defstruct("Envelope", [("action", any_action)], array_like=True)


AnyGame = Game[Any, Any, Any, Any, Any, Any]
