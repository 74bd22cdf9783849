"""Players' pages: their standing, their blocks and the deletion of their account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import bot_accounts
from accounts.auth.views import asks_password_again
from accounts.guests import managed
from accounts.names.validation import find_user
from accounts.permissions import signed_in
from config.http.views import form_of, showing_refusals
from games.chat import blocking
from games.lobby import no_shows
from games.moderation import discipline, erasure
from games.moderation.forms import AppealForm, DeletionForm


def next_page(request: HttpRequest, otherwise: str) -> str:
    """Return the request's `next` parameter if it is a path on this site, or else `otherwise`."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    return asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) else otherwise


@require_safe
@never_cache
@login_required
def standing(request: HttpRequest) -> HttpResponse:
    return _standing_page(request)


@form_of("standing")
@login_required
def acknowledge(request: HttpRequest, sanction_id: int) -> HttpResponse:
    with showing_refusals(request):
        discipline.acknowledge(signed_in(request), sanction_id)
    return redirect(next_page(request, "standing"))


@form_of("standing")
@login_required
def appeal(request: HttpRequest, sanction_id: int) -> HttpResponse:
    form = _appeal_form(sanction_id, request.POST)
    if not form.is_valid():
        return _standing_page(request, {sanction_id: form})
    with showing_refusals(request):
        discipline.appeal(signed_in(request), sanction_id, form.cleaned_data["text"])
        messages.success(request, _("Your appeal is with the moderators. You will be told when they answer."))
    return redirect("standing")


@form_of("settings")
@login_required
def unblock(request: HttpRequest, username: str) -> HttpResponse:
    with showing_refusals(request):
        other = find_user(username)
        blocking.unblock(signed_in(request), other)
        messages.success(request, _("{name} is no longer blocked.").format(name=other.shown_name))
    return redirect("settings")


@require_http_methods(["GET", "POST"])
@login_required
@asks_password_again
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "moderation/delete_account.html", {"form": form})
    erasure.erase(signed_in(request))
    logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")


@require_http_methods(["GET", "POST"])
@login_required
@asks_password_again
def delete_bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    with showing_refusals(request):
        bot = bot_accounts.find(signed_in(request), bot_id)
        if request.method != "POST":
            return render(request, "moderation/delete_bot.html", {"bot": bot})
        erasure.erase(bot)
        messages.success(request, _("The bot account has been deleted."))
    return redirect("settings")


@form_of("settings")
@login_required
def delete_player(request: HttpRequest, username: str) -> HttpResponse:
    with showing_refusals(request):
        erasure.erase(managed.find(signed_in(request), username))
        messages.success(request, _("The name has been deleted."))
    return redirect("settings")


def _appeal_form(sanction_id: int, data: Any = None) -> AppealForm:
    return AppealForm(data, auto_id=f"appeal-{sanction_id}-%s")


def _standing_page(request: HttpRequest, refused: dict[int, AppealForm] | None = None) -> HttpResponse:
    sanctions = [
        (sanction, (refused or {}).get(sanction.pk) or _appeal_form(sanction.pk))
        for sanction in signed_in(request).sanctions.select_related("appeal")
    ]
    recent = signed_in(request).no_shows.order_by("-at")
    context = {"sanctions": sanctions, "no_shows": recent, "no_shows_kept": no_shows.REMEMBERED_FOR.days}
    return render(request, "moderation/standing.html", context)
