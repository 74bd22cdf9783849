"""What each bot keeps from a roll. docs/bots.md describes them."""

from random import Random

from games.rules.tenthousand.coach import rank
from games.rules.tenthousand.model import Keep, Play
from games.rules.tenthousand.options import DICE
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View

# The easy bot draws one of these at each decision, and banks if the turn is worth as much.
NERVES = (50, 100, 200, 300, 500, 1000, 1500)

# By dice left to roll: the turn's points from which the medium bot banks.
BANK_FROM = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 3000, 6: 10_000}


def easy(view: View, rng: Random) -> Keep:
    """Banks on a whim, however many dice are left, unless all six have scored."""
    left = dice_left(view.roll, view.selections[0])
    return _keep_the_most(view, bank_from=BANK_FROM[DICE] if left == DICE else rng.choice(NERVES))


def medium(view: View) -> Keep:
    """Weighs the turn's points against the dice that are left."""
    return _keep_the_most(view, bank_from=BANK_FROM[dice_left(view.roll, view.selections[0])])


def hard(view: View) -> Play:
    """Plays for the best chance of first place."""
    action, _ = rank(view)[0]
    return action


def _keep_the_most(view: View, bank_from: int) -> Keep:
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
