"""Race is a whole game in one file: throw a die or wait, and go out when you reach the goal.

It imports only the documented modules, so it is the model for a new game (see docs/adding-a-game.md).
The referee's tests also play it, so that they depend on no real game.
"""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.contract import Game, Level, Names, Viewer
from games.engine.language import gettext as _, gettext_noop as N_, mention, pgettext_noop as NP_
from games.engine.messages import Action, Event, Seen
from games.engine.options import Number, Preset
from games.engine.places import Places, places_by


class Rules(Struct, frozen=True):
    goal: int


class State(Struct, frozen=True):
    rules: Rules
    squares: tuple[int, ...]
    home: tuple[int, ...] = ()
    turn: int | None = None


class View(Struct, frozen=True):
    squares: tuple[int, ...]
    my_turn: bool


class Throw(Action, frozen=True, tag="throw"):
    pass


class Wait(Action, frozen=True, tag="wait"):
    pass


class Threw(Event, frozen=True, tag="threw"):
    seat: int
    die: int
    home: bool


class TurnPassed(Event, frozen=True, tag="turn_passed"):
    to: int | None


class SeenThrow(Seen, frozen=True, tag="threw"):
    seat: int
    die: int


AnyAction = Throw | Wait
AnyEvent = Threw | TurnPassed


class Race(Game[Rules, State, AnyAction, AnyEvent, View, SeenThrow]):
    key = "race"
    names = Names(NP_("name", "Race"), also=())
    blurb = N_("First to the goal.")
    options = (Number(key="goal", label=N_("Goal"), help=N_("The square to reach."), minimum=1, maximum=30),)
    presets = (Preset("classic", N_("Classic"), N_("Twelve squares."), Rules(goal=12)),)
    rules_type = Rules
    action_types = (Throw, Wait)
    event_types = (Threw, TurnPassed)
    view_type = View
    seen_types = (SeenThrow,)
    endings = {"one_left": N_("All but one player reached the goal.")}

    def initial(self, rules: Rules, seats: int) -> State:
        return State(rules, (0,) * seats)

    def setup(self, rules: Rules, seats: int, chance: Chance) -> list[AnyEvent]:
        return [TurnPassed(0)]

    def decide(self, state: State, seat: int, action: AnyAction, chance: Chance) -> list[AnyEvent]:
        events: list[AnyEvent] = []
        if isinstance(action, Throw):
            (die,) = chance.roll(1)
            events.append(Threw(seat, die, home=state.squares[seat] + die >= state.rules.goal))
            state = self.evolve(state, events[0])
        racing = self.in_play(state)
        following = next((other for other in racing if other > seat), racing[0])
        return [*events, TurnPassed(following if len(racing) > 1 else None)]

    def evolve(self, state: State, event: AnyEvent) -> State:
        if isinstance(event, TurnPassed):
            return replace(state, turn=event.to)
        squares = tuple(at + event.die * (seat == event.seat) for seat, at in enumerate(state.squares))
        return replace(state, squares=squares, home=(*state.home, event.seat) if event.home else state.home)

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(state.squares)) if seat not in state.home)

    def standings(self, state: State) -> Places:
        home = state.home
        return places_by(
            [(0, home.index(s)) if s in home else (1, -at) for s, at in enumerate(state.squares)]
        )

    def ending(self, state: State) -> str:
        return "one_left"

    def view(self, state: State, viewer: Viewer) -> View:
        return View(state.squares, my_turn=viewer in self.waiting_on(state))

    def observe(self, event: AnyEvent, viewer: Viewer) -> SeenThrow | None:
        return SeenThrow(event.seat, event.die) if isinstance(event, Threw) else None

    def legal(self, view: View) -> list[AnyAction]:
        return [Throw(), Wait()] if view.my_turn else []

    def default_action(self, view: View) -> AnyAction:
        return Throw()

    def bot(self, view: View, level: Level, rng: Random) -> AnyAction:
        return Throw()

    def describe(self, rules: Rules, seats: int) -> list[str]:
        return [_("The first to square {goal} wins.").format(goal=rules.goal)]

    def narrate(self, seen: SeenThrow) -> str:
        return _("{player} threw a {die}.").format(player=mention(seen.seat), die=seen.die)

    def dice_in(self, event: AnyEvent) -> tuple[int, ...]:
        return (event.die,) if isinstance(event, Threw) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {"squares": state.squares}


GAME = Race()
