"""Reads a player's practice record in each game. Only that player may see it."""

from collections import Counter
from datetime import date, datetime
from typing import Annotated, Any, ClassVar

import msgspec
from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, QuerySet
from msgspec import Meta, Struct

from accounts.models import User
from config.db.compiled import compiled_values
from games.analysis import reports
from games.analysis.models import Analysis
from games.engine.contract import AnyGame, Level
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Seat, Status
from games.practice import days, habits, ladder
from games.practice.ladder import PracticeMatch
from games.practice.models import Attempt
from games.practice.streaks import streak_of
from games.ratings.models import Voiding
from games.rules import all_games

RECENT = 30  # matches
RATINGS_KEPT_SECONDS = 3600
_SCHEMA_NAMES = {"PracticeMatch": "Bout", "BotRecord": "Rung"}


class BotRecord(Struct, frozen=True):
    """A house bot's rating, and your record against that bot."""

    level: Level
    rating: int
    won: int
    lost: int
    tied: int


class PuzzleRecord(Struct, frozen=True):
    today: Annotated[
        bool | None, Meta(description="Whether today's was solved; null until it is answered.")
    ] = None
    streak: int = 0
    solved: int = 0
    tried: int = 0


class GamePractice(Struct, frozen=True):
    game: str
    rating: Annotated[int | None, Meta(description="Null until a match has counted.")]
    provisional: bool
    rungs: list[BotRecord]
    recent: Annotated[list[PracticeMatch], Meta(description=f"Up to {RECENT}, the oldest first.")]
    puzzles: Annotated[PuzzleRecord | None, Meta(description="Null for a game with no puzzles.")]
    takes_positions: Annotated[bool, Meta(description="The coach gives advice on any position.")] = False
    has_chart: bool = False


class Practice(Struct, frozen=True):
    schema_names: ClassVar = _SCHEMA_NAMES

    results: list[GamePractice]
    analysing: Annotated[int, Meta(description="How many recent matches are being analysed.")]
    to_analyse: Annotated[int, Meta(description="How many more have no accuracy yet.")]
    next_puzzles_at: Annotated[datetime, Meta(description="When your day ends, and new daily puzzles come.")]


class MatchPractice(Struct, frozen=True):
    schema_names: ClassVar = _SCHEMA_NAMES

    counts: Annotated[bool, Meta(description="For the caller's practice rating, as things stand.")]
    hinted: bool
    bout: Annotated[PracticeMatch | None, Meta(description="Once it is over, if it counted.")]


def practice_of(user_id: int | None) -> Practice:
    return _with_analyses([_in_game(user_id, game) for game in all_games().values()])


def at_a_glance(user_id: int | None) -> dict[str, Any] | None:
    """Return the user's longest running streak of puzzles and their practice ratings, if they have either.

    It is for the home page, so it asks nothing about the games that they have not tried.
    """
    if user_id is None:
        return None
    games = all_games()
    lately = _puzzles_solved_since(user_id, days.today() - 2 * days.DAY)
    streak, game = max(((streak_of(user_id, key), key) for (key,) in lately if key in games), default=(0, ""))
    ratings = _ratings_of(user_id)
    return {"streak": streak, "streak_game": game, "ratings": ratings} if streak or ratings else None


def _ratings_of(user_id: int) -> dict[str, int]:
    """Return the practice ratings by game. They are worked out again after any result or any voiding."""
    games, [(finished,)] = all_games(), _count_of_finished(user_id) or [(0,)]
    if not finished:
        return {}
    key = f"practice-ratings:{user_id}:{finished}:{Voiding.objects.count()}"
    if (ratings := cache.get(key)) is None:
        played = {
            game: list(ladder.rated_matches_of(user_id, games[game]))
            for (game,) in _games_against_bots(user_id)
            if game in games
        }
        ratings = {game: matches[-1].rating_after for game, matches in played.items() if matches}
        cache.set(key, ratings, RATINGS_KEPT_SECONDS)
    return dict(ratings)


@compiled_values
def _count_of_finished(user_id: int) -> QuerySet[Seat, Any]:
    return (
        Seat.objects.finished()
        .filter(user=user_id)
        .values("user")
        .annotate(count=Count("pk"))
        .values_list("count")
    )


@compiled_values
def _puzzles_solved_since(user_id: int, day: date) -> QuerySet[Attempt, Any]:
    solved = Attempt.objects.filter(user=user_id, correct=True, puzzle__day__gte=day)
    return solved.values_list("puzzle__game").distinct()


@compiled_values
def _games_against_bots(user_id: int) -> QuerySet[Seat, Any]:
    bots = Seat.objects.filter(match=OuterRef("match")).exclude(bot="")
    return Seat.objects.finished().filter(Exists(bots), user=user_id).values_list("match__game").distinct()


def analyse_recent(user_id: int) -> Practice:
    """Queue a few of the user's recent matches for analysis, and return their practice record.

    Accuracy needs an analysis, which is costly, so it is made only when the player asks.
    """
    known = practice_of(user_id)
    room = max(0, reports.UNASKED_AT_ONCE - known.analysing)
    if not (room and known.to_analyse):
        return known
    reports.queue_low_priority(_unanalysed(known.results)[:room])
    return _with_analyses(known.results)


def of_match(snapshot: Snapshot, user_id: int) -> MatchPractice:
    game, match_id = snapshot.header.game, snapshot.header.id
    counts = snapshot.status != Status.ABORTED and bool(
        ladder.seats_that_count(user_id, game, match=match_id)
    )
    matches = ladder.rated_matches_of(user_id, game) if counts and snapshot.over else ()
    hinted = Match.objects.filter(pk=match_id, seats__user=user_id, hinted=True).exists()
    return MatchPractice(
        counts, hinted, next((played for played in matches if played.match == match_id), None)
    )


def data_of(user: User) -> dict[str, Any]:
    """Return this app's part of the export of a user's data."""
    matches = {
        key: msgspec.to_builtins(list(ladder.rated_matches_of(user.pk, game)))
        for key, game in all_games().items()
    }
    attempts = user.attempts.order_by("pk").values("puzzle", "action", "correct", "in_time", "at")
    faults = habits.tallies_of(user.pk).order_by("match__ended_at").values("match", "value", "faults")
    return {"practice_matches": matches, "puzzle_answers": list(attempts), "analysed_matches": list(faults)}


def _with_analyses(results: list[GamePractice]) -> Practice:
    recent = [played.match for each in results for played in each.recent]
    analysing = Analysis.objects.filter(pk__in=recent, status=Analysis.Status.WORKING).count()
    return Practice(results, analysing, len(_unanalysed(results)), days.end_of(days.today()))


def _in_game(user_id: int | None, game: AnyGame) -> GamePractice:
    matches = list(ladder.rated_matches_of(user_id, game)) if user_id else []
    scores = Counter((played.level, played.score) for played in matches)
    records = [
        BotRecord(level, rating, won=scores[level, 1], lost=scores[level, 0], tied=scores[level, 0.5])
        for level, rating in ladder.bot_ratings(game).items()
    ]
    coach = game.coach()
    return GamePractice(
        game.key,
        rating=matches[-1].rating_after if matches else None,
        provisional=len(matches) < ladder.PROVISIONAL_MATCHES,
        rungs=records,
        recent=matches[-RECENT:],
        puzzles=_puzzle_record(user_id, game.key) if coach else None,
        takes_positions=bool(coach and game.positions()),
        has_chart=bool(coach and coach.has_chart),
    )


def _puzzle_record(user_id: int | None, game: str) -> PuzzleRecord:
    if user_id is None:
        return PuzzleRecord()
    attempts = Attempt.objects.filter(user=user_id, puzzle__game=game)
    return PuzzleRecord(
        attempts.filter(puzzle__day=days.today()).values_list("correct", flat=True).first(),
        streak_of(user_id, game),
        attempts.filter(correct=True).count(),
        attempts.count(),
    )


def _unanalysed(results: list[GamePractice]) -> list[str]:
    """Return the recent matches that have no accuracy and no analysis, the newest first.

    A match whose analysis failed is left out. Its player can ask for that analysis again.
    """
    recent = [played.match for each in results if each.puzzles for played in each.recent]
    asked = Analysis.objects.filter(pk__in=recent).values("pk")
    waiting = Match.objects.filter(pk__in=recent, accuracies__seat__isnull=True).exclude(pk__in=asked)
    return list(waiting.order_by("-ended_at").values_list("pk", flat=True))
