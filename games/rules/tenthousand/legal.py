"""Decides which actions are allowed, from the seat's view."""

from collections import Counter
from functools import lru_cache

from games.engine.language import gettext as _, say_number
from games.rules.tenthousand.actions import AnyAction, Keep, Roll, TakeOver
from games.rules.tenthousand.dice import Dice, say_dice
from games.rules.tenthousand.options import Rules
from games.rules.tenthousand.scoring import CACHED_ROLLS, Selection, selections
from games.rules.tenthousand.view import View

ROLL, TAKE_OVER = Roll(), TakeOver()


def selection_of(view: View, dice: Dice) -> Selection | None:
    in_order = tuple(sorted(dice))
    return next((selection for selection in view.selections if selection.dice == in_order), None)


def kept_by(view: View, keep: Keep) -> Selection:
    """Return the selection that a legal action keeps."""
    selection = selection_of(view, keep.dice)
    assert selection
    return selection


def objection(view: View, action: AnyAction) -> str | None:
    """Return why the player to act may not play this action, or None if they may."""
    if isinstance(action, TakeOver) and not view.offer:
        return _objection_to_taking_over(view)
    if not isinstance(action, Keep):
        return _("Keep at least one scoring die before you roll again.") if view.roll else None
    if not view.roll:
        return _("Roll the dice first.")
    kept = selection_of(view, action.dice)
    if kept is None:
        return _objection_to_keeping(view, tuple(sorted(action.dice)))
    points = view.turn_points + kept.points
    if action.then == "bank" and _must_roll(view.rules, view.roll, kept):
        return _("Every die has scored, so you must roll again.")
    return None if action.then == "roll" else objection_to_banking(view, points)


def objection_to_banking(view: View, points: int) -> str | None:
    if points >= view.minimum:
        return None
    reason = (
        _("You need {least} to get on the table, and this turn would make {points}.")
        if view.rules.minimum == "opening"
        else _("You need {least} to bank, and this turn would make {points}.")
    )
    return reason.format(least=say_number(view.minimum), points=say_number(points))


def legal(view: View) -> tuple[AnyAction, ...]:
    if view.turn is None or view.seat != view.turn:
        return ()
    if not view.roll:
        return (ROLL, TAKE_OVER) if view.offer else (ROLL,)
    return _keeps(view.rules, tuple(sorted(view.roll)), max(0, view.minimum - view.turn_points))


def default_action(view: View) -> AnyAction:
    if not view.roll:
        return ROLL
    return Keep(view.selections[0].dice, "bank" if may_bank(view, view.selections[0]) else "roll")


def may_bank(view: View, kept: Selection) -> bool:
    return view.turn_points + kept.points >= view.minimum and not _must_roll(view.rules, view.roll, kept)


def _must_roll(rules: Rules, roll: Dice, kept: Selection) -> bool:
    return rules.hot_dice == "must_roll" and len(kept.dice) == len(roll)


@lru_cache(maxsize=CACHED_ROLLS)
def _keeps(rules: Rules, roll: Dice, short_by: int) -> tuple[Keep, ...]:
    keeps = []
    for selection in selections(rules, roll):
        if selection.points >= short_by and not _must_roll(rules, roll, selection):
            keeps.append(Keep(selection.dice, "bank"))
        keeps.append(Keep(selection.dice, "roll"))
    return tuple(keeps)


def _objection_to_taking_over(view: View) -> str:
    assert view.turn is not None
    if not view.rules.take_over:
        return _("Taking over is not allowed at this table.")
    if not view.rules.may_take_over(view.scores[view.turn]):
        return _("You must get on the table before you can take over.")
    return _("You can only take over at the start of your turn, when the last player has just banked.")


def _objection_to_keeping(view: View, dice: Dice) -> str:
    if not dice:
        return _("Keep at least one scoring die.")
    if Counter(dice) - Counter(view.roll):
        return _("You can only keep dice from this roll, which is {dice}.").format(dice=say_dice(view.roll))
    scoring = max((part.dice for part in selections(view.rules, dice)), key=len, default=())
    idle = tuple((Counter(dice) - Counter(scoring)).elements())
    return _("Every die you keep must score, and {dice} would not.").format(dice=say_dice(idle))
