"""10,000, as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine.chance import Chance
from games.engine.contract import Game, Level, Names, Viewer
from games.engine.places import Places
from games.rules.tenthousand import bots, words
from games.rules.tenthousand.coach import TenThousandCoach
from games.rules.tenthousand.decide import decide, roll_off
from games.rules.tenthousand.evolve import evolve
from games.rules.tenthousand.model import (
    Banked,
    Busted,
    Happening,
    Keep,
    Kept,
    LastRoundBegan,
    Play,
    Roll,
    Rolled,
    RolledOff,
    State,
    WonOutright,
)
from games.rules.tenthousand.options import OPTIONS, PRESETS, Rules
from games.rules.tenthousand.seen import Sight, observe
from games.rules.tenthousand.tally import STATISTICS, tally
from games.rules.tenthousand.view import ROLL, View, default_action, legal, view


class TenThousand(Game[Rules, State, Play, Happening, View, Sight]):
    key = "tenthousand"
    names = Names("10,000", also=("Farkle", "Zilch"))
    blurb = "Push your luck with six dice. Bank your points, or roll again and risk the lot."
    order = 30

    options = OPTIONS
    presets = PRESETS
    rules_type = Rules
    action_types = (Roll, Keep)
    event_types = (RolledOff, Rolled, Kept, Banked, Busted, LastRoundBegan, WonOutright)

    endings = {
        "target": "The first to reach the target wins.",
        "last_round": "The last round is over, and the highest score wins.",
        "six_alike": "Six alike wins on the spot.",
    }
    statistics = STATISTICS

    def initial(self, rules: Rules, seats: int) -> State:
        return State(rules, scores=(0,) * seats, banked_at=(0,) * seats, last_turns=(None,) * seats)

    def setup(self, rules: Rules, seats: int, chance: Chance) -> Sequence[Happening]:
        return roll_off(seats, chance)

    def decide(self, state: State, seat: int, action: Play, chance: Chance) -> Sequence[Happening]:
        return decide(state, seat, action, chance)

    def evolve(self, state: State, event: Happening) -> State:
        return evolve(state, event)

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return tuple(range(len(state.scores)))

    def standings(self, state: State) -> Places:
        return state.standings()

    def ending(self, state: State) -> str:
        if state.outright_winner is not None:
            return "six_alike"
        return "target" if state.closer is None else "last_round"

    def view(self, state: State, viewer: Viewer) -> View:
        return view(state, viewer)

    def observe(self, event: Happening, viewer: Viewer) -> Sight:
        return observe(event)

    def legal(self, view: View) -> Sequence[Play]:
        return legal(view)

    def default_action(self, view: View) -> Play:
        return default_action(view)

    def bot(self, view: View, level: Level, rng: Random) -> Play:
        if not view.roll:
            return ROLL
        if level == "easy":
            return bots.easy(view, rng)
        return bots.medium(view) if level == "medium" else bots.hard(view)

    def coach(self) -> TenThousandCoach:
        return TenThousandCoach()

    def describe(self, rules: Rules, seats: int) -> Sequence[str]:
        return words.describe(rules, seats)

    def narrate(self, seen: Sight) -> str:
        return words.narrate(seen)

    def dice_in(self, event: Happening) -> Sequence[int]:
        return event.dice if isinstance(event, (Rolled, RolledOff)) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {"scores": list(state.scores), "turn_points": 0 if over else state.turn_points}

    def tally(self, rules: Rules, events: Sequence[Happening], places: Places) -> Sequence[Mapping[str, int]]:
        return tally(events, len(places))


GAME = TenThousand()
