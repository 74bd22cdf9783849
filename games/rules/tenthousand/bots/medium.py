"""The medium bot weighs the turn's points against the number of dice that are left."""

from random import Random

from games.rules.tenthousand.actions import AnyAction
from games.rules.tenthousand.heuristics import BANK_FROM, TAKE_OVER_FROM, keep_the_most
from games.rules.tenthousand.legal import ROLL, TAKE_OVER
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View


def choose(view: View, rng: Random) -> AnyAction:
    if view.offer:
        return TAKE_OVER if view.offer.points >= TAKE_OVER_FROM[view.offer.dice] else ROLL
    return keep_the_most(view, bank_from=BANK_FROM[dice_left(view.rules, view.roll, view.selections[0])])
