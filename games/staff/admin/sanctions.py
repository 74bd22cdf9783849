"""Sanctions, and the appeals against them. An appeal is answered on its sanction's page."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import Sanction
from accounts.models.sanction import Kind
from accounts.permissions import signed_in
from games.moderation import authority, discipline, evidence
from games.moderation.forms import AnswerForm
from games.moderation.models import Appeal, AuditEntry, Outcome
from games.staff.admin import cells, filters
from games.staff.admin.cases import QueueFilter
from games.staff.admin.filters import ChoiceFilter, Narrowing
from games.staff.admin.players import history_of
from games.staff.admin.sections import Section, require_valid

EXCERPT = 80


class StateFilter(ChoiceFilter):
    title, parameter_name = "State", "state"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        in_force = Q(pk__in=Sanction.objects.in_force().values("pk"))
        return {"in_force": ("In force", in_force), "over": ("Over", ~in_force)}


class SanctionAdmin(Section[Sanction]):
    menu_title = "Sanctions"
    when_empty = "No sanctions here. To give one, open a report or a player."
    list_display = ["sanction", "state", "player", "why", "given", "ends"]
    list_filter = [
        filters.by_column("kind", "Kind", Kind.choices),
        StateFilter,
        *filters.by_date("created_at"),
    ]
    people = ["user"]
    search_help_text = "The player sanctioned"
    page_template = "admin/sanction.html"
    page_form = AnswerForm
    commands = {"lift": "accounts.change_sanction", "refuse": "moderation.change_appeal"}
    csv_columns = {
        "player": attrgetter("user.display_name"),
        **{name: attrgetter(name) for name in ("kind", "reason", "state", "created_at", "expires_at")},
        "given_by": lambda sanction: sanction.issued_by and sanction.issued_by.display_name,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return authority.sanctions_for(signed_in(request)).select_related("user", "issued_by")

    def sanction(self, sanction: Sanction) -> str:
        return cells.link(sanction, sanction)

    def player(self, sanction: Sanction) -> str:
        return cells.player(sanction.user)

    @admin.display(description="Reason")
    def why(self, sanction: Sanction) -> str:
        return Truncator(sanction.reason).chars(EXCERPT)

    def state(self, sanction: Sanction) -> str:
        return cells.state_of(sanction)

    def given(self, sanction: Sanction) -> str:
        return cells.ago(sanction.created_at)

    def ends(self, sanction: Sanction) -> str:
        return cells.moment(sanction.lifted_at or sanction.expires_at)

    def page_context(self, request: HttpRequest, row: Sanction) -> dict[str, Any]:
        actor = signed_in(request)
        case = (
            authority.cases_for(actor)
            .filter(pk__in=AuditEntry.objects.filter(sanction=row).values("case"))
            .first()
        )
        all_evidence = evidence.for_case(actor, case) if case else []
        return {
            "sanction": row,
            "appeal": getattr(row, "appeal", None),
            "all_evidence": [each for each in all_evidence if each.report.outcome == Outcome.UPHELD],
            **history_of(actor, row.user),
        }

    def lift(self, request: HttpRequest, sanction: Sanction) -> str:
        discipline.lift(signed_in(request), sanction, _answer(request))
        return "The sanction is lifted."

    def refuse(self, request: HttpRequest, sanction: Sanction) -> str:
        discipline.refuse_appeal(signed_in(request), sanction, _answer(request))
        return "The appeal is refused, and the sanction stands."


def _answer(request: HttpRequest) -> str:
    return str(require_valid(AnswerForm(request.POST)).cleaned_data["answer"])


class AppealQueueFilter(QueueFilter):
    is_open = Q(status=Appeal.Status.OPEN)


class AppealAdmin(Section[Appeal]):
    menu_title = "Appeals"
    when_empty = "No appeals here."
    list_display = ["player", "state", "against", "plea", "made"]
    list_filter = [AppealQueueFilter]
    people = ["sanction__user"]
    search_help_text = "The player who appealed"
    ordering = []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Appeal]:
        return authority.appeals_for(signed_in(request)).select_related("sanction__user")

    def waiting(self, request: HttpRequest) -> int:
        return self.get_queryset(request).filter(status=Appeal.Status.OPEN).count()

    def player(self, appeal: Appeal) -> str:
        return cells.link(appeal.sanction, appeal.sanction.user.display_name)

    def against(self, appeal: Appeal) -> str:
        return str(appeal.sanction)

    @admin.display(description="They say")
    def plea(self, appeal: Appeal) -> str:
        return Truncator(appeal.text).chars(EXCERPT)

    def made(self, appeal: Appeal) -> str:
        return cells.ago(appeal.created_at)

    def state(self, appeal: Appeal) -> str:
        return cells.badge(
            appeal.get_status_display(), "brass" if appeal.status == Appeal.Status.OPEN else ""
        )
