"""Finds puzzles: positions from matches between bots in which one action is clearly the best."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from games.engine import arena
from games.engine.coach import Advice
from games.engine.contract import LEVELS, AnyGame, Level
from games.engine.grading import AnyCoach, Assessment, assess_against
from games.engine.match_state import Step
from games.engine.messages import Action

# A puzzle is easy if the easy and the medium bot both usually find the answer, medium if one of them does,
# and hard if neither does.
Difficulty = Level

# Every other action must give away this much win chance, beyond its margin of error. The key says whether the
# coach's figures are exact.
CLEAR_LEAD = {True: 0.015, False: 0.03}
LEAST_HOPE = 0.1  # the least chance of winning that the best action must leave
# These bound the time that a search takes.
MOST_MATCHES, MOST_ADVICE = 40, 100
_GUESSES = 9


class FoundPuzzle(NamedTuple):
    log: Sequence[Step]  # the steps that lead to the position
    seat: int
    choices: Sequence[tuple[Action, Assessment]]  # the best first
    difficulty: Difficulty


def find_puzzle(game: AnyGame, seed: bytes, wanted: Difficulty | None) -> FoundPuzzle | None:
    """Return a puzzle of the wanted difficulty if one turns up, or else of any difficulty, or else None."""
    coach, rng = game.coach(), Random(seed)
    assert coach
    rules = game.read_rules(game.min_seats)
    lead = CLEAR_LEAD[coach.method(rules, game.min_seats).exact]
    # The hard bot's choice is a cheap guess at the answer.
    likely = (
        (log, seat, view)
        for log, seat, view in _positions(game, rules, rng)
        if wanted in (None, _difficulty(game, coach, view, game.bot(view, "hard", rng)))
    )
    for log, seat, view in islice(likely, MOST_ADVICE):
        advice = coach.advise(view, rng)
        if _is_clear(game, coach, view, advice, lead):
            difficulty = _difficulty(game, coach, view, advice[0].action)
            choices = [(each.action, assess_against(coach, view, each.action, advice)) for each in advice]
            if wanted in (None, difficulty):
                return FoundPuzzle(
                    log, seat, [(action, found) for action, found in choices if found], difficulty
                )
    return wanted and find_puzzle(game, seed, None)


def _positions(game: AnyGame, rules: Any, rng: Random) -> Iterator[tuple[list[Step], int, Any]]:
    """Yield positions in which a seat has a choice. Its rivals are hard bots, as the coach assumes."""
    seats = range(game.min_seats)
    for _ in range(MOST_MATCHES):
        seat = rng.choice(seats)
        players = [arena.named_player(game, "medium" if each == seat else "hard") for each in seats]
        moves = list(arena.play(game, rules, players, rng.randbytes(32)))
        for _, match in rng.sample(moves, len(moves)):
            view = game.view(match.state, seat)
            if match.to_act == (seat,) and len(game.legal(view)) > 1:
                yield [move.step for move in moves[: match.seq]], seat, view


def _is_clear(game: AnyGame, coach: AnyCoach, view: Any, advice: Sequence[Advice[Any]], lead: float) -> bool:
    best, *others = advice
    return (
        bool(others)
        and best.win >= LEAST_HOPE
        and all(best.win - other.win > lead + other.margin for other in others)
        and all(any(coach.is_same_choice(view, a, each.action) for each in advice) for a in game.legal(view))
    )


def _difficulty(game: AnyGame, coach: AnyCoach, view: Any, best: Action) -> Difficulty:
    def misses(level: Level) -> bool:
        guesses = (game.bot(view, level, Random(number)) for number in range(_GUESSES))
        return sum(coach.is_same_choice(view, guess, best) for guess in guesses) < _GUESSES / 2

    return LEVELS[misses("easy") + misses("medium")]
