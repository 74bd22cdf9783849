"""The state of a match, and the actions and events that the log stores."""

from typing import Literal

from msgspec import Struct

from games.engine.messages import Action, Event
from games.engine.places import Places, places_by
from games.rules.tenthousand.options import Rules

Dice = tuple[int, ...]


class Roll(Action, frozen=True, tag="roll"):
    """Start a turn."""


class Keep(Action, frozen=True, tag="keep"):
    dice: Dice
    then: Literal["roll", "bank"]


Play = Roll | Keep


class RolledOff(Event, frozen=True, tag="rolled_off"):
    """These seats threw one die each for the start. `starter` is None after a tie."""

    seats: tuple[int, ...]
    dice: Dice
    starter: int | None


class Rolled(Event, frozen=True, tag="rolled"):
    seat: int
    dice: Dice


class Kept(Event, frozen=True, tag="kept"):
    """`hot` means that all six dice have now scored."""

    seat: int
    dice: Dice
    points: int
    hot: bool


class Banked(Event, frozen=True, tag="banked"):
    """`next_seat` is None, here and after a bust, when that was the last turn of the match."""

    seat: int
    points: int
    score: int
    next_seat: int | None


class Busted(Event, frozen=True, tag="busted"):
    """`lost` is the turn's points. `wiped` is the score that four 2s took too, or None for a plain bust."""

    seat: int
    lost: int
    wiped: int | None
    next_seat: int | None


class LastRoundBegan(Event, frozen=True, tag="last_round_began"):
    seat: int


class WonOutright(Event, frozen=True, tag="won_outright"):
    seat: int


Happening = RolledOff | Rolled | Kept | Banked | Busted | LastRoundBegan | WonOutright


class Bust(Struct, frozen=True):
    seat: int
    dice: Dice
    lost: int
    wiped: int | None


class State(Struct, frozen=True):
    rules: Rules
    scores: tuple[int, ...]
    # By seat: the order in which the scores were banked, earliest lowest. It is 0 on a score of 0.
    banked_at: tuple[int, ...]
    # By seat: what its last turn banked, 0 for a bust, or None before its first.
    last_turns: tuple[int | None, ...]
    turn: int | None = None
    roll: Dice = ()  # the dice to choose from; none before a turn's first roll
    aside: tuple[Dice, ...] = ()  # kept from each roll since all six were last thrown
    turn_points: int = 0
    last_bust: Bust | None = None
    closer: int | None = None  # who began the last round
    outright_winner: int | None = None

    def standings(self) -> Places:
        return places_by(
            [
                (seat != self.outright_winner, -score, self.banked_at[seat])
                for seat, score in enumerate(self.scores)
            ]
        )
