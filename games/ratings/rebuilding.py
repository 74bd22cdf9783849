"""Rebuilds ratings and statistics from the log. It is safe while people play.

Results are checked against the log, then ratings against results, then totals against both. Each batch is
first checked without a lock. Only a batch that seems wrong is checked again under the lock.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from accounts.models import User
from config.batches import batched
from games.matches import endings
from games.matches.models import Match, Status
from games.ratings import totals
from games.ratings.calculation import calculate
from games.ratings.changes import Change, compare, ratings_lock, store
from games.ratings.models import Result
from games.ratings.recalculation import finish_recalculations
from games.ratings.results import mark_void, read_results

MATCHES_PER_BATCH = 200
RESULTS_PER_BATCH = 1000
USERS_PER_BATCH = 20

# A plan checks one batch, and returns the changes that the batch needs.
Plan = Callable[[], list[Change]]
# A progress bar, such as `tqdm`. It is called with a stage's batches and the stage's name.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def rebuild(*, check: bool, progress: Progress) -> list[str]:
    """Correct every difference from the log, and return a sentence for each. With `check`, only report."""
    if not check:
        endings.settle()
    finish_recalculations()  # a check would otherwise report unfinished work as differences
    stages = {"Results": _result_plans, "Ratings": _rating_plans, "Totals": _total_plans}
    return [
        difference
        for name, plans in stages.items()
        for plan in progress(list(plans()), name)
        for difference in _run_plan(plan, check)
    ]


def _run_plan(plan: Plan, check: bool) -> list[str]:
    if not plan():
        return []
    with ratings_lock():
        changes = plan()
        differences = [str(change) for change in changes]
        if not check:
            store(changes)
    return differences


def _result_plans() -> Iterator[Plan]:
    finished = Match.objects.filter(status=Status.FINISHED, settled=True).order_by("pk")
    match_ids = list(finished.values_list("pk", flat=True))
    for batch in batched(match_ids, MATCHES_PER_BATCH):
        yield partial(_results_against_log, batch)
    yield lambda: compare(Result.objects.exclude(match__status=Status.FINISHED), [], Result.FROM_LOG)


def _results_against_log(match_ids: Sequence[str]) -> list[Change]:
    derived = read_results(Match.objects.filter(pk__in=match_ids).prefetch_related("seats"))
    mark_void(derived)
    return compare(Result.objects.filter(match__in=match_ids), derived, Result.FROM_LOG)


def _rating_plans() -> Iterator[Plan]:
    ranked = Result.objects.filter(ranked=True)
    for game in ranked.order_by("game").values_list("game", flat=True).distinct():
        times = list(ranked.filter(game=game).order_by("ended_at").values_list("ended_at", flat=True))
        starts = sorted(set(times[::RESULTS_PER_BATCH]))
        for since, until in zip(starts, [*starts[1:], None], strict=True):
            yield partial(_ratings_against_results, game, since, until)


def _ratings_against_results(game: str, since: datetime, until: datetime | None) -> list[Change]:
    return calculate(game, since, until).results


def _total_plans() -> Iterator[Plan]:
    user_ids = list(User.objects.order_by("pk").values_list("pk", flat=True))
    for batch in batched(user_ids, USERS_PER_BATCH):
        yield partial(totals.changes_from_recount, batch)
