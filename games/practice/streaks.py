"""Counts the days in a row on which a player solved the daily puzzle."""

from games.practice.days import DAY, day_of, today
from games.practice.models import Attempt


def streak_of(user_id: int, game: str) -> int:
    """Return how many daily puzzles in a row the user solved, each in time and at the first try.

    The streak is not broken if they have yet to answer today's. It also goes on past a puzzle that they were
    never shown, because their date jumped ahead while they played on consecutive days.
    """
    attempts = Attempt.objects.filter(user=user_id, puzzle__game=game, in_time=True).order_by("-puzzle__day")
    streak, puzzles_day, own_day = 0, today(), today()
    for day, at, correct in attempts.values_list("puzzle__day", "at", "correct"):
        assert day
        if not correct or min(puzzles_day - day, own_day - day_of(at)) > DAY:
            break
        streak, puzzles_day, own_day = streak + 1, day, day_of(at)
    return streak
