"""Shows a puzzle, and grades an answer."""

from datetime import date, datetime
from typing import Annotated, Any, ClassVar

import msgspec
from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from accounts.user_events import UserHandler
from config.refusal import NotFound
from games.analysis import exercises
from games.analysis.exercises import Exercise, MoveVerdict
from games.engine import codec
from games.engine.grading import Assessment
from games.engine.match_state import MatchState, Step, replay
from games.engine.puzzles import Difficulty
from games.practice import days
from games.practice.models import Attempt, Puzzle
from games.practice.streaks import streak_of
from games.rules import all_games, find_game


class PuzzlePosition(Exercise, kw_only=True):
    """A puzzle. It reveals nothing about its answer."""

    schema_names: ClassVar = {"PuzzlePosition": "Puzzle"}

    id: str
    difficulty: Difficulty
    day: Annotated[date | None, Meta(description="If it is or was a daily puzzle.")]
    ends_at: Annotated[
        datetime | None, Meta(description="When that day ends for you, and the next puzzle comes.")
    ]


class PuzzleVerdict(MoveVerdict, kw_only=True):
    solved: Annotated[bool, Meta(description="The caller's first answer, which is what counts, was correct.")]
    streak: Annotated[
        int | None,
        Meta(description="The caller's days in a row, if they answered a daily puzzle on its day."),
    ]
    others_tried: Annotated[int, Meta(description="How many other players have answered it.")]
    others_solved: Annotated[int, Meta(description="How many of them were right at the first try.")]


class FirstAnswer(Struct):
    verdict: Annotated[PuzzleVerdict | None, Meta(description="Null until the caller has answered.")]


def find_puzzle(puzzle_id: str) -> Puzzle:
    puzzle = Puzzle.objects.filter(pk=puzzle_id.lower(), game__in=all_games()).first()
    if puzzle is None:
        raise NotFound("not_found", _("There is no such puzzle."))
    return puzzle


def show(puzzle: Puzzle) -> PuzzlePosition:
    fields = exercises.describe(*_replayed(puzzle), puzzle.seat)
    return PuzzlePosition(
        **fields,
        id=puzzle.id,
        difficulty=msgspec.convert(puzzle.difficulty, Difficulty),
        day=puzzle.day,
        ends_at=days.end_of(puzzle.day) if puzzle.day else None,
    )


def answer(puzzle: Puzzle, user: User | None, raw_action: object) -> PuzzleVerdict:
    """Grade an answer, and store it if it is the user's first. A visitor's answer is not stored."""
    fields = _judge(puzzle, raw_action)
    if user is None:
        return PuzzleVerdict(**fields, **_others(puzzle, None), solved=fields["correct"], streak=None)
    action = msgspec.to_builtins(find_game(puzzle.game).read_action(raw_action))
    # An early answer counts too: a friend further east may have sent the link, and there is no second try.
    in_time = puzzle.day is not None and days.today() <= puzzle.day
    first, _created = user.attempts.get_or_create(
        puzzle=puzzle, defaults={"action": action, "correct": fields["correct"], "in_time": in_time}
    )
    return _verdict_with_streak(fields, first)


def first_answer(puzzle: Puzzle, user: User | None) -> FirstAnswer:
    first = user.attempts.filter(puzzle=puzzle).first() if user else None
    return FirstAnswer(_verdict_with_streak(_judge(puzzle, first.action), first) if first else None)


@transaction.atomic
def hand_over(guest: User, account: User) -> None:
    """Move a guest's answers to an account. If both answered a puzzle, the account's answer is kept."""
    guest.attempts.exclude(puzzle__in=account.attempts.values("puzzle")).update(user=account)


def _replayed(puzzle: Puzzle) -> tuple[list[Step], MatchState]:
    game = find_game(puzzle.game)
    log = codec.decode_log(game, puzzle.log)
    *_before, match_state = replay(game, log)
    return log, match_state


def _judge(puzzle: Puzzle, raw_action: object) -> dict[str, Any]:
    match_state = _replayed(puzzle)[1]
    action, game = exercises.read_answer(match_state, puzzle.seat, raw_action), match_state.game
    coach, view = game.coach(), game.view(match_state.state, puzzle.seat)
    assert coach
    found = next(
        found
        for listed, found in puzzle.choices
        if coach.is_same_choice(view, game.read_action(listed), action)
    )
    return exercises.judge(match_state, puzzle.seat, action, msgspec.convert(found, Assessment))


def _verdict_with_streak(fields: dict[str, Any], first: Attempt) -> PuzzleVerdict:
    streak = streak_of(first.user_id, first.puzzle.game) if first.in_time else None
    return PuzzleVerdict(
        **fields, **_others(first.puzzle, first.user_id), solved=first.correct, streak=streak
    )


def _others(puzzle: Puzzle, user_id: int | None) -> dict[str, Any]:
    others = puzzle.attempts.exclude(user=user_id)
    return others.aggregate(others_tried=Count("pk"), others_solved=Count("pk", filter=Q(correct=True)))


USER_HANDLER = UserHandler(signed_in=hand_over, erases=("practice.Attempt.user",))
