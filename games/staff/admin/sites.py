"""The admin site's class, which decides who may enter and builds the menu."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path, re_path, reverse
from django.utils.text import capfirst
from django.views.generic import RedirectView

from accounts import sanctions
from accounts.guests.users import guest_in
from accounts.permissions import signed_in
from games.moderation.models import AuditEntry
from games.moderation.views import next_page
from games.staff.admin import dashboard
from games.staff.admin.base import StaffModelAdmin


def _address_of(model: type[Model]) -> str:
    """Return the address of a model's pages. It is Django's usual one, except for the audit log."""
    return "moderation/deed/" if model is AuditEntry else f"{model._meta.app_label}/{model._meta.model_name}/"


@dataclass
class MenuEntry:
    url: str
    current: bool = False
    waiting: int = 0


class StaffSite(admin.AdminSite):
    site_title = site_header = "Taproom admin"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Register a page. A stock `ModelAdmin` gets `StaffModelAdmin` as a further base class."""
        if admin_class in (None, admin.ModelAdmin):
            admin_class = StaffModelAdmin
        elif not issubclass(admin_class, StaffModelAdmin):
            admin_class = type(admin_class.__name__, (admin_class, StaffModelAdmin), {})
        super().register(model_or_iterable, admin_class, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and not sanctions.is_banned(signed_in(request).pk)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Return the routes, without Django's pages for passwords, autocompletion and "view on site"."""
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", RedirectView.as_view(pattern_name="account_logout"), name="logout"),
            *(path(_address_of(model), include(page.urls)) for model, page in self._registry.items()),
            re_path(r"(?P<url>.*)$", self.admin_view(self.catch_all_view)),
        ]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Redirect to the site's own sign-in page, which has the rate limits and the second factor."""
        onward = next_page(request, reverse("admin:index"))
        if self.has_permission(request):
            return redirect(onward)
        if request.user.is_authenticated and not guest_in(request):
            raise PermissionDenied("The admin is for this site’s moderators.")
        return redirect_to_login(onward)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"menu": self._menu(request)}

    def _menu(self, request: HttpRequest) -> dict[str, MenuEntry]:
        """Return an entry for each title whose pages this user may view, in the order of registration."""
        menu: dict[str, MenuEntry] = {}
        for page in self._registry.values():
            if isinstance(page, StaffModelAdmin) and page.has_view_permission(request):
                url = reverse(f"admin:{page.route_name('changelist')}")
                title = page.menu_title or capfirst(str(page.opts.verbose_name_plural))
                entry = menu.setdefault(title, MenuEntry(url))
                entry.current |= request.path.startswith(url)
                entry.waiting += page.waiting(request)
        return menu

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = self.each_context(request) | dashboard.overview(signed_in(request))
        return TemplateResponse(request, "admin/dashboard.html", context)
