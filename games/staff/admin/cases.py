"""The report queue: one row and one page for each player reported."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.html import format_html_join

from accounts.permissions import signed_in
from config.db.search import caseless
from games.moderation import authority, cases, evidence
from games.moderation.forms import DecisionForm
from games.moderation.models import Case, Outcome, Report
from games.staff.admin import cells
from games.staff.admin.filters import ChoiceFilter, Narrowing
from games.staff.admin.players import history_of
from games.staff.admin.sections import Section, require_valid

_DRAFT = "case_draft"


class QueueFilter(ChoiceFilter):
    """By default, this filter shows only the rows that are waiting, the oldest first."""

    title, parameter_name, unchosen = "Show", "show", "Waiting"
    is_open = Q(closed_at=None)

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {"decided": ("Decided", ~self.is_open), "all": ("All", Q())}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value():
            return super().queryset(request, queryset).order_by("-pk")
        return queryset.filter(self.is_open).order_by("pk")


class ReasonFilter(ChoiceFilter):
    title, parameter_name = "Reason", "reason"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {
            reason.value: (reason.label, Q(pk__in=Report.objects.filter(reason=reason).values("case")))
            for reason in Report.Reason
        }


class CaseAdmin(Section[Case]):
    menu_title = "Reports"
    when_empty = "No reports here. All is quiet."
    list_display = ["player", "state", "reported_for", "by", "opened"]
    list_filter = [QueueFilter, ReasonFilter]
    people, matches = ["subject"], ["reports__match", "reports__meetings"]
    search_help_text = "The player reported, or a match’s link"
    ordering = []
    page_template = "admin/case.html"
    page_form = DecisionForm
    commands = dict.fromkeys(["claim", "release", "uphold", "dismiss"], "moderation.change_case")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        visible = authority.cases_for(signed_in(request))
        return visible.select_related("subject", "claimed_by").prefetch_related("reports")

    def matching(self, request: HttpRequest, text: str) -> Q:
        return super().matching(request, text) | caseless("reports__subject_name", text)

    def list_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"awaiting_others": authority.open_cases_awaiting_others(signed_in(request))}

    def page_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        known = authority.cases_awaiting_others(signed_in(request)).select_related("subject")
        case = known.filter(pk=object_id).first() if _is_id(object_id) else None
        if case is None or not self.has_view_permission(request):
            return super().page_view(request, object_id)
        # A POST may come from a page that they opened before they made their report.
        status = 404 if request.method == "POST" else 200
        return self.render(request, "admin/case_for_others.html", {"case": case}, status)

    def waiting(self, request: HttpRequest) -> int:
        return authority.cases_for(signed_in(request)).filter(closed_at=None).count()

    def player(self, case: Case) -> str:
        return cells.link(case, case.subject.display_name)

    def reported_for(self, case: Case) -> str:
        counts = Counter(map(str, case.reports.all())).most_common()
        return format_html_join(
            " ", "{}", ([cells.badge(f"{what} × {n}" if n > 1 else what)] for what, n in counts)
        )

    def by(self, case: Case) -> str:
        reporters = {report.reporter_id for report in case.reports.all()}
        people = len(reporters - {None})
        parts = {f"{people} player{'s' * (people > 1)}": people, "an automatic flag": None in reporters}
        return " and ".join(part for part, holds in parts.items() if holds).capitalize()

    def opened(self, case: Case) -> str:
        return cells.ago(case.opened_at)

    def state(self, case: Case) -> str:
        if case.closed_at:
            upheld = any(report.outcome == Outcome.UPHELD for report in case.reports.all())
            return cells.badge("Upheld" if upheld else "Dismissed")
        return (
            cells.badge(f"Claimed by {case.holder.display_name}")
            if case.holder
            else cells.badge("Unclaimed", "brass")
        )

    def page_context(self, request: HttpRequest, row: Case) -> dict[str, Any]:
        all_evidence = evidence.for_case(signed_in(request), row)
        chosen = request.POST or _take_draft(request)
        return {
            "form": DecisionForm(request.POST or None, initial=chosen.dict()),
            "case": row,
            "all_evidence": all_evidence,
            "unshown": len(row.reports.all()) - len(all_evidence),
            "ticked": _ticked(chosen) or [each.report.pk for each in all_evidence],
            "ticked_lines": _ticked(chosen, "lines"),
            "objection": authority.objection(signed_in(request), row.subject),
            **history_of(signed_in(request), row.subject, besides=row),
        }

    def claim(self, request: HttpRequest, case: Case) -> str:
        cases.claim(signed_in(request), case)
        _keep_draft(request)
        return "The case is yours for the next hour."

    def release(self, request: HttpRequest, case: Case) -> str:
        cases.release(signed_in(request), case)
        _keep_draft(request)
        return "The case is back in the queue."

    def uphold(self, request: HttpRequest, case: Case) -> HttpResponse:
        form = require_valid(DecisionForm(request.POST))
        reports, lines = _ticked(request.POST), _ticked(request.POST, "lines")
        cases.uphold(signed_in(request), case, reports, form.penalty, form.cleaned_data["note"], lines)
        given = f" Sanction: {form.penalty.kind.label.lower()}." if form.penalty else ""
        return _decided(request, case, f"Upheld.{given}")

    def dismiss(self, request: HttpRequest, case: Case) -> HttpResponse:
        form = DecisionForm({"note": request.POST.get("note")})
        cases.dismiss(
            signed_in(request), case, _ticked(request.POST), require_valid(form).cleaned_data["note"]
        )
        return _decided(request, case, "Dismissed.")


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def _ticked(form: QueryDict, name: str = "reports") -> list[int]:
    return [int(each) for each in form.getlist(name) if _is_id(each)]


def _keep_draft(request: HttpRequest) -> None:
    """Save the half-filled form in the session, so that the next page can show it again."""
    draft = request.POST.copy()
    draft.pop("csrfmiddlewaretoken", None)
    request.session[_DRAFT] = [request.path, draft.urlencode()]


def _take_draft(request: HttpRequest) -> QueryDict:
    path, draft = request.session.pop(_DRAFT, ("", ""))
    return QueryDict(draft if path == request.path else "")


def _decided(request: HttpRequest, case: Case, outcome: str) -> HttpResponse:
    case.refresh_from_db(fields=["closed_at"])
    if case.closed_at is None:
        messages.success(request, f"{outcome} Other reports about this player are still open.")
        return redirect(request.path)
    messages.success(request, f"{outcome} The case is closed.")
    return redirect("admin:moderation_case_changelist")
