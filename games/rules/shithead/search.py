"""Compares actions by playing each out on the same guessed deals.

Effort is counted in steps of a rollout, never in seconds, so a seeded bot always plays the same way.
"""

from collections.abc import Iterator, Sequence
from random import Random

from games.rules.shithead.actions import AnyAction, Flip, Swap
from games.rules.shithead.guess import Guess
from games.rules.shithead.habits import by_habit, worth
from games.rules.shithead.legal import legal
from games.rules.shithead.rollout import NO_WHIMS, Whims, first_move, play_out, require_known_rules
from games.rules.shithead.view import View

EFFORT = 120_000
MAX_DEALS = 600
SWAPS_TRIED = 8
SET_UP_STEPS = 12  # what it costs to start a rollout
DEALS_PER_ROUND = 20
DROP_AT = 2.0  # standard errors behind the leader
WHIMSY = 2


class Trials:
    """Deals one guess after another until the effort is spent, and plays moves out on the current one."""

    def __init__(self, guess: Guess, rng: Random, effort: int, whimsy: int = 1) -> None:
        require_known_rules(guess.view.rules)
        self.guess = guess
        self._rng = rng
        self._effort = effort
        self._whimsy = whimsy  # one deal in this many is played out with whims
        self._source = Whims(rng)

    def deals(self, most: int) -> Iterator[int]:
        for dealt in range(1, most + 1):
            self._deal = self.guess.deal(self._rng)
            self._whims = NO_WHIMS if dealt % self._whimsy else self._source.draw()
            self._effort -= SET_UP_STEPS + len(self.guess.unseen) // 2
            yield dealt
            if self._effort <= 0:
                return

    def play(self, move: int, until: int | None) -> list[int]:
        order, steps = play_out(self.guess, self._deal, move, self._whims, until)
        self._effort -= SET_UP_STEPS + steps
        return order


def candidates(view: View) -> list[AnyAction]:
    """The choices worth comparing, the habitual one first."""
    habit, actions = by_habit(view), legal(view)
    if isinstance(habit, Flip):
        return [habit]
    swaps = {"".join(c[0] for c in a.face_up): a for a in actions if isinstance(a, Swap)}
    if isinstance(habit, Swap):
        swaps["".join(card[0] for card in habit.face_up)] = habit
        best = sorted(swaps, key=lambda ranks: -sum(worth(view.rules, rank) for rank in ranks))
        actions = [swaps[ranks] for ranks in best[:SWAPS_TRIED]]
    return list(dict.fromkeys([habit, *actions]))


def best_action(view: View, rng: Random, effort: int = EFFORT) -> AnyAction:
    """A race for the best average place, from which actions drop as they fall clearly behind."""
    actions = candidates(view)
    if len(actions) == 1:
        return actions[0]
    assert view.seat is not None
    trials = Trials(Guess(view), rng, effort, whimsy=WHIMSY)
    moves = {first_move(trials.guess, action): action for action in actions}
    places: dict[int, list[int]] = {move: [] for move in moves}
    for dealt in trials.deals(MAX_DEALS):
        for move, results in places.items():
            results.append(trials.play(move, until=view.seat).index(view.seat))
        if dealt % DEALS_PER_ROUND == 0:
            leader = min(places.values(), key=sum)
            places = {move: own for move, own in places.items() if not _clearly_worse(own, leader)}
            if len(places) == 1:
                break
    return moves[min(places, key=lambda move: sum(places[move]))]


def _clearly_worse(places: Sequence[int], leader: Sequence[int]) -> bool:
    gaps = [own - best for own, best in zip(places, leader, strict=True)]
    return bool(sum(gaps) > DROP_AT * sum(gap * gap for gap in gaps) ** 0.5)
