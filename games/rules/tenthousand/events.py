"""What happened. These are stored for ever, and each states a consequence rather than a rule."""

from games.engine.messages import Event
from games.rules.tenthousand.dice import Dice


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
    offered: int = 0  # how many dice the next seat may take over with, if it may


class Busted(Event, frozen=True, tag="busted"):
    """`lost` is the turn's points. `wiped` is the score that four 2s took too, or None for a plain bust."""

    seat: int
    lost: int
    wiped: int | None
    next_seat: int | None
    penalty: int = 0  # taken from the score
    run: int = 0  # the seat's busts in a row that now count toward a penalty


class TookOver(Event, frozen=True, tag="took_over"):
    seat: int
    points: int


class LastRoundBegan(Event, frozen=True, tag="last_round_began"):
    seat: int


class WonOutright(Event, frozen=True, tag="won_outright"):
    seat: int


class Left(Event, frozen=True, tag="left"):
    """`turn` is who plays now, or None if the last round ended with this seat's turn."""

    seat: int
    turn: int | None


AnyEvent = RolledOff | Rolled | Kept | Banked | Busted | TookOver | LastRoundBegan | WonOutright | Left
