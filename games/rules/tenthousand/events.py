"""The events that the log stores for ever. Each states a consequence, so a replay needs no rules."""

from games.engine.messages import Event
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.model import Offer


class RolledOff(Event, frozen=True, tag="rolled_off"):
    """These seats threw one die each for the start. `starter` is None after a tie."""

    seats: tuple[int, ...]
    dice: Dice
    starter: int | None


class Rolled(Event, frozen=True, tag="rolled"):
    seat: int
    dice: Dice


class Kept(Event, frozen=True, tag="kept"):
    """The seat set these dice aside. `hot` means that all the dice have now scored."""

    seat: int
    dice: Dice
    points: int
    hot: bool


class Banked(Event, frozen=True, tag="banked"):
    """The seat banked. `next_seat` is None, here and in `Busted`, if that was the match's last turn."""

    seat: int
    points: int
    score: int
    next_seat: int | None
    offered: int = 0  # how many dice the next seat may take over with, if it may; -1 if unknown


class Busted(Event, frozen=True, tag="busted"):
    """The seat lost its turn's points. `wiped` is the score that four 2s also took, or None."""

    seat: int
    lost: int
    wiped: int | None
    next_seat: int | None
    penalty: int = 0  # the points that this bust took from the score
    run: int = 0  # the seat's busts in a row that now count toward a penalty


class TookOver(Event, frozen=True, tag="took_over"):
    seat: int
    points: int


class LastRoundBegan(Event, frozen=True, tag="last_round_began"):
    seat: int


class WonOutright(Event, frozen=True, tag="won_outright"):
    seat: int


class Left(Event, frozen=True, tag="left"):
    """The seat forfeited. `turn` is who plays now, or None if that ended the last round."""

    seat: int
    turn: int | None


class SetUp(Event, frozen=True, tag="set_up"):
    """The match starts from a position, with seat 0 to act. The `Offer` in it is stored too."""

    scores: tuple[int, ...]
    turn_points: int
    roll: Dice
    busts: tuple[int, ...]
    offer: Offer | None
    starter: int
    closer: int | None
    left: tuple[int, ...]


AnyEvent = (
    SetUp | RolledOff | Rolled | Kept | Banked | Busted | TookOver | LastRoundBegan | WonOutright | Left
)
