"""A regular: weighs the turn's points against the dice that are left."""

from random import Random

from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.habits import BANK_FROM, keep_the_most
from games.rules.tenthousand.scoring import dice_left
from games.rules.tenthousand.view import View


def choose(view: View, rng: Random | None = None) -> Keep:
    return keep_the_most(view, bank_from=BANK_FROM[dice_left(view.roll, view.selections[0])])
