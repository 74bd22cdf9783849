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


AnyEvent = RolledOff | Rolled | Kept | Banked | Busted | LastRoundBegan | WonOutright
