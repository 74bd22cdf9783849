"""The base class of every admin page. `StaffSite.register` adds it to a stock `ModelAdmin`."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import get_fields_from_path
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.text import capfirst

from accounts.permissions import signed_in
from games.moderation.models import AuditEntry

Row = TypeVar("Row", bound=Model)

# The lookups that Django's own list filters put in the address.
_FILTER_SUFFIXES = ("", "__exact", "__isnull", "__isempty", "__gte", "__lt")


class StaffModelAdmin(admin.ModelAdmin[Row]):
    """Gives a page its menu entry, limits its filters, and writes its changes to the audit log."""

    # The default is the model's plural name. Pages with the same title share one entry in the menu.
    menu_title: ClassVar[str] = ""
    routes: ClassVar[tuple[str, ...]] = ("changelist", "add", "change", "delete", "history")

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def waiting(self, request: HttpRequest) -> int:
        """Return the number to show beside the page's title in the menu."""
        return 0

    def route_name(self, route: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{route}"

    def get_urls(self) -> list[URLPattern]:
        names = {self.route_name(route) for route in self.routes}
        return [url for url in super().get_urls() if url.name in names]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return "add" in self.routes and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return "delete" in self.routes and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the filters on show. Django would allow any column, such as a password's hash."""
        return lookup in self._filter_parameters(request)

    def _filter_parameters(self, request: HttpRequest | None) -> Iterator[str]:
        shown: Any = self.get_list_filter(request) if request else self.list_filter
        for each in shown:
            if callable(each):
                yield each.parameter_name
                continue
            path = each if isinstance(each, str) else each[0]
            yield from (path + suffix for suffix in _FILTER_SUFFIXES)
            if target := getattr(get_fields_from_path(self.model, path)[-1], "target_field", None):
                yield f"{path}__{target.name}__exact"
        if self.date_hierarchy:
            yield from (f"{self.date_hierarchy}__{part}" for part in ("year", "month", "day"))

    def audit(self, request: HttpRequest, detail: str) -> None:
        """Write to the audit log. Its entries are never erased, so `detail` must hold nobody's name."""
        AuditEntry.objects.create(actor=signed_in(request), verb=AuditEntry.Verb.SET_UP, detail=detail)

    # Django's own log is written only for a page that has a history to show it in.

    def log_addition(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        self.audit(request, capfirst(f"{self.opts.verbose_name} added"))
        return super().log_addition(request, obj, message) if "history" in self.routes else None

    def log_change(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        self.audit(request, capfirst(f"{self.opts.verbose_name} changed"))
        return super().log_change(request, obj, message) if "history" in self.routes else None

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Row]) -> Any:
        self.audit(request, capfirst(f"{self.opts.verbose_name} deleted"))
        return super().log_deletions(request, queryset) if "history" in self.routes else None
