"""Events as clients receive them. Everyone sees the same."""

from games.engine.messages import Seen
from games.rules.tenthousand.model import (
    Banked,
    Busted,
    Dice,
    Happening,
    Kept,
    LastRoundBegan,
    Rolled,
    RolledOff,
    WonOutright,
)


class SeenRollOff(Seen, frozen=True, tag="rolled_off"):
    seats: tuple[int, ...]
    dice: Dice
    starter: int | None


class SeenRoll(Seen, frozen=True, tag="rolled"):
    seat: int
    dice: Dice


class SeenKeep(Seen, frozen=True, tag="kept"):
    seat: int
    dice: Dice
    points: int
    hot: bool


class SeenBank(Seen, frozen=True, tag="banked"):
    seat: int
    points: int
    score: int


class SeenBust(Seen, frozen=True, tag="busted"):
    seat: int
    lost: int
    wiped: int | None


class SeenLastRound(Seen, frozen=True, tag="last_round_began"):
    seat: int


class SeenOutrightWin(Seen, frozen=True, tag="won_outright"):
    seat: int


Sight = SeenRollOff | SeenRoll | SeenKeep | SeenBank | SeenBust | SeenLastRound | SeenOutrightWin


def observe(event: Happening) -> Sight:
    match event:
        case Rolled():
            return SeenRoll(event.seat, event.dice)
        case Kept():
            return SeenKeep(event.seat, event.dice, event.points, event.hot)
        case Banked():
            return SeenBank(event.seat, event.points, event.score)
        case Busted():
            return SeenBust(event.seat, event.lost, event.wiped)
        case RolledOff():
            return SeenRollOff(event.seats, event.dice, event.starter)
        case LastRoundBegan():
            return SeenLastRound(event.seat)
        case WonOutright():
            return SeenOutrightWin(event.seat)
