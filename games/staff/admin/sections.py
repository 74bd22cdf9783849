"""The base class of the moderation pages: a list, its CSV export, and a page with buttons for each row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from accounts.permissions import signed_in
from config.http import spreadsheet
from config.http.queues import RequestQueue
from config.http.views import form_of
from config.refusal import Refusal
from games.matches import links
from games.moderation.models import AuditEntry
from games.staff.admin import filters
from games.staff.admin.base import Row, StaffModelAdmin

Form = TypeVar("Form", bound=forms.Form)

MAX_EXPORTED = 20_000
MAX_SEARCH = 200
BULK_WORK = RequestQueue(1, methods=("POST",))

# This permission does not exist. Only a superuser passes a check for such a permission.
SUPERUSERS_ONLY = "moderation.superuser"


def require_valid(form: Form) -> Form:
    if not form.is_valid():
        raise Refusal("invalid", "Nothing has been done yet: see what the form says.")
    return form


class Section(StaffModelAdmin[Row]):
    """A list whose rows each have a page with commands.

    A command is a method. It is called when the row's page posts its name in the field `do`, and it returns a
    message to show, or a response.
    """

    when_empty = "Nothing fits that search."
    page_template: ClassVar[str | None] = None
    page_form: ClassVar[type[forms.Form]] = forms.Form
    commands: ClassVar[Mapping[str, str]] = {}  # the permission that each command needs
    # The search finds a row through these lookups, which lead to users and to matches.
    people: ClassVar[Sequence[str]] = ()
    matches: ClassVar[Sequence[str]] = ()
    csv_columns: ClassVar[Mapping[str, Callable[[Any], object]]] = {}

    routes = ()  # `get_urls` gives the routes, and none of them adds or deletes
    change_list_template = "admin/section.html"
    actions: Sequence[str] | None = None
    list_display_links = None
    ordering = ["-pk"]
    show_full_result_count = False
    sortable_by = ()

    def page_context(self, request: HttpRequest, row: Row) -> dict[str, Any]:
        return {}

    def matching(self, request: HttpRequest, text: str) -> Q:
        """Return the condition for a search by a past or present name, or by a match's link or id."""
        people, match_id = filters.users_with_name_containing(text), links.id_in(text)
        lookups = [(f"{path}__in", people) for path in self.people]
        return Q(*lookups, *((path, match_id) for path in self.matches if match_id), _connector=Q.OR)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        if not (text := search_term.strip()):
            return queryset, False
        found = self.model._base_manager.filter(self.matching(request, text))
        return queryset.filter(pk__in=found.values("pk")), False

    def list_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        urls = [path("", BULK_WORK(guarded(self.changelist_view)), name=self.route_name("changelist"))]
        if self.csv_columns:
            export = form_of(f"admin:{self.route_name('changelist')}")(self.export_view)
            urls.append(path("export/", BULK_WORK(guarded(export)), name=self.route_name("export")))
        if self.page_template:
            urls.append(
                path("<str:object_id>/change/", guarded(self.page_view), name=self.route_name("change"))
            )
        return urls

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            if len(request.GET.get("q", "")) > MAX_SEARCH:
                raise Refusal("invalid", f"A search has at most {MAX_SEARCH} characters.")
            return super().get_changelist_instance(request)
        except IncorrectLookupParameters:
            raise Refusal("invalid", "The list has no such page.") from None

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        try:
            return super().changelist_view(request, {"title": self.menu_title, **self.list_context(request)})
        except Refusal as refusal:
            return self._back_to_list(request, refusal)

    def export_view(self, request: HttpRequest) -> HttpResponse:
        """Download the whole list as CSV, with its current search and filters."""
        self._require_view(request)
        try:
            listed = self.get_changelist_instance(request)
            if listed.result_count > MAX_EXPORTED:
                raise Refusal(
                    "too_many", f"An export has at most {MAX_EXPORTED:,} rows. Narrow the list first."
                )
        except Refusal as refusal:
            return self._back_to_list(request, refusal)
        detail = f"{self.menu_title}: {listed.result_count:,}"
        AuditEntry.objects.create(actor=signed_in(request), verb=AuditEntry.Verb.EXPORT, detail=detail)
        return spreadsheet.download(
            self.menu_title, self.csv_columns, listed.queryset.iterator(chunk_size=500)
        )

    def page_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self._require_view(request)
        row, status = self._find(request, object_id), 200
        if request.method == "POST":
            try:
                return self._run_command(request, row)
            except Refusal as refusal:
                messages.error(request, refusal.detail)
                row, status = self._find(request, object_id), 403 if refusal.status == 403 else 200
        context = {"form": self.page_form(request.POST or None), **self.page_context(request, row)}
        return self.render(request, str(self.page_template), context, status)

    def render(
        self, request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200
    ) -> HttpResponse:
        return TemplateResponse(
            request, template, {**self.admin_site.each_context(request), **context}, status=status
        )

    def _run_command(self, request: HttpRequest, row: Row) -> HttpResponse:
        command = request.POST.get("do", "")
        if command not in self.commands:
            raise BadRequest("This page takes no such command.")
        if not request.user.has_perm(self.commands[command]):
            raise PermissionDenied
        outcome: str | HttpResponse = getattr(self, command)(request, row)
        if isinstance(outcome, HttpResponse):
            return outcome
        messages.success(request, outcome)
        return redirect(request.path)

    def _back_to_list(self, request: HttpRequest, refusal: Refusal) -> HttpResponse:
        messages.error(request, refusal.detail)
        # A search that was itself refused would be refused again.
        search = f"?{request.GET.urlencode()}" if request.method == "POST" else ""
        return redirect(reverse(f"admin:{self.route_name('changelist')}") + search)

    def _require_view(self, request: HttpRequest) -> None:
        if not self.has_view_permission(request):
            raise PermissionDenied

    def _find(self, request: HttpRequest, object_id: str) -> Row:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return row
