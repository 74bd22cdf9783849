"""Taking each finished match into ratings and statistics, exactly once."""

from django.db.models import Exists, OuterRef, QuerySet

from games.matches.models import Match, Seat, Status
from games.ratings import totals
from games.ratings.changes import store, writing
from games.ratings.folding import earliest_by_game, fold
from games.ratings.models import Result
from games.ratings.results import mark_void, read_results

BATCH = 100


def settle_finished() -> None:
    while settle(_unsettled()) == BATCH:
        pass


def settle_for(user_id: int) -> None:
    """So that a page about this user never lags behind a match that has just ended."""
    settle(_unsettled().filter(Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id))))


def settle(candidates: QuerySet[Match]) -> int:
    """Settle a batch of these matches, the oldest first. Returns how many were found to be waiting."""
    waiting = (candidates & _unsettled()).order_by("ended_at").prefetch_related("seats")
    matches = list(waiting[:BATCH])
    if not matches:
        return 0
    results = read_results(matches)
    match_ids = [match.pk for match in matches]
    with writing():
        # Another process may have got there first.
        done = set(Result.objects.filter(match__in=match_ids).values_list("match_id", flat=True))
        _take_in([result for result in results if result.match_id not in done])
        Match.objects.filter(pk__in=match_ids).update(settled=True)
    return len(matches)


def _take_in(results: list[Result]) -> None:
    mark_void(results)
    Result.objects.bulk_create(results)
    store(totals.adding(results))
    for game, since in earliest_by_game(results).items():
        store(fold(game, since).changes)


def _unsettled() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.FINISHED, settled=False)
