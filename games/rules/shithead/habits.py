"""The kinds of fault that can become a habit."""

from games.engine.language import gettext_noop as N_
from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.cards import HEIGHT, Cards
from games.rules.shithead.view import View

HABITS = {
    "wastes_power": N_("You spend a power card when an ordinary card would do"),
    "hoards_power": N_("You hold on to a power card when it is time to use it"),
    "plays_high": N_("You play a high card when a lower one would do"),
    "plays_low": N_("You play a low card when a higher one is needed"),
    "plays_singly": N_("You play too few cards of a rank at once"),
    "plays_together": N_("You play too many cards of a rank at once"),
    "picks_up": N_("You pick up the pile when you should play"),
    "never_picks_up": N_("You play on when picking up would be better"),
    "accepts": N_("You accept threats that you should answer"),
    "forces": N_("You use the Force when you should not"),
    "swaps": N_("You lay the wrong cards face up"),
}


def habit_of(view: View, played: AnyAction, better: AnyAction) -> str | None:
    match played, better:
        case Play(own), Play(best):
            return _between_plays(view, own, best)
        case Play(), PickUp():
            return "never_picks_up"
        case PickUp(), Play():
            return "picks_up"
        case Accept(), _:
            return "accepts"
        case Force(), _:
            return "forces"
        case Swap(), _:
            return "swaps"
    return None


def _between_plays(view: View, own: Cards, best: Cards) -> str | None:
    played, better = own[0][0], best[0][0]
    if played == better:
        return None if len(own) == len(best) else "plays_singly" if len(own) < len(best) else "plays_together"
    match played in view.any_time, better in view.any_time:
        case True, False:
            return "wastes_power"
        case False, True:
            return "hoards_power"
        case False, False:
            return "plays_high" if HEIGHT[played] > HEIGHT[better] else "plays_low"
    return None
