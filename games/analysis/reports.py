"""Queues a finished match's analysis, and reads its progress and its report."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, ClassVar

import msgspec
from django.utils.translation import gettext as _, gettext_noop as N_
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from config.rest.openapi import NOT_REQUIRED, one_of
from games.analysis.models import Analysis
from games.engine.analysis import AnalysisReport, Finding, Moment, put_in_words, summarise
from games.engine.match_state import MatchState
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Status

ANALYSES = RateLimit("analyses", 30, 3600, N_("Too many analyses."))
ANALYSES_FROM_AN_ADDRESS = RateLimit(
    "analyses from one address", 1000, 3600, N_("Too many analyses from one address.")
)
QUEUE_LENGTH = 300
UNASKED_AT_ONCE = 5  # how many of a player's matches are analysed at a time for their practice record
KEPT_FOR = timedelta(days=90)
NOT_ASKED = "none"


class AnalysisProgress(Struct, frozen=True):
    schema_names: ClassVar = {"Method": "AnalysisMethod", "Action": "AnyAction"}

    status: Annotated[str, one_of([NOT_ASKED, *Analysis.Status.values])]
    progress: Annotated[float, Meta(description="From 0 to 1.")] = 0.0
    report: AnalysisReport | None = None
    so_far: Annotated[
        list[Moment] | UnsetType,
        Meta(description="While it is working, and if `after` is given: the moments found after that step."),
        NOT_REQUIRED,
    ] = UNSET


def progress_of(snapshot: Snapshot, user_id: int | None, after: int | None = None) -> AnalysisProgress:
    """Return the analysis as far as it has got, worded for this user and in the current language."""
    match_state = require_analysable(snapshot)
    stored = Analysis.objects.filter(pk=snapshot.header.id)
    analysis = (stored.defer("moments") if after is None else stored).first()
    if analysis is None:
        return AnalysisProgress(NOT_ASKED)
    if analysis.status != Analysis.Status.DONE:
        working = AnalysisProgress(analysis.status, analysis.steps_done / match_state.seq)
        if after is None:
            return working
        return replace(working, so_far=_moments(analysis, snapshot, user_id, after))
    return AnalysisProgress(
        analysis.status, 1.0, summarise(match_state, _moments(analysis, snapshot, user_id))
    )


def ask_for(snapshot: Snapshot, address: str, user_id: int | None) -> AnalysisProgress:
    """Queue the analysis, or queue it again if it failed.

    Asking for an analysis that exists does not count against the rate limits.
    """
    known = progress_of(snapshot, user_id)
    if known.status not in (NOT_ASKED, Analysis.Status.FAILED):
        return known
    if Analysis.objects.filter(status=Analysis.Status.WORKING).count() >= QUEUE_LENGTH:
        raise Refusal(
            "busy", _("Too many matches are being analysed. Try again in a minute."), 429, retry_after=60
        )
    ANALYSES.spend(user_id or address)  # visitors at one address share a limit
    ANALYSES_FROM_AN_ADDRESS.spend(address)
    Analysis.objects.get_or_create(match_id=snapshot.header.id)
    Analysis.objects.filter(pk=snapshot.header.id, status=Analysis.Status.FAILED).update(
        status=Analysis.Status.WORKING, claimed_until=None, claims=0, worked_at=clock.now()
    )
    return progress_of(snapshot, user_id)


def queue_low_priority(match_ids: Iterable[str]) -> None:
    """Queue analyses that nobody is waiting for, but only if the queue is nearly empty."""
    if Analysis.objects.filter(status=Analysis.Status.WORKING).count() < QUEUE_LENGTH // 10:
        Analysis.objects.bulk_create((Analysis(match_id=each) for each in match_ids), ignore_conflicts=True)


def forget_old() -> None:
    over = (Analysis.Status.DONE, Analysis.Status.FAILED)
    Analysis.objects.filter(status__in=over, worked_at__lt=clock.now() - KEPT_FOR).delete()


def _moments(analysis: Analysis, snapshot: Snapshot, user_id: int | None, after: int = 0) -> list[Moment]:
    header = snapshot.header
    findings = msgspec.convert(analysis.moments[after:], list[Finding])
    if not findings:
        return []
    steps = reader.read_steps(header.game, header.id, 0, findings[-1].seq)
    return list(put_in_words(header.game, steps, findings, snapshot.viewer_for(user_id), header.ejected))


def require_analysable(snapshot: Snapshot) -> MatchState:
    """Return the match's final state, or raise Refusal if the match cannot be analysed."""
    if not snapshot.over:
        raise Refusal(
            "match_not_over", _("The analysis shows what was hidden, so it waits for the end."), 409
        )
    if snapshot.position is None or snapshot.status != Status.FINISHED:
        raise Refusal("no_analysis", _("An aborted match has no result to analyse."), 409)
    if snapshot.header.game.coach() is None:
        raise Refusal("no_analysis", _("This game has no analysis."), 409)
    return snapshot.position.match_state
