"""The Site page, with its footer pages and invitations. They are Django's own forms, for superusers."""

from typing import Any, ClassVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator

from accounts.permissions import signed_in
from config.http.addresses import shared_origin
from config.site.models import Invitation, Page, Site
from games.moderation.models import MAX_DETAIL
from games.moderation.privacy import PRIVACY, built_in_privacy_page
from games.staff.admin.base import Row, StaffModelAdmin
from games.staff.admin.play_now import GAMES
from games.staff.admin.site_forms import InvitationForm, PageForm, SiteForm

SITE_PAGE = "admin:site_site_changelist"
PLAY_NOW_HELP = (
    "The new-table form starts from these too, and a player’s own last choice overrides them. "
    "To offer your own house rules, first save them under a name on that form."
)


class _SiteSettingsAdmin(StaffModelAdmin[Row]):
    """A page for superusers only, which leads back to the Site page after saving."""

    menu_title = "Site"
    add_form_template = change_form_template = "admin/site_form.html"
    delete_confirmation_template = "admin/site_deletion.html"
    routes: ClassVar[tuple[str, ...]] = ("changelist", "add", "change", "delete")

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return signed_in(request).is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(SITE_PAGE)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        """Save only the form's fields, since a sign-up may be changing an invitation's count meanwhile."""
        obj.save(update_fields=list(form.fields) if change else None)

    def response_add(self, request: HttpRequest, obj: Row, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Row) -> HttpResponse:
        messages.success(request, f"“{obj}” is saved.")
        return redirect(SITE_PAGE)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        messages.success(request, f"“{obj_display}” is deleted.")
        return redirect(SITE_PAGE)


class SiteAdmin(_SiteSettingsAdmin[Site]):
    form = SiteForm
    change_form_template = "admin/site.html"
    routes = ("changelist",)
    fieldsets = [
        ("Name", {"fields": ["name", "tagline", "contact"]}),
        ("Announcement", {"fields": ["announcement", "announcement_until"]}),
        ("Who may play", {"fields": ["sign_ups", "guests"]}),
        ("What “Play now” deals", {"fields": list(GAMES), "description": PLAY_NOW_HELP}),
    ]

    def get_form(
        self, request: HttpRequest, obj: Site | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return type("SiteForm", (SiteForm,), {"host": signed_in(request)})

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        site, _ = Site.objects.get_or_create()
        context = {
            "own_pages": Page.objects.defer("body"),
            "has_own_privacy": Page.objects.filter(slug=PRIVACY).exists(),
            "invitations": Invitation.objects.order_by("-pk"),
            "usable": set(Invitation.objects.usable().values_list("pk", flat=True)),
            "sign_up_url": shared_origin(request) + reverse("account_signup"),
        }
        return self.change_view(request, str(site.pk), extra_context=context)

    def save_model(self, request: HttpRequest, obj: Site, form: SiteForm, change: bool) -> None:
        obj.save(update_fields=form.changed_columns())
        if form.changed_data:
            changed = ", ".join(form.changed_data).replace("_", " ").capitalize()
            self.audit(request, Truncator(changed).chars(MAX_DETAIL))

    def log_change(self, request: HttpRequest, obj: Site, message: Any) -> Any:
        """Do nothing, because `save_model` has written to the audit log if anything changed."""

    def response_change(self, request: HttpRequest, obj: Site) -> HttpResponse:
        messages.success(request, "Saved. It holds from now on.")
        return redirect(SITE_PAGE)


class PageAdmin(_SiteSettingsAdmin[Page]):
    form = PageForm

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if request.GET.get("slug") != PRIVACY:
            return {}
        page = built_in_privacy_page()
        return {"title": page.title, "slug": page.slug, "body": page.body}


class InvitationAdmin(_SiteSettingsAdmin[Invitation]):
    form = InvitationForm
