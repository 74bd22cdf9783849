"""Finds what was wrong with an action, from the points at stake and the chance of a bust."""

from collections.abc import Mapping

from games.engine.coach import Reason
from games.rules.tenthousand import reasons
from games.rules.tenthousand.actions import AnyAction, TakeOver
from games.rules.tenthousand.chances.odds import odds
from games.rules.tenthousand.effects import Effect, effect_of, misses_points
from games.rules.tenthousand.options import STEP
from games.rules.tenthousand.view import View

_FAR_BEHIND = 1500


def find_reason(
    view: View, played: AnyAction, better: AnyAction, figures: Mapping[str, float]
) -> Reason | None:
    own, best = effect_of(view, played), effect_of(view, better)
    if isinstance(better, TakeOver):
        return reasons.GoodOffer(best.points, best.dice, 1 - _bust(view, best))
    if isinstance(played, TakeOver):
        risk, afresh = _bust(view, own), _bust(view, best)
        return reasons.PoorOffer(own.points, own.dice, risk, afresh) if risk > afresh else None
    return _at_the_finish(view, own, best) or _in_the_race(view, own, best)


def _at_the_finish(view: View, own: Effect, best: Effect) -> Reason | None:
    assert view.turn is not None
    score, chasers = view.scores[view.turn], view.race.chasers(view.turn)
    if best.banking == "wins" or (best.banking == "takes_lead" and not chasers):
        return reasons.WouldHaveWon(best.points)
    if own.banking == "falls_short":
        return reasons.FellShort(own.points, max(view.scores) + STEP - score)
    if own.banking in ("starts_last_round", "takes_lead") and chasers and not misses_points(own, best):
        return reasons.ThinLead(own.points, score + own.points - max(view.scores[seat] for seat in chasers))
    return None


def _in_the_race(view: View, own: Effect, best: Effect) -> Reason | None:
    if misses_points(own, best):
        return reasons.MissedPoints(best.kept, best.points, own.points)
    if own.banking:
        return _against_banking(view, own, best)
    risk = _bust(view, own)
    if best.banking:
        return reasons.RiskedTooMuch(best.points, own.dice, risk) if risk else None
    if (safer := _bust(view, best)) < risk:
        return reasons.MoreDice(best.kept, best.dice, safer, risk)
    return None


def _against_banking(view: View, own: Effect, best: Effect) -> Reason | None:
    assert view.turn is not None
    following = view.race.seats_after(view.turn)
    offered = following and view.rules.may_take_over(view.scores[following[0]])
    if offered and best.banking and best.dice < own.dice:
        return reasons.LeftAnOffer(own.points, own.dice, 1 - _bust(view, own))
    if best.banking:
        return None
    if not _bust(view, best):
        return reasons.FreeRoll(best.dice)
    behind = max(view.scores) - view.scores[view.turn] - own.points
    return reasons.BankedTooSoon(
        own.points, best.dice, 1 - _bust(view, best), behind if behind >= _FAR_BEHIND else None
    )


def _bust(view: View, effect: Effect) -> float:
    table = odds(view.rules)
    return float(table.bust[effect.dice - 1] + table.wipe[effect.dice - 1])
