"""Recalculates later ratings after a voiding, a batch at a time.

The moderator's request does the work. If that request is cut short, a periodic task finishes it.
"""

import time
from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from config.http.waiting import Waiters
from games.ratings import totals
from games.ratings.calculation import calculate, earliest_by_game
from games.ratings.changes import Change, ratings_lock, store
from games.ratings.models import Correction, PlayerRating, Recalculation, Result

RESULTS_PER_BATCH = 150
# SQLite has no queue for its write lock, so other writers need a pause in which to find it free.
PAUSE_SECONDS = 0.03
TASK_SECONDS = 0.5
# The task leaves new work to the request. If both ran, each would take the lock in the other's pauses.
TASK_DELAY = timedelta(seconds=30)
_MODERATORS = Waiters(8)


def plan_recalculations(voided: Collection[Result], at: datetime) -> None:
    """Store the work that voiding these results causes.

    The caller must hold `ratings_lock`, and mark the results as void in the same transaction.
    """
    since = earliest_by_game(voided)
    for game in {result.game for result in voided}:
        results = [result for result in voided if result.game == game]
        Recalculation.objects.create(
            voided_at=at,
            game=game,
            since=since.get(game),
            uncounted=sorted({result.user_id for result in results}),
            own_matches=Counter(str(result.user_id) for result in results if result.ranked),
        )


def finish_recalculations() -> None:
    """Run all remaining batches.

    It pauses between batches, so a request gives up its turn in the request queue meanwhile.
    """
    with _MODERATORS.waiting():
        while _run_batch():
            pass


def advance_recalculations() -> None:
    """Run batches for a short while, if a request has left some unfinished."""
    if not Recalculation.objects.filter(voided_at__lt=timezone.now() - TASK_DELAY).exists():
        return
    stop_at = time.monotonic() + TASK_SECONDS
    while time.monotonic() < stop_at and _run_batch():
        pass


def _run_batch() -> bool:
    """Run one batch of the oldest recalculation. Return False if there was nothing to do."""
    seen = Recalculation.objects.order_by("pk").first()
    if seen is None:
        return False
    if seen.uncounted:
        _recount(seen.pk, seen.uncounted[0])
    else:
        with ratings_lock():
            if recalculation := Recalculation.objects.filter(pk=seen.pk).first():
                _recalculate_next_batch(recalculation)
    if not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)
    return True


def _recount(recalculation_id: int, user_id: int) -> None:
    """Count one user's totals again.

    A long history is slow to add up, so that happens outside the lock. The totals are stored only if the
    history has not changed meanwhile.
    """

    def history() -> dict[str, int]:
        return Result.objects.filter(user=user_id).aggregate(all=Count("*"), void=Count("game", Q(void=True)))

    before, changes = history(), totals.changes_from_recount([user_id])
    with ratings_lock():
        recalculation = Recalculation.objects.filter(pk=recalculation_id).first()
        if recalculation and user_id in recalculation.uncounted and history() == before:
            store(_totals_only(change) for change in changes)
            recalculation.uncounted.remove(user_id)
            recalculation.save()


def _totals_only(change: Change) -> Change:
    fields = tuple(name for name in change.fields if name not in PlayerRating.RATING)
    return Change(change.stored, change.derived, fields)


def _recalculate_next_batch(recalculation: Recalculation) -> None:
    until = None
    if recalculation.since:
        ranked = Result.objects.filter(game=recalculation.game, ranked=True)
        later = ranked.filter(ended_at__gt=recalculation.since).order_by("ended_at")
        until = later.values_list("ended_at", flat=True)[RESULTS_PER_BATCH:].first()
        calculation = calculate(recalculation.game, recalculation.since, until)
        store(calculation.results)
        # Someone who played later keeps their old rating until the batch that holds their last match.
        finished = PlayerRating.objects.filter(
            game=recalculation.game, user__in=[each.user_id for each in calculation.player_ratings]
        )
        if until:
            finished = finished.exclude(Exists(ranked.filter(user=OuterRef("user"), ended_at__gte=until)))
        _store_corrections(
            recalculation, {each.user_id: each.rating for each in finished}, calculation.player_ratings
        )
    if until:
        recalculation.since = until
        recalculation.save()
    else:
        recalculation.delete()


def _store_corrections(
    recalculation: Recalculation, ratings_before: dict[int, int], player_ratings: list[PlayerRating]
) -> None:
    player_ratings = [
        player_rating for player_rating in player_ratings if player_rating.user_id in ratings_before
    ]
    store(Change(None, player_rating, PlayerRating.RATING) for player_rating in player_ratings)
    # A player who finishes a match meanwhile may appear in two batches, but gets only one correction.
    corrected = set(
        Correction.objects.filter(
            user__in=ratings_before, game=recalculation.game, at=recalculation.voided_at
        ).values_list("user", flat=True)
    )
    corrections = [
        Correction(
            user_id=player_rating.user_id,
            game=recalculation.game,
            at=recalculation.voided_at,
            rating_before=ratings_before[player_rating.user_id],
            rating_after=player_rating.rating,
            own_matches=recalculation.own_matches.get(str(player_rating.user_id), 0),
        )
        for player_rating in player_ratings
        if player_rating.user_id not in corrected
    ]
    Correction.objects.bulk_create(each for each in corrections if each.change or each.own_matches)
