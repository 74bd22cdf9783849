"""The smallest whole game: throw a die or wait, and go out on reaching the goal.

The referee's tests play it, so that they depend on no real game. It is also a model for a new one.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import Game, Names
from games.engine.messages import Action, Event, Seen
from games.engine.options import Number, Preset
from games.engine.places import places_by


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


class Race(Game):
    key = "race"
    names = Names("Race", also=())
    blurb = "First to the goal."
    options = (Number(key="goal", label="Goal", help="The square to reach.", minimum=1, maximum=30),)
    presets = (Preset("classic", "Classic", "Twelve squares.", Rules(goal=12)),)
    rules_type = Rules
    action_types = (Throw, Wait)
    event_types = (Threw, TurnPassed)
    endings = {"one_left": "All but one player reached the goal."}

    def initial(self, rules, seats):
        return State(rules, (0,) * seats)

    def setup(self, rules, seats, chance):
        return [TurnPassed(0)]

    def decide(self, state, seat, action, chance):
        events = []
        if isinstance(action, Throw):
            (die,) = chance.roll(1)
            events.append(Threw(seat, die, home=state.squares[seat] + die >= state.rules.goal))
            state = self.evolve(state, events[0])
        racing = self.in_play(state)
        following = next((other for other in racing if other > seat), racing[0])
        return [*events, TurnPassed(following if len(racing) > 1 else None)]

    def evolve(self, state, event):
        if isinstance(event, TurnPassed):
            return replace(state, turn=event.to)
        squares = tuple(at + event.die * (seat == event.seat) for seat, at in enumerate(state.squares))
        return replace(state, squares=squares, home=(*state.home, event.seat) if event.home else state.home)

    def waiting_on(self, state):
        return () if state.turn is None else (state.turn,)

    def in_play(self, state):
        return tuple(seat for seat in range(len(state.squares)) if seat not in state.home)

    def standings(self, state):
        home = state.home
        return places_by(
            [(0, home.index(s)) if s in home else (1, -at) for s, at in enumerate(state.squares)]
        )

    def ending(self, state):
        return "one_left"

    def view(self, state, viewer):
        return View(state.squares, my_turn=viewer in self.waiting_on(state))

    def observe(self, event, viewer):
        return SeenThrow(event.seat, event.die) if isinstance(event, Threw) else None

    def legal(self, view):
        return [Throw(), Wait()] if view.my_turn else []

    def default_action(self, view):
        return Throw()

    def bot(self, view, level, rng):
        return Throw()

    def describe(self, rules, seats):
        return [f"The first to square {rules.goal} wins."]

    def narrate(self, seen):
        return f"{{{seen.seat}}} threw a {seen.die}."

    def dice_in(self, event):
        return (event.die,) if isinstance(event, Threw) else ()

    def summary(self, state, *, over):
        return {"squares": state.squares}


RACE = Race()
