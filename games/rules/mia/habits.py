"""The kinds of fault that can become a habit."""

from games.engine.language import gettext_noop as N_
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.ladder import falls_short, rank
from games.rules.mia.view import View

HABITS = {
    "calls": N_("You call claims that you should believe"),
    "believes": N_("You roll on claims that you should call"),
    "passes": N_("You pass the cup on when you should not"),
    "gives_in": N_("You give in too readily"),
    "raises_blind": N_("You raise on dice that you have not seen"),
    "needless_bluffs": N_("You bluff when the truth would do"),
    "claims_high": N_("You claim more than you need to"),
    "claims_low": N_("You claim too little, which makes it easy for the next player"),
}


def habit_of(view: View, played: AnyAction, better: AnyAction) -> str | None:
    match played, better:
        case Call(), _:
            return "calls"
        case Pass(), _:
            return "passes"
        case Concede(), _:
            return "gives_in"
        case Roll(), Call():
            return "believes"
        case Announce(), _ if not (view.must_announce or view.dice):
            return "raises_blind"
        case Announce(own), Announce(best):
            if rank(view.rules, own) < rank(view.rules, best):
                return "claims_low"
            dice = view.dice
            needless = dice and falls_short(view.rules, dice, own) and not falls_short(view.rules, dice, best)
            return "needless_bluffs" if needless else "claims_high"
    return None
