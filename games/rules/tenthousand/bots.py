"""The bots that play by rule of thumb. docs/bots/tenthousand.md describes them."""

from random import Random

from games.rules.tenthousand.model import Keep, Play
from games.rules.tenthousand.options import DICE
from games.rules.tenthousand.scoring import Selection, dice_left
from games.rules.tenthousand.view import ROLL, View

# The easy bot draws one of these at each decision, and banks if the turn is worth as much.
NERVES = (100, 200, 300, 400, 600, 1000)

# By dice left to roll: the turn's points from which the medium bot banks,
BANK_FROM = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 3000, 6: 10_000}
# and roughly what those dice add to a young turn.
PROMISE = {1: 0, 2: 0, 3: 50, 4: 150, 5: 300, 6: 600}


def easy(view: View, rng: Random) -> Play:
    """Keeps all that scores and banks on a whim, without counting the dice that are left."""
    if not view.roll:
        return ROLL
    best = view.selections[0]
    content = dice_left(view.roll, best) < DICE and view.turn_points + best.points >= rng.choice(NERVES)
    return Keep(best.dice, "bank" if _banks(view, best, content=content) else "roll")


def medium(view: View) -> Play:
    """Weighs the turn's points against the dice left, and looks at the scores only at the very end."""
    if not view.roll:
        return ROLL
    best = view.selections[0]
    if _banks(view, best, content=view.turn_points + best.points >= BANK_FROM[dice_left(view.roll, best)]):
        return Keep(best.dice, "bank")
    return Keep(
        max(view.selections, key=lambda kept: kept.points + PROMISE[dice_left(view.roll, kept)]).dice, "roll"
    )


def _banks(view: View, kept: Selection, *, content: bool) -> bool:
    """Whether to bank: when content, but always if that wins, and never if it loses."""
    assert view.turn is not None
    points = view.turn_points + kept.points
    score = view.scores[view.turn] + points
    if points < view.minimum:
        return False
    if view.closer is None:
        return content or (not view.rules.last_round and score >= view.rules.target)
    plays_last = (view.turn + 1) % len(view.scores) == view.closer
    return score > max(view.scores) and (content or plays_last)
