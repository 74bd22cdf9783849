"""Rules of thumb that the easy and medium bots share."""

from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.legal import may_bank
from games.rules.tenthousand.view import View

# For each number of dice left to roll, these are the points from which the medium bot banks a turn, and from
# which it takes one over.
BANK_FROM = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 3000, 6: 10_000}
TAKE_OVER_FROM = {1: 1000, 2: 750, 3: 550, 4: 400, 5: 200, 6: 0}


def keep_the_most(view: View, bank_from: int) -> Keep:
    """Keep the most valuable dice, and bank them if the turn is worth `bank_from`.

    If the most valuable dice may not be banked, but fewer dice would win the match, bank those instead.
    """
    best = view.selections[0]
    bankable = next((kept for kept in view.selections if may_bank(view, kept)), None)
    if bankable:
        points = view.turn_points + bankable.points
        content = bankable is best and points + view.penalty >= bank_from
        if _wants_to_bank(view, points, content=content):
            return Keep(bankable.dice, "bank")
    return Keep(best.dice, "roll")


def _wants_to_bank(view: View, points: int, *, content: bool) -> bool:
    """Return whether to bank: always if that wins, never if it loses, and otherwise when `content`."""
    assert view.turn is not None
    score = view.scores[view.turn] + points
    if view.closer is None:
        return content or (score >= view.rules.target and not view.race.chasers(view.turn))
    plays_last = not view.race.seats_after(view.turn)
    return score > max(view.scores) and (content or plays_last)
