"""The events that the log stores for ever. Each states a consequence, so a replay needs no rules."""

from games.engine.messages import Event
from games.rules.mia.ladder import Dice
from games.rules.mia.model import Claim, Cup, Move


class RoundOpened(Event, frozen=True, tag="round_opened"):
    seat: int


class Rolled(Event, frozen=True, tag="rolled"):
    seat: int
    dice: Dice  # in the order thrown
    looked: bool
    again: bool = False  # a second roll before the claim


class Announced(Event, frozen=True, tag="announced"):
    seat: int
    value: int
    owner: int
    to: int
    as_they_lie: bool
    bluff: bool  # the claim is higher than the dice, and this seat had seen them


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


class Uncovered(Event, frozen=True, tag="uncovered"):
    """The claim of Mia that this seat has just made lifts the cup."""

    seat: int
    to: int
    dice: Dice
    true: bool
    cost: int  # to everyone else if it is true, and to this seat if not


class LivesLost(Event, frozen=True, tag="lives_lost"):
    seat: int
    lost: int
    left: int


class KnockedOut(Event, frozen=True, tag="knocked_out"):
    seat: int
    place: int


class Left(Event, frozen=True, tag="left"):
    seat: int
    ends_round: bool


class SetUp(Event, frozen=True, tag="set_up"):
    """The match starts from a position, with seat 0 to act. The structs in it are stored too."""

    lives: tuple[int, ...]
    places: tuple[int | None, ...]
    must_announce: bool
    claim: Claim | None
    cup: Cup | None
    trail: tuple[Move, ...]


AnyEvent = (
    SetUp
    | RoundOpened
    | Rolled
    | Announced
    | Passed
    | Called
    | Conceded
    | Uncovered
    | LivesLost
    | KnockedOut
    | Left
)
