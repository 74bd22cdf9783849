"""Rules of thumb that the easy and medium bots share."""

from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.view import View

# By dice left to roll: the turn's points from which a regular banks.
BANK_FROM = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 3000, 6: 10_000}


def keep_the_most(view: View, bank_from: int) -> Keep:
    best = view.selections[0]
    points = view.turn_points + best.points
    banks = points >= view.minimum and _wants_to_bank(view, points, content=points >= bank_from)
    return Keep(best.dice, "bank" if banks else "roll")


def _wants_to_bank(view: View, points: int, *, content: bool) -> bool:
    """When content; but always if that wins the match, and never if it loses it."""
    assert view.turn is not None
    score = view.scores[view.turn] + points
    if view.closer is None:
        return content or (not view.rules.last_round and score >= view.rules.target)
    plays_last = (view.turn + 1) % len(view.scores) == view.closer
    return score > max(view.scores) and (content or plays_last)
