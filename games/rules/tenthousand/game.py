"""The `Game` class of 10,000, which connects the other modules of this package to the engine."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from games.engine.contract import Game, Level, Names
from games.engine.language import gettext_noop as N_, pgettext_noop as NP_
from games.engine.places import Places
from games.rules.tenthousand import words
from games.rules.tenthousand.actions import AnyAction
from games.rules.tenthousand.bots import easy, hard, medium
from games.rules.tenthousand.coach import TenThousandCoach
from games.rules.tenthousand.decide import decide, leave, roll_off
from games.rules.tenthousand.events import AnyEvent, Rolled, RolledOff
from games.rules.tenthousand.evolve import evolve
from games.rules.tenthousand.legal import ROLL, default_action, legal
from games.rules.tenthousand.model import State
from games.rules.tenthousand.options import OPTIONS, PRESETS, Rules, check
from games.rules.tenthousand.positions import TenThousandPositions
from games.rules.tenthousand.scorekeeper import TenThousandScorekeeper
from games.rules.tenthousand.seen import AnySeen, observe
from games.rules.tenthousand.tally import STATISTICS, tally
from games.rules.tenthousand.view import View, view_of

_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


class TenThousand(Game[Rules, State, AnyAction, AnyEvent, View, AnySeen]):
    key = "tenthousand"
    names = Names(NP_("name", "10,000"), also=(NP_("name", "Farkle"), NP_("name", "Zilch")))
    blurb = N_("Push your luck with six dice. Bank your points, or roll again and risk the lot.")
    order = 30

    options = OPTIONS
    presets = PRESETS
    rules_type = Rules
    action_types = get_args(AnyAction)
    event_types = get_args(AnyEvent)
    view_type = View
    seen_types = get_args(AnySeen)

    endings = words.ENDINGS
    statistics = STATISTICS
    bot_strengths = {"easy": 0.401, "medium": 0.5, "hard": 0.6}

    # Functions in this package's other modules serve as these methods.
    check = staticmethod(check)
    setup = staticmethod(roll_off)
    decide = staticmethod(decide)
    leave = staticmethod(leave)
    evolve = staticmethod(evolve)
    view = staticmethod(view_of)
    observe = staticmethod(observe)
    legal = staticmethod(legal)
    default_action = staticmethod(default_action)
    describe = staticmethod(words.describe)
    narrate = staticmethod(words.narrate)
    narrate_to = staticmethod(words.narrate)
    tally = staticmethod(tally)

    def initial(self, rules: Rules, seats: int) -> State:
        zeros = (0,) * seats
        return State(rules, zeros, zeros, (None,) * seats, busts=zeros if rules.three_busts else ())

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(state.scores)) if seat not in state.left)

    def standings(self, state: State) -> Places:
        return state.standings()

    def ending(self, state: State) -> str:
        if state.outright_winner is not None:
            return "six_alike"
        if state.rules.equal_turns:
            return "equal_turns"
        return "target" if state.closer is None else "last_round"

    def bot(self, view: View, level: Level, rng: Random) -> AnyAction:
        return _BOTS[level](view, rng) if view.roll or view.offer else ROLL

    def positions(self) -> TenThousandPositions:
        return TenThousandPositions()

    def coach(self) -> TenThousandCoach:
        return TenThousandCoach()

    def scorekeeper(self) -> TenThousandScorekeeper:
        return TenThousandScorekeeper()

    def dice_in(self, event: AnyEvent) -> Sequence[int]:
        return event.dice if isinstance(event, (Rolled, RolledOff)) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {"scores": list(state.scores), "turn_points": 0 if over else state.turn_points}


GAME = TenThousand()
