"""The state of a game, including its secrets. Clients get a `View` instead."""

from typing import Literal

from msgspec import Struct

from games.engine.cards import Card
from games.engine.places import Places, places_by
from games.rules.shithead.cards import Cards
from games.rules.shithead.options import Rules

BURNING_RUN = 4
STALEMATE_ACTIONS = 100

ThreatKind = Literal["miss", "attack", "dump"]
Ending = Literal["one_left", "stalemate"]


class Threat(Struct, frozen=True):
    kind: ThreatKind
    total: int  # turns to miss, cards to take, or dump cards laid
    by: int  # the seat that last added to it


class PlayerState(Struct, frozen=True):
    hand: Cards = ()  # sorted, as are `face_up` and `known`
    face_up: Cards = ()
    blind: tuple[Card | None, ...] = ()  # by slot
    known: Cards = ()  # the cards in hand that everyone saw go there
    owed: int = 0  # turns to sit out
    sealed: Cards | None = None  # the face-up cards chosen, until everyone has chosen

    @property
    def cards_left(self) -> int:
        return len(self.hand) + len(self.face_up) + len(self.blind) - self.blind.count(None)


class State(Struct, frozen=True):
    rules: Rules
    players: tuple[PlayerState, ...]
    stock: Cards = ()  # top first
    pile: Cards = ()  # bottom first
    burnt: Cards = ()
    swapping: bool = False
    to_act: tuple[int, ...] = ()
    direction: int = 1  # 1 for clockwise, -1 for anticlockwise
    lead_lowest: bool = False  # the first play is still to come, and must be of the lowest rank
    laid_by: int | None = None  # who laid the top card
    drawn: Cards = ()  # what that player drew, if laying it was the latest action
    threat: Threat | None = None
    idle: int = 0  # actions in a row without progress
    out: tuple[int, ...] = ()  # in the order they went out
    ending: Ending | None = None
    left: tuple[int, ...] = ()  # the seats that forfeited
    aside_face_up: Cards = ()  # these three hold the cards of those seats
    aside_known: Cards = ()
    aside_hidden: Cards = ()


def in_play(state: State) -> tuple[int, ...]:
    gone = state.out + state.left
    return tuple([seat for seat in range(len(state.players)) if seat not in gone])


def standings(state: State) -> Places:
    return places_by(
        [
            (0, state.out.index(seat)) if seat in state.out else (1 + (seat in state.left), player.cards_left)
            for seat, player in enumerate(state.players)
        ]
    )
