"""Mia, as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import get_args

from games.engine.chance import Chance
from games.engine.contract import Game, Level, Names, Viewer
from games.engine.places import Places
from games.rules.mia import decide, evolve, legal, model, statistics, view, words
from games.rules.mia.actions import MiaAction
from games.rules.mia.bots import easy, hard, medium
from games.rules.mia.coach import MiaCoach
from games.rules.mia.events import MiaEvent, Rolled, RoundOpened
from games.rules.mia.model import State
from games.rules.mia.options import OPTIONS, PRESETS, Rules
from games.rules.mia.view import MiaSeen, View

_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


class Mia(Game[Rules, State, MiaAction, MiaEvent, View, MiaSeen]):
    key = "mia"
    names = Names("Mia", ("Mire", "Mäxchen", "Meiern"))
    blurb = "Two dice under a cup. Say what you like, and hope that they believe you."
    order = 20

    options = OPTIONS
    presets = PRESETS
    rules_type = Rules
    action_types = get_args(MiaAction)
    event_types = get_args(MiaEvent)

    endings = {"last_alive": "Only one player had a life left."}
    statistics = statistics.STATISTICS

    def initial(self, rules: Rules, seats: int) -> State:
        return State(rules, (rules.lives,) * seats, (None,) * seats)

    def setup(self, rules: Rules, seats: int, chance: Chance) -> Sequence[MiaEvent]:
        return [RoundOpened(0)]

    def decide(self, state: State, seat: int, action: MiaAction, chance: Chance) -> Sequence[MiaEvent]:
        return decide.decide(state, seat, action, chance)

    def evolve(self, state: State, event: MiaEvent) -> State:
        return evolve.evolve(state, event)

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return model.still_in(state.lives)

    def standings(self, state: State) -> Places:
        return model.standings(state)

    def ending(self, state: State) -> str:
        return "last_alive"

    def view(self, state: State, viewer: Viewer) -> View:
        return view.view(state, viewer)

    def observe(self, event: MiaEvent, viewer: Viewer) -> MiaSeen:
        return view.observe(event, viewer)

    def legal(self, view: View) -> Sequence[MiaAction]:
        return legal.legal(view)

    def default_action(self, view: View) -> MiaAction:
        return legal.default_action(view)

    def bot(self, view: View, level: Level, rng: Random) -> MiaAction:
        return _BOTS[level](view, rng)

    def coach(self) -> MiaCoach:
        return MiaCoach()

    def describe(self, rules: Rules, seats: int) -> Sequence[str]:
        return words.describe(rules)

    def narrate(self, seen: MiaSeen) -> str | None:
        return words.narrate(seen)

    def discreet(self, seen: MiaSeen) -> MiaSeen:
        return view.SeenRoll(seen.seat, seen.looked, None) if isinstance(seen, view.SeenRoll) else seen

    def dice_in(self, event: MiaEvent) -> Sequence[int]:
        return event.dice if isinstance(event, Rolled) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {"lives": list(state.lives)}

    def tally(self, rules: Rules, events: Sequence[MiaEvent], places: Places) -> Sequence[Mapping[str, int]]:
        return statistics.tally(events, len(places))

    def redeal(self, state: State, viewer: int | None, rng: Random) -> State:
        return view.redeal(state, viewer, rng)


GAME = Mia()
