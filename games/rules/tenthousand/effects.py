"""Says what an action does before any die is thrown: the points that it makes and the dice that it leaves."""

from typing import NamedTuple

from games.rules.tenthousand.actions import AnyAction, Keep, TakeOver
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.legal import kept_by
from games.rules.tenthousand.model import Banking
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View

_MANY_POINTS = 300  # giving up this many points outweighs whatever else was wrong


class Effect(NamedTuple):
    points: int  # what the turn is then worth
    dice: int  # how many dice are thrown or, after a bank, how many are left
    kept: Dice = ()
    banking: Banking | None = None  # None if the dice are thrown


def effect_of(view: View, action: AnyAction) -> Effect:
    if isinstance(action, Keep):
        kept = kept_by(view, action)
        banking = view.banking[view.selections.index(kept)] if action.then == "bank" else None
        return Effect(
            view.turn_points + kept.points, dice_left(view.rules, view.roll, kept), kept.dice, banking
        )
    if view.offer and isinstance(action, TakeOver):
        return Effect(view.offer.points, view.offer.dice)
    return Effect(0, view.rules.dice_count)


def misses_points(own: Effect, best: Effect) -> bool:
    """Return whether a fault lay in the dice that were kept, more than in whether to roll on."""
    missed = best.points - own.points
    return missed > 0 if bool(own.banking) == bool(best.banking) else missed >= _MANY_POINTS
