"""The hard bot plays each action out on the same guessed deals, and picks the best average place."""

from random import Random

from games.rules.shithead.actions import AnyAction, Flip, JumpIn, Swap
from games.rules.shithead.guess import Guess
from games.rules.shithead.heuristics import heuristic_action, heuristic_jump, worth
from games.rules.shithead.legal import legal
from games.rules.shithead.playouts.moves import first_move
from games.rules.shithead.view import View

EFFORT = 400_000  # in steps of a playout
SWAPS_TRIED = 8
DROP_AT = 2.5  # an action is dropped when it is this many standard errors behind the leader
NO_DIFFERENCE = 0.002  # with a standard error below this, in places, the choice does not matter


def candidates(view: View) -> list[AnyAction]:
    """Return the actions that are worth comparing. The heuristic one comes first."""
    heuristic, actions = heuristic_action(view), legal(view)
    if isinstance(heuristic, Flip):
        return [heuristic]
    swaps = {"".join(c[0] for c in a.face_up): a for a in actions if isinstance(a, Swap)}
    if isinstance(heuristic, Swap):
        swaps["".join(card[0] for card in heuristic.face_up)] = heuristic
        best = sorted(swaps, key=lambda ranks: -sum(worth(view.rules, rank) for rank in ranks))
        actions = [swaps[ranks] for ranks in best[:SWAPS_TRIED]]
    return list(dict.fromkeys([heuristic, *actions]))


def choose(view: View, rng: Random, effort: int = EFFORT) -> AnyAction:
    """Return the action with the best average place. Actions drop out as they fall clearly behind."""
    from games.rules.shithead.playouts import race

    actions = candidates(view)
    if len(actions) == 1:
        return actions[0]
    guess = Guess(view)
    results = race.race(
        race.Playouts(guess, rng, effort, own=race.SHREWD, others=race.ORDINARY),
        [first_move(guess, action) for action in actions],
        until=guess.mover,
        score=lambda places: -places[:, :, guess.mover],
        is_settled=lambda result: result.shortfall > DROP_AT * result.error or result.error < NO_DIFFERENCE,
    )
    return actions[results.index(min(results))]


def jump(view: View, rng: Random) -> JumpIn:
    """A jump leaves no time for a search, so this bot uses the rule of thumb. It never misses a chance."""
    return heuristic_jump(view)
