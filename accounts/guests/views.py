"""The pages by which a guest moves to another browser, or a player with no phone takes their name over."""

import re

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import guest_links, managed
from accounts.models import GuestLink, User
from accounts.permissions import signed_in, viewer_of
from config.http.addresses import is_loopback, shared_origin
from config.http.qr import code_as_data_uri
from config.http.views import form_of, showing_refusals

LASTS = {"minutes": GuestLink.GOOD_FOR.seconds // 60, "days": GuestLink.GOOD_FOR_IF_MANAGED.days}

_SECRET = re.compile("[0-9a-f]{40}")


@form_of("settings")
@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        return _link_page(request, guest_links.issue(signed_in(request)))
    return redirect("settings")


@form_of("settings")
@never_cache
@login_required
def make_players_link(request: HttpRequest, username: str) -> HttpResponse:
    with showing_refusals(request):
        player, secret = managed.issue_link(signed_in(request), username)
        return _link_page(request, secret, player)
    return redirect("settings")


def link_and_code(request: HttpRequest, secret: str) -> tuple[str, str]:
    """Return the link with this secret, and its QR code as a data URI."""
    link = shared_origin(request) + reverse("arrive", args=[secret])
    return link, code_as_data_uri(link)


def _link_page(request: HttpRequest, secret: str, player: User | None = None) -> HttpResponse:
    link, code = link_and_code(request, secret)
    context = {"link": link, "code": code, "local": is_loopback(link), "player": player, **LASTS}
    return render(request, "accounts/guest_link.html", context)


@require_safe
def paste_link(request: HttpRequest) -> HttpResponse:
    """Show a form for pasting a guest's link, because an installed app has no address bar."""
    pasted = request.GET.get("link", "")
    if found := _SECRET.search("".join(pasted.lower().split())):
        return redirect("arrive", found[0])
    return render(request, "accounts/paste_guest_link.html", {"pasted": pasted})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    """Sign this browser in as the link's guest.

    If the browser is already another guest, nothing of theirs is handed over. Otherwise, sending someone a
    link would be a way to take their seats.
    """
    guest, viewer = guest_links.guest_of(secret), viewer_of(request)
    if guest and guest.managed_by_id:
        return _take_over(request, secret, guest)
    may_arrive = viewer is None or (viewer.is_guest and viewer != guest)
    if request.method == "POST" and may_arrive and (guest := guest_links.spend(secret)):
        if viewer:
            get_adapter().logout(request)
        login(request, guest)
        messages.success(request, _("You are now {name} here too.").format(name=guest.shown_name))
        return redirect("/")
    return render(request, "accounts/arrive.html", {"guest": guest, **LASTS})


def _take_over(request: HttpRequest, secret: str, player: User) -> HttpResponse:
    viewer = viewer_of(request)
    if request.method != "POST" or viewer == player.managed_by:
        return render(request, "accounts/take_over.html", {"player": player})
    with showing_refusals(request):
        if managed.take_over(secret, viewer):
            if viewer is None:
                login(request, player)
            messages.success(
                request, _("The results of {name} are now yours.").format(name=player.shown_name)
            )
            return redirect("/")
    return redirect(request.path)
