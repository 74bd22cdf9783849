"""Calculates ratings from a game's ranked results, in the order in which the matches ended.

A rating only ever changes by calculating again from some moment on. So a match that is stored late, a voiding
and a rebuild all arrive at the same numbers.
"""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import OuterRef, Subquery

from accounts.models import User
from config.batches import batched
from games.ratings import scale
from games.ratings.changes import Change, compare
from games.ratings.models import PlayerRating, Result

# SQLite limits the parameters of one query.
USERS_PER_QUERY = 5000


@dataclass(frozen=True)
class Calculation:
    """The changes to make to the stored results, and each player's rating after the last of those results."""

    results: list[Change]
    player_ratings: list[PlayerRating]

    @property
    def changes(self) -> list[Change]:
        return self.results + [
            Change(None, player_rating, PlayerRating.RATING) for player_rating in self.player_ratings
        ]


def calculate(
    game: str, since: datetime, until: datetime | None = None, without: Collection[str] = ()
) -> Calculation:
    """Rate the matches that ended from `since` and before `until`, and store nothing.

    The matches in `without` are treated as void.
    """
    span = Result.objects.filter(game=game, ranked=True, ended_at__gte=since)
    if until:
        span = span.filter(ended_at__lt=until)
    stored = sorted(span, key=lambda result: (result.ended_at, result.match_id, result.seat))
    user_ids = sorted({result.user_id for result in stored})
    latest = _latest_before(game, since, user_ids)
    derived = [copy(result) for result in stored]
    for match_id, group in groupby(derived, key=lambda result: result.match_id):
        results = list(group)
        if results[0].void or match_id in without or len(results) < 2:
            _leave_unrated(results)
        else:
            _rate(results, [latest.get(result.user_id) for result in results])
            latest.update((result.user_id, result) for result in results)
    player_ratings = [PlayerRating(user_id=user_id, game=game) for user_id in user_ids]
    for player_rating in player_ratings:
        if player_rating.user_id in latest:
            take_rating(player_rating, latest[player_rating.user_id])
    return Calculation(compare(stored, derived, Result.RATING), player_ratings)


def take_rating(player_rating: PlayerRating, result: Result) -> None:
    """Copy the rating after this result to the player's rating, if the result was rated."""
    if result.rating_after is not None and result.rated_matches is not None:
        player_rating.rating, player_rating.rated_matches = result.rating_after, result.rated_matches
        player_rating.rated_at = result.ended_at


def earliest_by_game(results: Iterable[Result]) -> dict[str, datetime]:
    """Return, for each game, when the earliest ranked match among these results ended.

    If the results are new or have changed, ratings must be calculated again from then on.
    """
    latest_first = sorted(results, key=lambda result: result.ended_at, reverse=True)
    return {result.game: result.ended_at for result in latest_first if result.ranked}


def _rate(results: list[Result], previous: list[Result | None]) -> None:
    before = [_skill_after(result) for result in previous]
    after = scale.rate(before, [result.place for result in results])
    for result, last, old, new in zip(results, previous, before, after, strict=True):
        result.rating_before, result.rating_after = round(old.mu), round(new.mu)
        result.mu, result.sigma = new
        result.rated_matches = ((last and last.rated_matches) or 0) + 1


def _leave_unrated(results: list[Result]) -> None:
    for result in results:
        for name in Result.RATING:
            setattr(result, name, None)


def _skill_after(result: Result | None) -> scale.Skill:
    if result is None or result.mu is None or result.sigma is None:
        return scale.Skill()
    return scale.Skill(result.mu, result.sigma)


def _latest_before(game: str, moment: datetime, user_ids: list[int]) -> dict[int, Result]:
    """Return each user's last rated result before that moment."""
    earlier = Result.objects.filter(
        user=OuterRef("pk"), game=game, ranked=True, mu__isnull=False, ended_at__lt=moment
    ).order_by("-ended_at", "-match_id")
    latest = {}
    for batch in batched(user_ids, USERS_PER_QUERY):
        users = User.objects.filter(pk__in=batch)
        keys = set(users.values_list(Subquery(earlier.values("match_id")[:1]), "pk"))
        for result in Result.objects.filter(match_id__in={match_id for match_id, _ in keys}):
            if result.pk in keys:
                latest[result.user_id] = result
    return latest
