"""Telling the rest of the site that a match has ended or been voided.

The commit that ends a match leaves `Match.settled` false. A periodic task then passes the match to each
handler in the setting `MATCH_END_HANDLERS`, such as the one that updates ratings, and stores a `Receipt` for
each handler that succeeds. The match is settled when it has every receipt.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils.module_loading import import_string

from config import clock
from config.batches import batched
from config.db.compiled import compiled_values
from config.db.connections import DATABASE_ERRORS, is_locked, lock_rows
from config.http.waiting import Waiters
from config.refusal import Refusal
from games.matches.models import OVER, Match, Receipt

logger = logging.getLogger(__name__)

BATCH = 100
# A request waits this long for a match that has just ended to be settled. It does not wait for a match that
# ended more than `OVERDUE` ago.
MAX_WAIT_SECONDS = 3
OVERDUE = timedelta(seconds=15)
_READERS = Waiters(48)


@dataclass(frozen=True)
class EndHandler:
    """Work that must be done for every match that ends.

    `handle` gets finished and aborted matches, oldest first, with their seats prefetched. It must be safe to
    run late, twice, or in two processes at once. Voiding a match and the `rebuild` command both run it again.
    """

    name: str  # receipts store this name, so it must not change
    handle: Callable[[Sequence[Match]], object]
    lock: str = ""  # the name that `handle` passes to `hold_lock`, if it takes a lock


def handlers() -> list[EndHandler]:
    return [import_string(path) for path in settings.MATCH_END_HANDLERS]


def unsettled() -> QuerySet[Match]:
    # Without the test of `ended_at`, SQLite would choose an index that holds every finished match.
    return Match.objects.filter(status__in=OVER, settled=False, ended_at__isnull=False)


def settle(candidates: QuerySet[Match] | None = None, *, wait: bool = True) -> None:
    """Run the handlers that these matches, or all matches, still need.

    With `wait=False`, a handler whose lock is taken is left for next time, and does not delay the others.
    """
    waiting = unsettled() if candidates is None else candidates & unsettled()
    match_ids = list(waiting.order_by("ended_at").values_list("pk", flat=True))
    for batch in batched(match_ids, BATCH):
        ready = [each for each in handlers() if wait or not (each.lock and is_locked(each.lock))]
        _run_handlers(batch, ready, again=False)


def settle_ended_matches() -> None:
    if _any_unsettled():
        settle(wait=False)


@compiled_values
def _any_unsettled() -> QuerySet[Match, Any]:
    return unsettled().values_list("id")[:1]


def replay(match_ids: Collection[str]) -> int:
    """Run every handler on these matches again, ignoring receipts. Return the number of failures."""
    return _run_handlers(match_ids, handlers(), again=True)


def unsettle(match_ids: Collection[str]) -> None:
    """Make these matches' receipts out of date. Call this in the transaction that voids the matches."""
    Match.objects.filter(pk__in=match_ids).update(settled=False, revision=F("revision") + 1)


def wait_until_settled(matches: QuerySet[Match]) -> None:
    """Wait briefly for matches that have just ended to be settled, so that a page shows their effects."""
    fresh = (matches & unsettled()).filter(ended_at__gt=clock.now() - OVERDUE)
    if match_ids := list(fresh.values_list("pk", flat=True)):
        wait_until_done(unsettled().filter(pk__in=match_ids))


def wait_until_done(undone: QuerySet[Any]) -> None:
    """Wait briefly until the queryset is empty. Return at once if too many requests are already waiting."""
    if not connection.in_atomic_block:
        with suppress(Refusal):
            _READERS.wait_until(lambda: not undone.exists(), MAX_WAIT_SECONDS)


def wait_for_matches_of(user_id: int) -> None:
    wait_until_settled(Match.objects.filter(seats__user=user_id))


def _run_handlers(match_ids: Collection[str], to: Sequence[EndHandler], *, again: bool) -> int:
    batch = Match.objects.filter(pk__in=match_ids, status__in=OVER)
    matches = list(batch.order_by("ended_at").prefetch_related("seats"))
    current = Receipt.objects.filter(match__in=match_ids, revision=F("match__revision"))
    done = set() if again else set(current.values_list("match", "handler"))
    receipts, failures = [], 0
    for handler in to:
        due = [match for match in matches if (match.pk, handler.name) not in done]
        handled = _run(handler, due) if due else []
        receipts += [Receipt(match=match, handler=handler.name, revision=match.revision) for match in handled]
        failures += len(due) - len(handled)
    if receipts or done:
        _store(receipts, match_ids)
    return failures


def _run(handler: EndHandler, matches: list[Match]) -> list[Match]:
    """Return the matches that the handler dealt with. If a batch raises, each match is tried by itself."""
    try:
        handler.handle(matches)
    except DATABASE_ERRORS:
        raise
    except Exception:
        if len(matches) > 1:
            return [handled for match in matches for handled in _run(handler, [match])]
        logger.exception("The end handler %r failed on match %s", handler.name, matches[0].pk)
        return []
    return matches


@transaction.atomic
def _store(receipts: list[Receipt], match_ids: Collection[str]) -> None:
    """Store the receipts, and mark as settled each match that now has all of them."""
    # The rows are locked, so that a match cannot be voided while its receipts are counted.
    batch = Match.objects.filter(pk__in=match_ids)
    lock_rows(batch)
    Receipt.objects.bulk_create(
        receipts, update_conflicts=True, unique_fields=["match", "handler"], update_fields=["revision"]
    )
    names = [handler.name for handler in handlers()]
    counted = Count(
        "receipts__handler", filter=Q(receipts__handler__in=names, receipts__revision=F("revision"))
    )
    complete = batch.filter(settled=False).alias(count=counted).filter(count=len(names))
    Match.objects.filter(pk__in=list(complete.values_list("pk", flat=True))).update(settled=True)
