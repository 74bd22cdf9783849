"""What happened. These are stored for ever, and each states a consequence rather than a rule."""

from games.engine.messages import Event
from games.rules.mia.ladder import Dice


class RoundOpened(Event, frozen=True, tag="round_opened"):
    seat: int


class Rolled(Event, frozen=True, tag="rolled"):
    seat: int
    dice: Dice  # in the order thrown
    looked: bool


class Announced(Event, frozen=True, tag="announced"):
    seat: int
    value: int
    owner: int
    to: int
    as_they_lie: bool
    bluff: bool  # more than the dice, which this seat had seen


class Passed(Event, frozen=True, tag="passed"):
    seat: int
    to: int


class Called(Event, frozen=True, tag="called"):
    seat: int
    accused: int
    claim: int
    dice: Dice
    loser: int
    cost: int


class Conceded(Event, frozen=True, tag="conceded"):
    seat: int
    claimant: int
    claim: int
    cost: int


class LivesLost(Event, frozen=True, tag="lives_lost"):
    seat: int
    lost: int
    left: int


class KnockedOut(Event, frozen=True, tag="knocked_out"):
    seat: int
    place: int


AnyEvent = RoundOpened | Rolled | Announced | Passed | Called | Conceded | LivesLost | KnockedOut

# The first release's name.
MiaEvent = AnyEvent
