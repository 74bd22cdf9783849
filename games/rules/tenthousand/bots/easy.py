"""The easy bot banks at a random threshold, however many dice are left, unless they have all scored."""

from random import Random

from games.rules.tenthousand.actions import AnyAction
from games.rules.tenthousand.heuristics import BANK_FROM, keep_the_most
from games.rules.tenthousand.legal import ROLL, TAKE_OVER
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View

# The bot draws one of these at each decision. It banks a turn, or takes one over, if it is worth as much.
_THRESHOLDS = (50, 100, 200, 300, 500, 1000, 1500)


def choose(view: View, rng: Random) -> AnyAction:
    every = view.rules.dice_count
    if view.offer:
        return TAKE_OVER if view.offer.points >= rng.choice(_THRESHOLDS) or view.offer.dice == every else ROLL
    left = dice_left(view.rules, view.roll, view.selections[0])
    return keep_the_most(view, bank_from=BANK_FROM[every] if left == every else rng.choice(_THRESHOLDS))
