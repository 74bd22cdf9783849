"""Rules of thumb that the easy and medium bots share."""

from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.legal import may_bank
from games.rules.tenthousand.model import seats_after
from games.rules.tenthousand.view import View

# By dice left to roll: the turn's points from which a regular banks, and from which one takes over.
BANK_FROM = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 3000, 6: 10_000}
TAKE_OVER_FROM = {1: 1000, 2: 750, 3: 550, 4: 400, 5: 200, 6: 0}


def keep_the_most(view: View, bank_from: int) -> Keep:
    """But fewer dice, where all six could not be banked and the rest would win the match."""
    best = view.selections[0]
    bankable = next((kept for kept in view.selections if may_bank(view, kept)), None)
    if bankable:
        points = view.turn_points + bankable.points
        content = bankable is best and points + view.penalty >= bank_from
        if _wants_to_bank(view, points, content=content):
            return Keep(bankable.dice, "bank")
    return Keep(best.dice, "roll")


def _wants_to_bank(view: View, points: int, *, content: bool) -> bool:
    """When content; but always if that wins the match, and never if it loses it."""
    assert view.turn is not None
    score = view.scores[view.turn] + points
    if view.closer is None:
        return content or (not view.rules.last_round and score >= view.rules.target)
    plays_last = not seats_after(view.turn, len(view.scores), view.closer, view.left)
    return score > max(view.scores) and (content or plays_last)
