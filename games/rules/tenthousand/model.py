"""The state of a game of 10,000. Nothing in it is secret."""

from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec import Struct

from games.engine.places import Places, places_by
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.options import BUSTS_TO_PAY, Rules

Banking = Literal[
    "too_little", "scores", "starts_last_round", "wins", "takes_lead", "falls_short", "must_roll"
]


class Bust(Struct, frozen=True):
    seat: int
    dice: Dice
    lost: int
    wiped: int | None
    penalty: int = 0  # the points that it took from the score, as the third bust in a row


class Offer(Struct, frozen=True):
    """The turn just banked, which the seat to act may take over."""

    points: int
    dice: int  # how many dice the seat would throw
    aside: tuple[Dice, ...]


class Race(NamedTuple):
    """Says who has a turn to come."""

    rules: Rules
    seats: int
    starter: int
    closer: int | None  # who began the last round
    left: tuple[int, ...]

    def seats_after(self, seat: int) -> list[int]:
        """Return the other seats in order of play. In the last round, only those with a turn to come."""
        stop = self.starter if self.rules.equal_turns and self.closer is not None else self.closer
        order = [(seat + offset) % self.seats for offset in range(1, self.seats)]
        return [other for other in takewhile(lambda other: other != stop, order) if other not in self.left]

    def chasers(self, seat: int) -> list[int]:
        """Return the seats that would still have a turn, if this one ended its turn past the target."""
        if not (self.rules.last_round or self.rules.equal_turns):
            return []
        return self._replace(closer=seat if self.closer is None else self.closer).seats_after(seat)


class State(Struct, frozen=True):
    rules: Rules
    scores: tuple[int, ...]
    # By seat: the order in which the scores were banked, earliest lowest. It is 0 on a score of 0.
    banked_at: tuple[int, ...]
    # By seat: what its last turn banked, 0 for a bust, or None before its first.
    last_turns: tuple[int | None, ...]
    turn: int | None = None
    roll: Dice = ()  # the dice to choose from; none before a turn's first roll
    aside: tuple[Dice, ...] = ()  # the dice kept from each roll since all the dice were last thrown
    turn_points: int = 0
    last_bust: Bust | None = None
    closer: int | None = None  # who began the last round
    outright_winner: int | None = None
    previous: int | None = None  # whose turn ended last
    busts: tuple[int, ...] = ()  # each seat's busts in a row; empty if busts cost nothing
    offer: Offer | None = None
    left: tuple[int, ...] = ()  # the seats that forfeited, and have no score
    starter: int = 0  # who had the first turn

    @property
    def race(self) -> Race:
        return Race(self.rules, len(self.scores), self.starter, self.closer, self.left)

    def standings(self) -> Places:
        return places_by(
            [
                (seat != self.outright_winner, -score, self.banked_at[seat])
                for seat, score in enumerate(self.scores)
            ]
        )

    def penalty_for_bust(self, seat: int) -> int:
        """Return the points that a bust would now take from that seat's score."""
        third = self.busts and self.busts[seat] + 1 == BUSTS_TO_PAY
        return min(self.rules.three_busts, self.scores[seat]) if third else 0

    def outcome_of_banking(self, seat: int, points: int, *, hot: bool = False) -> Banking:
        rules, score = self.rules, self.scores[seat] + points
        if hot and rules.hot_dice == "must_roll":
            return "must_roll"
        if points < rules.least_to_bank(self.scores[seat]):
            return "too_little"
        if self.closer is not None:
            return "takes_lead" if score > max(self.scores) else "falls_short"
        if score < rules.target:
            return "scores"
        return "starts_last_round" if self.race.chasers(seat) else "wins"
