"""Mia's `Game` class, which connects the other modules of this package to the engine."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.contract import Game, Level, Names
from games.engine.language import gettext_noop as N_, pgettext_noop as NP_
from games.rules.mia import model, seen as saw, words
from games.rules.mia.actions import AnyAction
from games.rules.mia.bots import easy, hard, medium
from games.rules.mia.coach import MiaCoach
from games.rules.mia.decide import decide, leave
from games.rules.mia.events import AnyEvent, Rolled, RoundOpened
from games.rules.mia.evolve import evolve
from games.rules.mia.legal import default_action, legal
from games.rules.mia.model import State
from games.rules.mia.options import OPTIONS, PRESETS, Rules
from games.rules.mia.positions import MiaPositions
from games.rules.mia.scorekeeper import MiaScorekeeper
from games.rules.mia.seen import AnySeen, observe
from games.rules.mia.tally import STATISTICS, tally
from games.rules.mia.view import View, view_of

_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


class Mia(Game[Rules, State, AnyAction, AnyEvent, View, AnySeen]):
    key = "mia"
    names = Names(
        NP_("name", "Mia"), also=(NP_("name", "Mire"), NP_("name", "Mäxchen"), NP_("name", "Meiern"))
    )
    blurb = N_("Two dice under a cup. Say what you like, and hope that they believe you.")
    order = 20
    loser_starts = True

    options = OPTIONS
    presets = PRESETS
    rules_type = Rules
    action_types = get_args(AnyAction)
    event_types = get_args(AnyEvent)
    view_type = View
    seen_types = get_args(AnySeen)

    endings = words.ENDINGS
    statistics = STATISTICS
    bot_strengths = {"easy": 0.297, "medium": 0.5, "hard": 0.822}

    # Functions in this package's other modules serve as these methods.
    decide = staticmethod(decide)
    leave = staticmethod(leave)
    evolve = staticmethod(evolve)
    standings = staticmethod(model.standings)
    view = staticmethod(view_of)
    observe = staticmethod(observe)
    legal = staticmethod(legal)
    default_action = staticmethod(default_action)
    describe = staticmethod(words.describe)
    narrate = staticmethod(words.narrate)
    narrate_to = staticmethod(words.narrate)
    tally = staticmethod(tally)

    def initial(self, rules: Rules, seats: int) -> State:
        return State(rules, (rules.lives,) * seats, (None,) * seats)

    def setup(self, rules: Rules, seats: int, chance: Chance) -> Sequence[AnyEvent]:
        return [RoundOpened(0)]

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return model.still_in(state.lives)

    def ending(self, state: State) -> str:
        return state.rules.ends

    def bot(self, view: View, level: Level, rng: Random) -> AnyAction:
        return _BOTS[level](view, rng)

    def positions(self) -> MiaPositions:
        return MiaPositions()

    def coach(self) -> MiaCoach:
        return MiaCoach()

    def scorekeeper(self) -> MiaScorekeeper:
        return MiaScorekeeper()

    def discreet(self, seen: AnySeen) -> AnySeen:
        return replace(seen, dice=None) if isinstance(seen, saw.Rolled) else seen

    def dice_in(self, event: AnyEvent) -> Sequence[int]:
        return event.dice if isinstance(event, Rolled) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {"lives": list(state.lives)}

    def redeal(self, state: State, viewer: int | None, rng: Random) -> State:
        cup = state.cup
        if cup is None or state.dice_known_to(viewer):
            return state
        return replace(state, cup=replace(cup, dice=(rng.randint(1, 6), rng.randint(1, 6))))


GAME = Mia()
