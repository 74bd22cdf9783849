"""Asking for a finished match's analysis, and reading it."""

from datetime import timedelta

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from config import clock
from config.limits import Limit
from config.refusal import Refusal
from games.analysis.models import Analysis
from games.engine.analysis import Moment, Report, summarise
from games.engine.table import Table
from games.matches.models import Status
from games.matches.snapshot import Snapshot
from games.matches.wording import with_bans

ANALYSES = Limit("analyses", 30, 3600)
ANALYSES_FROM_AN_ADDRESS = Limit("analyses from one address", 1000, 3600)
QUEUE_LENGTH = 300
KEPT_FOR = timedelta(days=90)
NOT_ASKED = "none"


class Progress(Struct, frozen=True):
    status: str
    progress: float = 0.0
    report: Report | None = None


def progress_of(snapshot: Snapshot) -> Progress:
    table = _analysable(snapshot)
    analysis = Analysis.objects.defer("moments").filter(pk=snapshot.header.id).first()
    if analysis is None:
        return Progress(NOT_ASKED)
    if analysis.status != Analysis.Status.DONE:
        return Progress(analysis.status, analysis.steps_done / table.seq)
    moments = [
        replace(moment, log=with_bans(moment.log, snapshot.header.banned))
        for moment in msgspec.convert(analysis.moments, list[Moment])
    ]
    return Progress(analysis.status, 1.0, summarise(table, moments))


def ask_for(snapshot: Snapshot, address: str, user_id: int | None = None) -> Progress:
    """Start the job, or take it up again if it failed. Asking for one that exists is free."""
    known = progress_of(snapshot)
    if known.status not in (NOT_ASKED, Analysis.Status.FAILED):
        return known
    if Analysis.objects.filter(status=Analysis.Status.WORKING).count() >= QUEUE_LENGTH:
        raise Refusal(
            "busy", "Too many matches are being analysed. Try again in a minute.", 429, retry_after=60
        )
    ANALYSES.spend(user_id or address)  # those who are not signed in share their address's
    ANALYSES_FROM_AN_ADDRESS.spend(address)
    Analysis.objects.get_or_create(match_id=snapshot.header.id)
    Analysis.objects.filter(pk=snapshot.header.id, status=Analysis.Status.FAILED).update(
        status=Analysis.Status.WORKING, claimed_until=None, claims=0, worked_at=clock.now()
    )
    return progress_of(snapshot)


def forget_old() -> None:
    over = (Analysis.Status.DONE, Analysis.Status.FAILED)
    Analysis.objects.filter(status__in=over, worked_at__lt=clock.now() - KEPT_FOR).delete()


def _analysable(snapshot: Snapshot) -> Table:
    if not snapshot.over:
        raise Refusal("match_not_over", "The analysis shows what was hidden, so it waits for the end.", 409)
    if snapshot.position is None or snapshot.status != Status.FINISHED:
        raise Refusal("no_analysis", "An aborted match has no result to analyse.", 409)
    if snapshot.header.game.coach() is None:
        raise Refusal("no_analysis", "This game has no analysis.", 409)
    return snapshot.position.table
