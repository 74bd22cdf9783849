"""Finds puzzles: positions from matches between bots in which one action is clearly the best."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import Any, Literal, NamedTuple

from games.engine import arena
from games.engine.coach import Advice
from games.engine.contract import LEVELS, AnyGame, Level
from games.engine.grading import AnyCoach, Assessment, assess_against
from games.engine.match_state import Step
from games.engine.messages import Action

# A puzzle is easy if the easy and the medium bot both usually find the answer, medium if one of them does,
# and hard if neither does.
Difficulty = Level
Wanted = Difficulty | Literal["daily"]

# Every other action must give away this much win chance, beyond its margin of error. The key says whether the
# coach's figures are exact.
CLEAR_LEAD = {True: 0.015, False: 0.03}
DAILY_LEAD = 0.04  # this replaces `CLEAR_LEAD` for a daily puzzle, whose answer should matter
LEAST_HOPE = 0.1  # the least chance of winning that the best action must leave
# Most is at stake near the end, so a daily puzzle comes from this last share of a match.
DAILY_SHARE = 0.15
# These bound the time that a search takes.
MOST_MATCHES, MOST_ADVICE = 40, 100
_GUESSES = 9


class FoundPuzzle(NamedTuple):
    log: Sequence[Step]  # the steps that lead to the position
    seat: int
    choices: Sequence[tuple[Action, Assessment]]  # the best first
    difficulty: Difficulty


def find_puzzle(game: AnyGame, seed: bytes, wanted: Wanted) -> FoundPuzzle | None:
    """Return a puzzle of the wanted kind, or None if none turns up.

    A daily puzzle has much at stake, and the medium bot's rules of thumb get it wrong.
    """
    coach, rng = game.coach(), Random(seed)
    assert coach
    rules = game.read_rules(game.min_seats)
    clear = CLEAR_LEAD[coach.method(rules, game.min_seats).exact]
    lead, share = (DAILY_LEAD, DAILY_SHARE) if wanted == "daily" else (clear, 1)

    def is_wanted(view: Any, answer: Action) -> bool:
        if wanted == "daily":
            return _misses(game, coach, view, answer, "medium")
        return wanted == _difficulty(game, coach, view, answer)

    # The hard bot's choice is a cheap guess at the answer.
    likely = (
        each
        for each in _positions(game, rules, rng, share)
        if is_wanted(each[2], game.bot(each[2], "hard", rng))
    )
    for log, seat, view in islice(likely, MOST_ADVICE):
        advice = coach.advise(view, rng)
        if _is_clear(game, coach, view, advice, lead) and is_wanted(view, advice[0].action):
            choices = [(each.action, assess_against(coach, view, each.action, advice)) for each in advice]
            graded = [(action, found) for action, found in choices if found]
            return FoundPuzzle(log, seat, graded, _difficulty(game, coach, view, advice[0].action))
    return None


def _positions(game: AnyGame, rules: Any, rng: Random, share: float) -> Iterator[tuple[list[Step], int, Any]]:
    """Yield positions in which a seat has a choice. Its rivals are hard bots, as the coach assumes."""
    seats = range(game.min_seats)
    for _ in range(MOST_MATCHES):
        seat = rng.choice(seats)
        players = [arena.named_player(game, "medium" if each == seat else "hard") for each in seats]
        moves = list(arena.play(game, rules, players, rng.randbytes(32)))
        late = moves[-ceil(share * len(moves)) :]
        for _, match in rng.sample(late, len(late)):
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
    return LEVELS[_misses(game, coach, view, best, "easy") + _misses(game, coach, view, best, "medium")]


def _misses(game: AnyGame, coach: AnyCoach, view: Any, best: Action, level: Level) -> bool:
    guesses = (game.bot(view, level, Random(number)) for number in range(_GUESSES))
    return sum(coach.is_same_choice(view, guess, best) for guess in guesses) < _GUESSES / 2
