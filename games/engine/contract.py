"""The `Game` class, which every game implements. The conformance suite tests each rule stated here."""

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
from games.engine.coach import ActionT, Coach, RulesT, StateT, ViewT
from games.engine.errors import BadRules, MalformedAction
from games.engine.language import gettext as _
from games.engine.messages import Event, Seen
from games.engine.options import DEFAULT_PRESET, Option, Preset, expand
from games.engine.places import Places
from games.engine.positions import Positions
from games.engine.scorekeeper import Scorekeeper

T = TypeVar("T")

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


class Reveal(Enum):
    ALL = "all"


# A viewer is a seat, None for a spectator, or `Reveal.ALL`, which sees every secret. Only a finished match
# may be shown to `Reveal.ALL`.
Viewer = int | Reveal | None


def sees(viewer: Viewer, seat: int) -> bool:
    """Return whether the viewer may see what is private to that seat."""
    return viewer == seat or viewer is Reveal.ALL


def with_seat(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Return the tuple with that seat's entry replaced."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


class Names(Struct, frozen=True):
    """A game's title, the other names that it is known by, and its word for the loser."""

    title: str
    also: tuple[str, ...]
    loser: str | None = None


class Statistic(Struct, frozen=True):
    """A figure on players' profiles. `key` names one of the counts that `Game.tally` returns.

    A profile shows the sum of that count over all matches, or its best value. With `out_of`, it shows the sum
    as a share of another count's sum.
    """

    key: str
    label: str  # {loser} in it becomes the game's word for the loser
    combine: Literal["sum", "best"] = "sum"
    out_of: str | None = None
    highlight: bool = False  # a game night lists the highest count among its best moments


EventT = TypeVar("EventT", bound=Event)
SeenT = TypeVar("SeenT", bound=Seen)


class Game(ABC, Generic[RulesT, StateT, ActionT, EventT, ViewT, SeenT]):
    """The rules of one game. It holds no state, and everything that it takes and returns is immutable."""

    key: str
    names: Names
    family_names: Names | None = None
    blurb: str
    order: int = 100  # position in lists of games
    min_seats: int = 2
    max_seats: int = 8
    # At a friends' table the last loser deals, and so has the last seat. With this, they have seat 0.
    loser_starts: bool = False

    options: tuple[Option, ...]
    presets: tuple[Preset, ...]
    # An option that is added after a release needs a default in this struct. Older matches get that default,
    # so it must give the behaviour that they had.
    rules_type: type[RulesT]
    action_types: tuple[type[ActionT], ...]
    event_types: tuple[type[EventT], ...]
    # The OpenAPI schema, and so the TypeScript, takes the game's types from these two.
    view_type: type[ViewT] | None = None
    seen_types: tuple[type[SeenT], ...] = ()

    # This maps each value that `ending` can return to a sentence for the result screen.
    endings: Mapping[str, str]
    statistics: tuple[Statistic, ...] = ()
    # This is each bot's measured share of wins against `medium`, with two seats and the default preset.
    # Without it the game has no practice rating.
    bot_strengths: Mapping[Level, float] = {}

    # The rules

    def check(self, rules: RulesT, seats: int) -> None:
        """Raise BadRules if options that are each valid cannot be played together."""

    @abstractmethod
    def initial(self, rules: RulesT, seats: int) -> StateT:
        """Return the state before any event, with nothing dealt."""

    @abstractmethod
    def setup(self, rules: RulesT, seats: int, chance: Chance) -> Sequence[EventT]:
        """Return the events that lead from the initial state to the first decision, such as the deal."""

    @abstractmethod
    def decide(self, state: StateT, seat: int, action: ActionT, chance: Chance) -> Sequence[EventT]:
        """Apply the rules to an action, and return the events that follow.

        The seat is one to act, or one for which `out_of_turn` lists something. To refuse the action, raise
        IllegalAction before using `chance`. The reason must not give away anything that the seat cannot see.
        The events must state every consequence, and every card or die that chance brought.
        """

    def leave(self, state: StateT, seat: int) -> Sequence[EventT]:
        """Return the events that take a forfeited seat out of a game in which two or more others play on.

        After these events the seat must be neither in play nor waited on. If there are none, the seat stays,
        and the referee plays its default actions.
        """
        return ()

    @abstractmethod
    def evolve(self, state: StateT, event: EventT) -> StateT:
        """Return the state after an event. Apply no rule here, or a new rule would rewrite old matches."""

    @abstractmethod
    def waiting_on(self, state: StateT) -> tuple[int, ...]:
        """Return the seats that are to act, sorted. The result is empty exactly when the game is over."""

    @abstractmethod
    def in_play(self, state: StateT) -> tuple[int, ...]:
        """Return the seats that are not out."""

    @abstractmethod
    def standings(self, state: StateT) -> Places:
        """Return each seat's place if the game ended now. Ignore forfeits, which the referee handles."""

    @abstractmethod
    def ending(self, state: StateT) -> str:
        """Return why the game is over, as a key of `endings`."""

    # Only these two methods decide what a client learns. Both must build public types field by field.

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT:
        """Return all that the viewer may know, including the rules and their own seat."""

    @abstractmethod
    def observe(self, event: EventT, viewer: Viewer) -> SeenT | None:
        """Return the event as the viewer saw it, or None if there was nothing to see."""

    def keeps_history(self, rules: RulesT) -> bool:
        """Return False if players must remember. Until the end, they can then read only the latest step."""
        return True

    # These methods get only a view, so they can neither cheat nor leak a secret.

    @abstractmethod
    def legal(self, view: ViewT) -> Sequence[ActionT]:
        """Return at least one action for each different choice, or none if the viewer is not to act."""

    @abstractmethod
    def default_action(self, view: ViewT) -> ActionT:
        """Return the action that is played when the seat runs out of time. It must be legal."""

    @abstractmethod
    def bot(self, view: ViewT, level: Level, rng: Random) -> ActionT:
        """Return a bot's action, which must be legal. Only `hard` may take more than a few milliseconds."""

    def coach(self) -> Coach[RulesT, StateT, ActionT, ViewT] | None:
        """Return the coach that gives hints and analysis, or None if the game has none."""
        return None

    def positions(self) -> Positions[RulesT, ViewT, Any] | None:
        """Return what sets up a position to ask the coach about, or None if the game has no such thing."""
        return None

    def scorekeeper(self) -> Scorekeeper[StateT] | None:
        """Return what keeps the score with real cards or dice. With None, only the result is typed in."""
        return None

    # Playing out of turn. `legal` lists what a seat must choose from, and `out_of_turn` what it may do
    # without being asked. A game in which everyone waits for their turn needs none of these four methods.

    def is_interruptible(self, state: StateT) -> bool:
        """Return whether some seat might play out of turn now, judged only by what a spectator sees."""
        return False

    def out_of_turn(self, view: ViewT) -> Sequence[ActionT]:
        """Return at least one action for each choice that the viewer has although they are not to act.

        The referee asks only while the state is interruptible, and only about a seat that is still in.
        """
        return ()

    def bot_out_of_turn(self, view: ViewT, level: Level, rng: Random) -> ActionT | None:
        """Return a bot's action out of turn, or None if it lets the chance go. Every level must be quick."""
        return None

    def interrupts(self, event: EventT) -> bool:
        """Return whether this event ends the open decisions, so that even the same seat is asked afresh."""
        return False

    # These methods return text in the reader's language: see the `language` module. The texts in class
    # attributes, such as `blurb`, stay in English until the site shows them.

    @abstractmethod
    def describe(self, rules: RulesT, seats: int) -> Sequence[str]:
        """Return these rules as plain sentences."""

    @abstractmethod
    def narrate(self, seen: SeenT) -> str | None:
        """Return a line for the match's log, or None for no line. Write `{2}` for the player in seat 2."""

    def narrate_to(self, seen: SeenT, you: int) -> str | None:
        """Return the same line for the player in seat `you`. It may differ only if it mentions them."""
        return self.narrate(seen)

    def discreet(self, seen: SeenT) -> SeenT:
        """Return `seen` without any secret of the viewer's that a neighbour could read off their log."""
        return seen

    # Records, scripts and statistics

    def dice_in(self, event: EventT) -> Sequence[int]:
        """Return the dice that this event threw, in the order in which they were thrown."""
        return ()

    def deck_in(self, event: EventT) -> Sequence[Card]:
        """Return the whole shuffled deck, top card first, if this event dealt it."""
        return ()

    @abstractmethod
    def summary(self, state: StateT, *, over: bool) -> dict[str, object]:
        """Return the game's own fields for the answer to a script. They may hold secrets."""

    def tally(self, rules: RulesT, events: Sequence[EventT], places: Places) -> Sequence[Mapping[str, int]]:
        """Return, for each seat of a finished match, the counts that `statistics` names."""
        return [{} for _ in places]

    # For the conformance suite

    def redeal(self, state: StateT, viewer: int | None, rng: Random) -> StateT:
        """Return the same state, with everything that the viewer has not seen dealt or thrown again."""
        return state

    def cards_in(self, state: StateT) -> Sequence[Card]:
        """Return every card, wherever it lies. Play must never add or remove one."""
        return ()

    # Reading outside input

    def read_rules(
        self, seats: int, preset: str = DEFAULT_PRESET, overrides: Mapping[str, object] | None = None
    ) -> RulesT:
        """Return the preset's rules with the overrides applied. Raise BadRules if they cannot be played."""
        if not self.min_seats <= seats <= self.max_seats:
            fault = _("This game is for {least} to {most} players, not {seats}.")
            raise BadRules(fault.format(least=self.min_seats, most=self.max_seats, seats=seats))
        rules = msgspec.convert(expand(self.options, self.presets, preset, overrides or {}), self.rules_type)
        self.check(rules, seats)
        return rules

    def complete_rules(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Return a stored match's options, adding the default of each option that is newer than the match."""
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
        """Read an action from decoded JSON, ignoring unknown keys. Raise MalformedAction if it is none."""
        try:
            action: ActionT = msgspec.convert((raw,), self._envelope).action
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = str(error).replace("$[0]", "$").removesuffix(" - at `$`")[:120]
            fault = _("That is not an action of this game: {cause}.")
            raise MalformedAction(fault.format(cause=cause)) from None
        return action

    @cached_property
    def _envelope(self) -> Any:
        """Return a struct that wraps any action. msgspec inspects a struct once, but a union every time."""
        any_action: Any = Union[self.action_types]  # noqa: UP007
        return msgspec.defstruct("Envelope", [("action", any_action)], array_like=True)


AnyGame = Game[Any, Any, Any, Any, Any, Any]
