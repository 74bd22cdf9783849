"""The table. Nothing on it is secret."""

from typing import Literal

from msgspec import Struct

from games.engine.places import Places, places_by
from games.rules.tenthousand import actions, events
from games.rules.tenthousand.dice import Dice as Dice
from games.rules.tenthousand.options import Rules

Banking = Literal["too_little", "scores", "starts_last_round", "wins", "takes_lead", "falls_short"]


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
    previous: int | None = None  # whose turn ended last

    def standings(self) -> Places:
        return places_by(
            [
                (seat != self.outright_winner, -score, self.banked_at[seat])
                for seat, score in enumerate(self.scores)
            ]
        )

    def outcome_of_banking(self, seat: int, points: int) -> Banking:
        rules, score = self.rules, self.scores[seat] + points
        if points < rules.least_to_bank(self.scores[seat]):
            return "too_little"
        if self.closer is not None:
            return "takes_lead" if score > max(self.scores) else "falls_short"
        if score < rules.target:
            return "scores"
        return "starts_last_round" if rules.last_round else "wins"


# The first release's names.
Roll = actions.Roll
Keep = actions.Keep
Play = actions.AnyAction
RolledOff = events.RolledOff
Rolled = events.Rolled
Kept = events.Kept
Banked = events.Banked
Busted = events.Busted
LastRoundBegan = events.LastRoundBegan
WonOutright = events.WonOutright
Happening = events.AnyEvent
