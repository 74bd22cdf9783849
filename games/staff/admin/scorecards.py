"""The pages for scorecards, on which a moderator reads what was typed in, and can void it."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.permissions import signed_in
from config.db.search import caseless
from games.matches.presenters.wording import title_of
from games.moderation import authority
from games.moderation.models import AuditEntry
from games.nights.models import Scorecard
from games.nights.scorecards import commands, presenter
from games.nights.scorecards.log import read_log
from games.staff.admin import cells, filters
from games.staff.admin.base import StaffModelAdmin
from games.staff.admin.sections import MAX_SEARCH


class ScorecardAdmin(StaffModelAdmin[Scorecard]):
    menu_title = "Nights"
    change_list_template = "admin/nights.html"
    change_form_template = "admin/scorecard.html"
    routes = ("changelist", "change")
    list_display = ["game", "state", "players", "night", "created"]
    search_fields = ["id"]
    search_help_text = "Its link, its night’s name, or someone on it"
    ordering = ["-created_at"]
    actions = None
    show_full_result_count = False
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Scorecard]:
        return super().get_queryset(request).select_related("round__night").prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Scorecard], search_term: str
    ) -> tuple[QuerySet[Scorecard], bool]:
        if not (text := search_term.strip().replace("\0", "")[:MAX_SEARCH]):
            return queryset, False
        key = text.lower().rstrip("/").rpartition("/")[2]
        found = Scorecard.objects.filter(
            Q(pk=key)
            | Q(round__night=key)
            | caseless("round__night__name", text)
            | Q(seats__user__in=filters.users_with_name_containing(text))
        )
        return queryset.filter(pk__in=found.values("pk")), False

    def has_change_permission(self, request: HttpRequest, obj: Scorecard | None = None) -> bool:
        objection = obj and authority.objection_to_voiding(signed_in(request), obj)
        return not objection and super().has_change_permission(request, obj)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return modelform_factory(Scorecard, fields=[])

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        card = kwargs["obj"]
        shown = presenter.show(log := read_log(card), None, after=0)
        context["title_of_game"], context["state"] = title_of(shown.game), self.state(card)
        context["objection"] = authority.objection_to_voiding(signed_in(request), card)
        context["seats"] = zip(log.seats, shown.scores, strict=True)
        context["lines"] = [
            (line, " ".join(line.log).format(*shown.names), log.signatures[line.seq].at) for line in shown.log
        ]
        return super().render_change_form(request, context, *args, **kwargs)

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Scorecard, form: Any, change: bool) -> None:
        """Void the game, which is the only change that a moderator can make."""
        if commands.void(obj.pk):
            detail = f"Voided a scorecard of night {obj.round.night_id}"
            AuditEntry.objects.create(actor=signed_in(request), verb=AuditEntry.Verb.OVERSEE, detail=detail)

    def log_change(self, request: HttpRequest, obj: Scorecard, message: Any) -> Any:
        """Do nothing, because `save_model` has written to the audit log."""

    def response_change(self, request: HttpRequest, obj: Scorecard) -> HttpResponse:
        messages.success(request, "The game is void, and counts nowhere.")
        return redirect(request.path)

    def game(self, card: Scorecard) -> str:
        return title_of(card.round.game)

    def state(self, card: Scorecard) -> str:
        if card.voided_at:
            return cells.badge("Void", "danger")
        return cells.badge(
            {"playing": "Playing", "finished": "Typed in", "aborted": "Called off"}[card.status]
        )

    def players(self, card: Scorecard) -> str:
        return ", ".join(seat.user.display_name for seat in card.seats.all())

    @admin.display(description="Night")
    def night(self, card: Scorecard) -> str:
        return cells.link(card.round.night, card.round.night.name)

    def created(self, card: Scorecard) -> str:
        return cells.moment(card.created_at)
