"""Runs analyses in short slices, so that they can share a worker with the bots and with each other."""

import logging
import time
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, Q, QuerySet

from config import clock
from config.db.compiled import compiled_values
from games.analysis.models import Accuracy, Analysis
from games.engine import habits
from games.engine.analysis import Finding, accuracy_of, examine_steps
from games.engine.contract import AnyGame
from games.engine.match_state import Step
from games.matches.log import reader

logger = logging.getLogger(__name__)

SLICE_SECONDS = 0.7
SLICES_AT_ONCE = 2
LEASE = timedelta(seconds=30)
CLAIMS_BEFORE_GIVING_UP = 10


def claim_waiting(limit: int) -> list[str]:
    """Claim up to `limit` analyses, those that have waited longest first, and return their match ids.

    Pass each id to `run`. A claim expires after `LEASE`, in case its worker has died.
    """
    if not _any_working():
        return []
    now, working = clock.now(), _working()
    unclaimed = working.filter(Q(claimed_until=None) | Q(claimed_until__lte=now))
    waiting = list(unclaimed.order_by("worked_at").values_list("pk", "claims")[:limit])
    if not waiting:
        return []
    room = max(0, SLICES_AT_ONCE - working.filter(claimed_until__gt=now).count())
    claimed = []
    for match_id, claims in waiting[:room]:
        job = unclaimed.filter(pk=match_id)
        if claims >= CLAIMS_BEFORE_GIVING_UP:
            job.update(status=Analysis.Status.FAILED)
        elif job.update(claimed_until=now + LEASE, claims=F("claims") + 1, worked_at=now):
            claimed.append(match_id)
    return claimed


def _working() -> QuerySet[Analysis]:
    return Analysis.objects.filter(status=Analysis.Status.WORKING)


@compiled_values
def _any_working() -> QuerySet[Analysis, Any]:
    return _working().values_list("claims")[:1]


def run(match_id: str) -> None:
    """Run one slice of an analysis. If two runs start at one step, only the first to finish is stored."""
    working = Analysis.objects.filter(pk=match_id, status=Analysis.Status.WORKING)
    analysis = working.first()
    if analysis is None:
        return
    snapshot = reader.load(match_id)
    steps = reader.read_steps(snapshot.header.game, match_id, 0, snapshot.seq)
    unchanged = working.filter(steps_done=analysis.steps_done)
    try:
        findings = _slice(snapshot.header.game, steps, analysis.steps_done)
    except Exception:
        logger.exception("The analysis of match %s failed.", match_id)
        unchanged.update(status=Analysis.Status.FAILED, claimed_until=None)
        return
    steps_done, moments = findings[-1].seq, analysis.moments + msgspec.to_builtins(findings)
    with transaction.atomic():
        stored = unchanged.update(
            status=Analysis.Status.DONE if steps_done == snapshot.seq else Analysis.Status.WORKING,
            steps_done=steps_done,
            moments=moments,
            worked_at=clock.now(),
            claimed_until=None,
            claims=0,
        )
        if stored and steps_done == snapshot.seq:
            _keep_accuracies(match_id, steps, msgspec.convert(moments, list[Finding]))


def _keep_accuracies(match_id: str, steps: list[Step], findings: list[Finding]) -> None:
    rows = []
    for seat in range(len(findings[0].chances)):
        graded = {
            step.seq: each.assessment
            for step, each in zip(steps, findings, strict=True)
            if each.assessment and step.seat == seat
        }
        faults = msgspec.to_builtins(habits.tally(graded.items()))
        rows.append(Accuracy(match_id=match_id, seat=seat, value=accuracy_of(graded.values()), faults=faults))
    Accuracy.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["match", "seat"], update_fields=["value", "faults"]
    )


def _slice(game: AnyGame, steps: list[Step], done: int) -> list[Finding]:
    stop_at = time.monotonic() + SLICE_SECONDS
    findings = []
    for finding in examine_steps(game, steps, done):
        findings.append(finding)
        if time.monotonic() >= stop_at:
            break
    return findings
