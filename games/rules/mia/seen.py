"""Turns each event into what one viewer saw of it. `dice` is None if that viewer did not see them."""

from games.engine.contract import Reveal, Viewer
from games.engine.messages import Seen
from games.rules.mia import events as ev
from games.rules.mia.ladder import Dice


class RoundOpened(Seen, frozen=True, tag="round_opened"):
    seat: int


class Rolled(Seen, frozen=True, tag="rolled"):
    seat: int
    looked: bool
    dice: Dice | None
    again: bool = False


class Announced(Seen, frozen=True, tag="announced"):
    seat: int
    value: int
    matched: bool
    as_they_lie: bool


class Passed(Seen, frozen=True, tag="passed"):
    seat: int
    to: int


class Called(Seen, frozen=True, tag="called"):
    seat: int
    accused: int
    claim: int
    dice: Dice
    loser: int


class Conceded(Seen, frozen=True, tag="conceded"):
    seat: int


class Uncovered(Seen, frozen=True, tag="uncovered"):
    seat: int
    dice: Dice
    true: bool


class LivesLost(Seen, frozen=True, tag="lives_lost"):
    seat: int
    lost: int
    left: int


class KnockedOut(Seen, frozen=True, tag="knocked_out"):
    seat: int
    place: int


class Left(Seen, frozen=True, tag="left"):
    seat: int
    ends_round: bool


AnySeen = (
    RoundOpened | Rolled | Announced | Passed | Called | Conceded | Uncovered | LivesLost | KnockedOut | Left
)


def observe(event: ev.AnyEvent, viewer: Viewer) -> AnySeen | None:
    match event:
        case ev.RoundOpened(seat):
            return RoundOpened(seat)
        case ev.Rolled(seat, dice, looked, again):
            shown = viewer is Reveal.ALL or (looked and viewer == seat)
            return Rolled(seat, looked, dice if shown else None, again)
        case ev.Announced(seat, value, owner):
            return Announced(seat, value, owner != seat, event.as_they_lie)
        case ev.Passed(seat, to):
            return Passed(seat, to)
        case ev.Called(seat, accused, claim, dice, loser):
            return Called(seat, accused, claim, dice, loser)
        case ev.Conceded(seat):
            return Conceded(seat)
        case ev.Uncovered(seat, _, dice, true):
            return Uncovered(seat, dice, true)
        case ev.Left(seat, ends_round):
            return Left(seat, ends_round)
        case ev.LivesLost(seat, lost, left):
            return LivesLost(seat, lost, left)
        case ev.KnockedOut(seat, place):
            return KnockedOut(seat, place)
        case ev.SetUp():  # the view shows the position
            return None
