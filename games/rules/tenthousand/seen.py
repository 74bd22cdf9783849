"""Turns each event into what clients receive. Every viewer sees the same."""

from games.engine.contract import Viewer
from games.engine.messages import Seen
from games.rules.tenthousand import events as ev
from games.rules.tenthousand.dice import Dice


class RolledOff(Seen, frozen=True, tag="rolled_off"):
    seats: tuple[int, ...]
    dice: Dice
    starter: int | None


class Rolled(Seen, frozen=True, tag="rolled"):
    seat: int
    dice: Dice


class Kept(Seen, frozen=True, tag="kept"):
    seat: int
    dice: Dice
    points: int
    hot: bool


class Banked(Seen, frozen=True, tag="banked"):
    seat: int
    points: int
    score: int


class Busted(Seen, frozen=True, tag="busted"):
    seat: int
    lost: int
    wiped: int | None
    penalty: int = 0
    run: int = 0


class TookOver(Seen, frozen=True, tag="took_over"):
    seat: int
    points: int


class LastRoundBegan(Seen, frozen=True, tag="last_round_began"):
    seat: int


class WonOutright(Seen, frozen=True, tag="won_outright"):
    seat: int


class Left(Seen, frozen=True, tag="left"):
    seat: int


AnySeen = RolledOff | Rolled | Kept | Banked | Busted | TookOver | LastRoundBegan | WonOutright | Left


def observe(event: ev.AnyEvent, viewer: Viewer) -> AnySeen | None:
    match event:
        case ev.Rolled():
            return Rolled(event.seat, event.dice)
        case ev.Kept():
            return Kept(event.seat, event.dice, event.points, event.hot)
        case ev.Banked():
            return Banked(event.seat, event.points, event.score)
        case ev.Busted():
            return Busted(event.seat, event.lost, event.wiped, event.penalty, event.run)
        case ev.TookOver():
            return TookOver(event.seat, event.points)
        case ev.Left():
            return Left(event.seat)
        case ev.RolledOff():
            return RolledOff(event.seats, event.dice, event.starter)
        case ev.LastRoundBegan():
            return LastRoundBegan(event.seat)
        case ev.WonOutright():
            return WonOutright(event.seat)
        case ev.SetUp():  # the view shows the position
            return None
