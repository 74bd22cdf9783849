"""Shithead's `Game` class, which connects the other modules of this package to the engine."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from games.engine.cards import Card, read_card
from games.engine.chance import Chance
from games.engine.contract import Game, Level, Names
from games.engine.errors import MalformedAction
from games.engine.language import gettext as _, gettext_noop as N_, pgettext_noop as NP_
from games.rules.shithead import model, words
from games.rules.shithead.actions import AnyAction, JumpIn, PickUp, Play, Swap
from games.rules.shithead.bots import easy, hard, medium
from games.rules.shithead.cards import Cards, in_order
from games.rules.shithead.coach import ShitheadCoach
from games.rules.shithead.deal import deal, deck_of
from games.rules.shithead.decide import decide, leave
from games.rules.shithead.events import AnyEvent, Burnt, Dealt, SetUp
from games.rules.shithead.evolve import evolve
from games.rules.shithead.legal import default_action, legal, out_of_turn
from games.rules.shithead.model import PlayerState, State
from games.rules.shithead.options import OPTIONS, PRESETS, Rules, check
from games.rules.shithead.positions import ShitheadPositions
from games.rules.shithead.redeal import cards_in, redeal
from games.rules.shithead.seen import AnySeen, observe
from games.rules.shithead.tally import STATISTICS, tally
from games.rules.shithead.view import View, view_of

MAX_CARDS_IN_ACTION = 16  # every card of a rank in four packs
_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}
_JUMPERS = {"easy": easy.jump, "medium": medium.jump, "hard": hard.jump}
_OTHER_NAMES = (NP_("name", "Shed"), NP_("name", "Karma"), NP_("name", "Tags"))


class Shithead(Game[Rules, State, AnyAction, AnyEvent, View, AnySeen]):
    key = "shithead"
    names = Names(
        NP_("name", "Shithead"), also=(NP_("name", "Palace"), *_OTHER_NAMES), loser=NP_("name", "shithead")
    )
    family_names = Names(NP_("name", "Palace"), also=_OTHER_NAMES, loser=NP_("name", "silly-billy"))
    blurb = N_("Beat the top card or pick up the pile. Play your last three blind, and don't be last out.")
    order = 10

    options = OPTIONS
    presets = PRESETS
    rules_type = Rules
    action_types = get_args(AnyAction)
    event_types = get_args(AnyEvent)
    view_type = View
    seen_types = get_args(AnySeen)
    endings = words.ENDINGS
    statistics = STATISTICS
    bot_strengths = {"easy": 0.33, "medium": 0.5, "hard": 0.854}

    # Functions in this package's other modules serve as these methods.
    check = staticmethod(check)
    setup = staticmethod(deal)
    leave = staticmethod(leave)
    evolve = staticmethod(evolve)
    in_play = staticmethod(model.in_play)
    standings = staticmethod(model.standings)
    view = staticmethod(view_of)
    observe = staticmethod(observe)
    legal = staticmethod(legal)
    out_of_turn = staticmethod(out_of_turn)
    default_action = staticmethod(default_action)
    describe = staticmethod(words.describe)
    narrate = staticmethod(words.narrate)
    narrate_to = staticmethod(words.narrate)
    tally = staticmethod(tally)
    redeal = staticmethod(redeal)
    cards_in = staticmethod(cards_in)

    def initial(self, rules: Rules, seats: int) -> State:
        return State(rules, (PlayerState(),) * seats)

    def decide(self, state: State, seat: int, action: AnyAction, chance: Chance) -> Sequence[AnyEvent]:
        return decide(state, seat, action)

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return state.to_act

    def ending(self, state: State) -> str:
        assert state.ending is not None
        return state.ending

    def bot(self, view: View, level: Level, rng: Random) -> AnyAction:
        return _BOTS[level](view, rng)

    def is_interruptible(self, state: State) -> bool:
        return (state.rules.jump_in or state.rules.add_drawn) and bool(state.pile)

    def bot_out_of_turn(self, view: View, level: Level, rng: Random) -> JumpIn | None:
        return _JUMPERS[level](view, rng)

    def interrupts(self, event: AnyEvent) -> bool:
        return isinstance(event, Burnt)

    def keeps_history(self, rules: Rules) -> bool:
        return rules.picked_up == "shown"

    def positions(self) -> ShitheadPositions:
        return ShitheadPositions()

    def coach(self) -> ShitheadCoach:
        return ShitheadCoach()

    def deck_in(self, event: AnyEvent) -> Sequence[Card]:
        if isinstance(event, SetUp):
            return event.deck
        return deck_of(event) if isinstance(event, Dealt) else ()

    def summary(self, state: State, *, over: bool) -> dict[str, object]:
        return {
            "hands": [sorted(player.hand) for player in state.players],
            "face_up": [sorted(player.face_up) for player in state.players],
            "pile_size": len(state.pile),
            "stock_size": len(state.stock),
        }

    def read_action(self, raw: object) -> AnyAction:
        if isinstance(raw, dict) and raw.get("type") == "pickup":
            return PickUp(_card_or_none(raw.get("card")))
        action = super().read_action(raw)
        if isinstance(action, Play | JumpIn):
            return type(action)(_read_cards(action.cards))
        if isinstance(action, Swap):
            return Swap(_read_cards(action.face_up))
        return action


def _card_or_none(typed: object) -> Card | None:
    """Read a pick-up's card, or return None if it is not one. The rules ask for a card if they need it."""
    try:
        return read_card(typed)
    except ValueError:
        return None


def _read_cards(typed: Cards) -> Cards:
    if len(typed) > MAX_CARDS_IN_ACTION:
        raise MalformedAction(_("An action lists at most {most} cards.").format(most=MAX_CARDS_IN_ACTION))
    try:
        return in_order(map(read_card, typed))
    except ValueError as error:
        raise MalformedAction(str(error)) from None


GAME = Shithead()
