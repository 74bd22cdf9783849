"""Plays the solved game where there is one, and the solution of a simpler round elsewhere."""

from random import Random

from games.rules.mia.actions import AnyAction
from games.rules.mia.duel.outlook import DuelOutlook, is_solved
from games.rules.mia.legal import legal
from games.rules.mia.model import still_in
from games.rules.mia.outlook import Outlook
from games.rules.mia.ring.outlook import RingOutlook
from games.rules.mia.view import View


def outlook_for(view: View) -> Outlook:
    # A round that a third player has been part of is in no table for two.
    between_two = all(view.lives[move.seat] for move in view.trail)
    solved = between_two and is_solved(view.rules, len(still_in(view.lives)))
    return DuelOutlook(view) if solved else RingOutlook(view)


def choose(view: View, rng: Random) -> AnyAction:
    allowed = legal(view)
    if len(allowed) == 1:
        return allowed[0]
    mix = outlook_for(view).mix()
    return rng.choices(list(mix), list(mix.values()))[0]
