"""The kinds of fault that can become a habit."""

from games.engine.language import gettext_noop as N_
from games.rules.tenthousand.actions import AnyAction, TakeOver
from games.rules.tenthousand.effects import effect_of, misses_points
from games.rules.tenthousand.view import View

HABITS = {
    "banks_with_1": N_("You bank too early with one die left"),
    "banks_with_2": N_("You bank too early with two dice left"),
    "banks_with_3": N_("You bank too early with three dice left"),
    "banks_with_4": N_("You bank too early with four dice left"),
    "banks_with_5": N_("You bank too early with five dice left"),
    "banks_with_6": N_("You bank too early with six dice left"),
    "rolls_1": N_("You roll one die when you should bank"),
    "rolls_2": N_("You roll two dice when you should bank"),
    "rolls_3": N_("You roll three dice when you should bank"),
    "rolls_more": N_("You roll four or more dice when you should bank"),
    "keeps_too_many": N_("You keep dice that you should roll again"),
    "misses_points": N_("You leave points on the table"),
    "ends_too_soon": N_("You end your last turn too soon"),
    "takes_over": N_("You take over when you should start afresh"),
    "starts_afresh": N_("You start afresh when you should take over"),
}


def habit_of(view: View, played: AnyAction, better: AnyAction) -> str | None:
    if TakeOver() in (played, better):
        return "takes_over" if played == TakeOver() else "starts_afresh"
    own, best = effect_of(view, played), effect_of(view, better)
    if misses_points(own, best):
        return "misses_points"
    if own.banking and not best.banking:
        return f"banks_with_{own.dice}" if own.banking == "scores" else "ends_too_soon"
    if best.banking and not own.banking:
        return f"rolls_{own.dice}" if own.dice <= 3 else "rolls_more"
    return "keeps_too_many" if not own.banking and len(own.kept) > len(best.kept) else None
