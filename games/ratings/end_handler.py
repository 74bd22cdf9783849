"""Adds each finished match to ratings and statistics exactly once, and removes it if it is voided."""

from collections.abc import Sequence

from games.matches import endings
from games.matches.models import Match, Status
from games.ratings import totals
from games.ratings.calculation import calculate, earliest_by_game
from games.ratings.changes import LOCK, ratings_lock, store
from games.ratings.models import Result, Voiding
from games.ratings.recalculation import plan_recalculations
from games.ratings.results import mark_void, read_results


def update_ratings(matches: Sequence[Match]) -> None:
    finished = [match for match in matches if match.status == Status.FINISHED]
    known = _with_results(finished)
    results = read_results(match for match in finished if match.pk not in known)
    voided_at = set(Voiding.objects.filter(match__in=finished).values_list("at", flat=True))
    if not results and not voided_at:
        return
    with ratings_lock():
        known = _with_results(finished)  # another process may have got there first
        _add_results([result for result in results if result.match_id not in known])
        for at in sorted(voided_at):
            # Take every match that was voided at this time, even those outside this batch,
            # so that each player gets one correction.
            counted = Result.objects.filter(match__voiding__at=at, void=False)
            plan_recalculations(list(counted), at)
            counted.update(void=True)


UPDATE_RATINGS = endings.EndHandler("ratings", update_ratings, lock=LOCK)


def _with_results(matches: list[Match]) -> set[str]:
    return set(Result.objects.filter(match__in=matches).values_list("match_id", flat=True))


def _add_results(results: list[Result]) -> None:
    mark_void(results)
    Result.objects.bulk_create(results)
    store(totals.changes_for_new_results(results))
    for game, since in earliest_by_game(results).items():
        store(calculate(game, since).changes)
