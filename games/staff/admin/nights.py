"""The pages for nights, clubs and tournaments. They use Django's forms, and save through a service."""

from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.permissions import signed_in
from config.db.search import caseless
from games.matches import links
from games.matches.models import Match
from games.moderation import authority, evidence
from games.moderation.models import AuditEntry
from games.nights import staff
from games.nights.models import Attendee, Club, Member, Night
from games.staff.admin import cells, filters
from games.staff.admin.base import StaffModelAdmin
from games.staff.admin.night_forms import ClubForm, NightForm, Row, TournamentForm
from games.staff.admin.sections import MAX_SEARCH

SHOWN = 50


class _NamedAdmin(StaffModelAdmin[Row]):
    """Saves only the fields that the form changed, and writes each change to the audit log."""

    menu_title = "Nights"
    change_list_template = "admin/nights.html"
    add_form_template = change_form_template = "admin/night_form.html"
    search_fields = ["name"]
    search_help_text = "Its name, past or present, its link, or someone in it"
    ordering = ["-created_at"]
    actions = None
    show_full_result_count = False
    sortable_by = ()
    routes: ClassVar[tuple[str, ...]] = ("changelist", "change")
    # The field that holds the id in a row's link, the relation to its people, and the lookup from a match.
    link_field, people, from_match = "pk", "attendees", "fixture__round__night"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        if not (text := search_term.strip().replace("\0", "")[:MAX_SEARCH]):
            return queryset, False
        key = links.read_address(text.lower().replace("/c/", "/n/").rpartition("/n/")[2])
        matching = (
            caseless("name", text)
            | caseless("former_names", text)
            | Q(**{f"{self.people}__user__in": filters.users_with_name_containing(text)})
        )
        found = self.model._base_manager.filter(
            matching | Q(**{self.link_field: key[0]}) if key else matching
        )
        return queryset.filter(pk__in=found.values("pk")), False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        objection = obj and authority.objection_to_changing(signed_in(request), obj)
        return not objection and super().has_change_permission(request, obj)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if row := kwargs.get("obj"):
            matches = Match.objects.filter(**{self.from_match: row.pk}).order_by("-created_at")
            reports = row.reports.filter(case__in=authority.cases_for(signed_in(request)))
            context["objection"] = authority.objection_to_changing(signed_in(request), row)
            context["matches"] = evidence.with_players(matches)[:SHOWN]
            context["has_scorecards"] = isinstance(row, Night) and row.rounds.filter(real=True).exists()
            context["people"] = getattr(row, self.people).select_related("user").order_by("pk")
            context["reports"] = reports.select_related("case").order_by("-pk")[:SHOWN]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            staff.rename(obj, obj.name)
            self._log(request, "Renamed", obj)
        if isinstance(obj, Club) and (heir := form.cleaned_data["new_owner"]):
            staff.pass_club_on(obj, heir)
            self._log(request, "Passed on", obj)
        if "closed" in form.changed_data and isinstance(obj, Club):
            staff.set_club_closed(obj, obj.closed)
            self._log(request, "Closed" if obj.closed else "Reopened", obj)
        elif "closed" in form.changed_data and obj.closed:
            staff.close_night(str(obj.pk))
            self._log(request, "Closed", obj)

    def response_add(self, request: HttpRequest, obj: Row, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Row) -> HttpResponse:
        if not messages.get_messages(request):
            messages.success(request, f"“{obj}” is saved.")
        return redirect(f"admin:nights_{self.opts.model_name}_changelist")

    def log_addition(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        """Do nothing, because `save_model` has written to the audit log."""

    log_change = log_addition

    def created(self, row: Row) -> str:
        return cells.moment(row.created_at)

    @admin.display(description="Players")
    def size(self, row: Any) -> int:
        return int(row.size)

    def _log(self, request: HttpRequest, done: str, row: Row) -> None:
        detail = f"{done} {self.opts.verbose_name} {row.pk}"
        AuditEntry.objects.create(actor=signed_in(request), verb=AuditEntry.Verb.OVERSEE, detail=detail)


class ClubAdmin(_NamedAdmin[Club]):
    form = ClubForm
    list_display = ["name", "state", "owned_by", "size", "created"]
    list_filter = ["listed", "closed"]
    link_field, people, from_match = "key", "members", "fixture__season__club"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        members = Count("members", filter=Q(members__state=Member.State.IN))
        return super().get_queryset(request).select_related("owner").annotate(size=members)

    def owned_by(self, club: Club) -> str:
        return cells.player(club.owner)

    def state(self, club: Club) -> str:
        return (
            cells.badge("Closed", "danger")
            if club.closed
            else cells.badge("Listed" if club.listed else "Unlisted")
        )


class NightAdmin(_NamedAdmin[Night]):
    form: Any = NightForm
    list_display = ["name", "state", "in_club", "size", "created"]
    list_filter = ["one_table", "closed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Night]:
        players = Count("attendees", filter=~Q(attendees__state=Attendee.State.WATCHING))
        nights = super().get_queryset(request).filter(starts_at__isnull=self.model is Night)
        return nights.select_related("club").annotate(size=players)

    @admin.display(description="Club")
    def in_club(self, night: Night) -> str:
        return cells.link(night.club, night.club.name) if night.club else ""

    def state(self, night: Night) -> str:
        if night.closed:
            return cells.badge("Closed", "danger")
        if night.finished_at:
            return cells.badge("Finished" if night.round else "Called off")
        return cells.badge(f"Round {night.round}", "brass") if night.round else cells.badge("Open")


class TournamentAdmin(NightAdmin):
    list_display = ["name", "state", "starts", "size", "terms"]
    list_filter = ["ranked", "closed"]
    ordering = ["-starts_at"]
    routes = ("changelist", "add", "change")

    def get_form(
        self, request: HttpRequest, obj: Night | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj and (obj.round or obj.finished_at):
            return NightForm
        return type("TournamentForm", (TournamentForm,), {"staff": signed_in(request)})

    def get_fields(self, request: HttpRequest, obj: Night | None = None) -> Any:
        return list(self.get_form(request, obj)(instance=obj).fields)

    def save_model(self, request: HttpRequest, obj: Night, form: Any, change: bool) -> None:
        if not change:
            obj.pk = staff.schedule(form.rounds(), name=obj.name, **form.terms()).pk
            self._log(request, "Scheduled", obj)
            return
        if isinstance(form, TournamentForm) and set(form.changed_data) - {"name", "closed"}:
            if staff.reschedule(obj.pk, form.rounds() if form.changes_rounds else None, **form.terms()):
                self._log(request, "Changed", obj)
            else:
                messages.error(request, "It has just started, so its terms stay as they were.")
        super().save_model(request, obj, form, change)

    def starts(self, night: Night) -> str:
        return cells.moment(night.starts_at)

    def terms(self, night: Night) -> str:
        return ", ".join(word for word, holds in (("Rated", night.ranked), ("Weekly", night.weekly)) if holds)
