"""Asking for a finished match's analysis, and reading it."""

from datetime import timedelta
from typing import Annotated, ClassVar

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _, gettext_noop as N_
from msgspec import Meta, Struct
from msgspec.structs import replace

from config import clock
from config.languages import ENGLISH, current_language
from config.limits import Limit
from config.refusal import Refusal
from config.schema import one_of
from games.analysis.models import Analysis
from games.engine.analysis import Finding, Moment, Report, put_in_words, summarise
from games.engine.table import Table
from games.matches import reader
from games.matches.models import Status
from games.matches.snapshot import Snapshot
from games.matches.wording import with_bans

ANALYSES = Limit("analyses", 30, 3600, N_("Too many analyses."))
ANALYSES_FROM_AN_ADDRESS = Limit(
    "analyses from one address", 1000, 3600, N_("Too many analyses from one address.")
)
QUEUE_LENGTH = 300
KEPT_FOR = timedelta(days=90)
NOT_ASKED = "none"


class Progress(Struct, frozen=True):
    schema_names: ClassVar = {
        "Progress": "AnalysisProgress",
        "Report": "AnalysisReport",
        "Method": "AnalysisMethod",
    }

    status: Annotated[str, one_of([NOT_ASKED, *Analysis.Status.values])]
    progress: Annotated[float, Meta(description="From 0 to 1.")] = 0.0
    report: Report | None = None


def progress_of(snapshot: Snapshot, user_id: int | None = None) -> Progress:
    """In the reader's language. `user_id` is theirs."""
    table = _analysable(snapshot)
    analysis = Analysis.objects.defer("moments").filter(pk=snapshot.header.id).first()
    if analysis is None or (
        analysis.in_english and analysis.status == Analysis.Status.DONE and current_language() != ENGLISH
    ):
        return Progress(NOT_ASKED)
    if analysis.status != Analysis.Status.DONE:
        return Progress(analysis.status, analysis.steps_done / table.seq)
    return Progress(analysis.status, 1.0, summarise(table, _moments(analysis, snapshot, user_id)))


def ask_for(snapshot: Snapshot, address: str, user_id: int | None = None) -> Progress:
    """Start the job, or take it up again if it failed. Asking for one that exists is free."""
    known = progress_of(snapshot, user_id)
    if known.status not in (NOT_ASKED, Analysis.Status.FAILED):
        return known
    if Analysis.objects.filter(status=Analysis.Status.WORKING).count() >= QUEUE_LENGTH:
        raise Refusal(
            "busy", _("Too many matches are being analysed. Try again in a minute."), 429, retry_after=60
        )
    ANALYSES.spend(user_id or address)  # those who are not signed in share their address's
    ANALYSES_FROM_AN_ADDRESS.spend(address)
    Analysis.objects.get_or_create(match_id=snapshot.header.id)
    Analysis.objects.filter(
        Q(status=Analysis.Status.FAILED) | Q(in_english=True), pk=snapshot.header.id
    ).update(status=Analysis.Status.WORKING, claimed_until=None, claims=0, worked_at=clock.now())
    return progress_of(snapshot, user_id)


def forget_old() -> None:
    over = (Analysis.Status.DONE, Analysis.Status.FAILED)
    Analysis.objects.filter(status__in=over, worked_at__lt=clock.now() - KEPT_FOR).delete()


def _moments(analysis: Analysis, snapshot: Snapshot, user_id: int | None) -> list[Moment]:
    header = snapshot.header
    if analysis.in_english:
        stored = msgspec.convert(analysis.moments, list[Moment])
        return [replace(moment, log=with_bans(moment.log, header.banned)) for moment in stored]
    steps = [step for step, at in reader.read_steps(header.game, header.id, 0, snapshot.seq)]
    findings = msgspec.convert(analysis.moments, list[Finding])
    return list(put_in_words(header.game, steps, findings, snapshot.seat_of(user_id), header.banned))


def _analysable(snapshot: Snapshot) -> Table:
    if not snapshot.over:
        raise Refusal(
            "match_not_over", _("The analysis shows what was hidden, so it waits for the end."), 409
        )
    if snapshot.position is None or snapshot.status != Status.FINISHED:
        raise Refusal("no_analysis", _("An aborted match has no result to analyse."), 409)
    if snapshot.header.game.coach() is None:
        raise Refusal("no_analysis", _("This game has no analysis."), 409)
    return snapshot.position.table
