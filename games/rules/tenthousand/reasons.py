"""Says why one action was better than another, in a sentence that is true of the position."""

from collections.abc import Mapping

from games.engine.language import gettext as _, say_number, say_percent
from games.rules.tenthousand.actions import AnyAction, Keep, TakeOver
from games.rules.tenthousand.chances.odds import odds
from games.rules.tenthousand.dice import say_dice
from games.rules.tenthousand.legal import kept_by
from games.rules.tenthousand.model import Banking
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View


def dice_to_throw(view: View, action: AnyAction) -> int:
    """Return how many dice the action throws, which is 0 if it banks."""
    if isinstance(action, Keep):
        return dice_left(view.rules, view.roll, kept_by(view, action)) if action.then == "roll" else 0
    return view.offer.dice if view.offer and isinstance(action, TakeOver) else view.rules.dice_count


def points_after(view: View, action: AnyAction) -> int:
    """Return what the turn is worth once the action is taken, before any throw."""
    if isinstance(action, Keep):
        return view.turn_points + kept_by(view, action).points
    return view.offer.points if view.offer and isinstance(action, TakeOver) else 0


def reason(view: View, played: AnyAction, better: AnyAction, figures: Mapping[str, float]) -> str:
    values, table = {}, odds(view.rules)
    for name, action in (("played", played), ("better", better)):
        values[f"{name}_points"] = say_number(points_after(view, action))
        if dice := dice_to_throw(view, action):
            bust = float(table.bust[dice - 1] + table.wipe[dice - 1])
            values[f"{name}_bust"], values[f"{name}_scores"] = say_percent(bust), say_percent(1 - bust)
        values[name] = say_dice(action.dice) if isinstance(action, Keep) else ""
    return _sentence(view, played, better).format(**values)


def _sentence(view: View, played: AnyAction, better: AnyAction) -> str:
    threw, would_throw = dice_to_throw(view, played), dice_to_throw(view, better)
    more_points = points_after(view, better) > points_after(view, played)
    if isinstance(better, TakeOver):
        return _(
            "Taking over started from {better_points}, and that roll goes bust {better_bust} of the time."
        )
    if isinstance(played, TakeOver):
        return _("That roll goes bust {played_bust} of the time, and a fresh start only {better_bust}.")
    if _banking(view, played) == "falls_short":
        return _("This was the last turn, and banking {played_points} was not enough to take the lead.")
    if _banking(view, better) == "wins":
        return _("Banking {better_points} would have won the match there and then.")
    if _banking(view, played) == "starts_last_round" and _banking(view, better) != "starts_last_round":
        return _("Banking {played_points} started the last round, with a lead that could still be caught.")
    if threw and not would_throw and not more_points:
        return _("There was {better_points} to bank, and that roll goes bust {played_bust} of the time.")
    if would_throw and not threw and not more_points:
        return _(
            "Rolling on would have risked {better_points}, on a roll that scores {better_scores} of the time."
        )
    if threw and would_throw > threw:
        return _(
            "Keeping {better} leaves more dice, which go bust {better_bust} of the time "
            "instead of {played_bust}."
        )
    if more_points:
        return _("Keeping {better} would have made {better_points} instead of {played_points}.")
    return _("Keeping {better} would have made {better_points}, and here more points were no help.")


def _banking(view: View, action: AnyAction) -> Banking | None:
    if isinstance(action, Keep) and action.then == "bank":
        return view.banking[view.selections.index(kept_by(view, action))]
    return None
