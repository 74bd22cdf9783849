"""Chooses a puzzle, and searches for a new one only when no stored puzzle will do."""

import secrets
import threading
from collections.abc import Callable

import msgspec
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _, gettext_noop as N_

from config.http.rate_limits import RateLimit
from config.http.waiting import Waiters
from config.refusal import NotFound, Refusal
from games.analysis.hints import WAIT_SECONDS, ask_the_coach
from games.engine import codec
from games.engine.contract import AnyGame
from games.engine.puzzles import Difficulty, Wanted
from games.practice import days
from games.practice.models import Puzzle
from games.rules import puzzles

SEARCHES = RateLimit("new puzzles", 600, 3600, N_("Too many new puzzles."))
# Searches are short, so that a hard bot never waits long behind one. As many as two in three find nothing.
TRIES = 30


class _Searches:
    """Runs searches for puzzles one at a time, because they share their processes with the hard bots."""

    def __init__(self) -> None:
        self._waiters, self._lock = Waiters(16), threading.RLock()

    def first_or_new(self, stored: QuerySet[Puzzle], make: Callable[[], Puzzle]) -> Puzzle:
        """Return the first stored puzzle at once. If there is none, wait for a turn and make one."""
        if known := stored.first():
            return known
        with self._waiters.waiting(), self._lock:
            return stored.first() or make()  # the search before this one may have found one


_DAILY, _ENDLESS = _Searches(), _Searches()


def daily(game: AnyGame, address: str) -> Puzzle:
    """Return the puzzle for the reader's date, and make it if this is the first request for that date.

    The puzzle is always new, so nobody has seen it before. If two processes race, the first to store it wins.
    """
    day = days.today()
    todays = Puzzle.objects.filter(game=game.key, day=day)

    def make() -> Puzzle:
        made = _search(game, "daily", address)
        made.day = day
        Puzzle.objects.bulk_create([made], ignore_conflicts=True)
        return todays.get()

    return _DAILY.first_or_new(todays, make)


def next_for(user_id: int | None, game: AnyGame, difficulty: Difficulty, after: str, address: str) -> Puzzle:
    """Return the oldest puzzle that the user has not answered, and that is newer than the puzzle `after`."""
    alike = Puzzle.objects.filter(game=game.key, difficulty=difficulty)
    stored = alike.filter(Q(day=None) | Q(day__lt=days.earliest_today()))
    if user_id:
        stored = stored.exclude(attempts__user=user_id)
    if since := alike.filter(pk=after).values_list("created_at", flat=True).first():
        stored = stored.filter(created_at__gt=since)

    def make() -> Puzzle:
        made = _search(game, difficulty, address)
        made.save(force_insert=True)
        return made

    return _ENDLESS.first_or_new(stored.order_by("created_at"), make)


def _search(game: AnyGame, wanted: Wanted, address: str) -> Puzzle:
    if game.coach() is None:
        raise NotFound("not_found", _("This game has no puzzles."))
    SEARCHES.spend(address)
    searches = (ask_the_coach(puzzles.find, game.key, secrets.token_bytes(32), wanted) for _ in range(TRIES))
    found = next(filter(None, searches), None)
    if not found:
        raise Refusal("busy", _("No puzzle turned up. Ask again in a moment."), 429, retry_after=WAIT_SECONDS)
    return Puzzle(
        game=game.key,
        difficulty=found.difficulty,
        log=codec.encode_log(found.log),
        seat=found.seat,
        choices=msgspec.to_builtins(found.choices),
    )
