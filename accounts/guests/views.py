"""The pages by which a guest moves to another browser."""

import re

import segno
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

from accounts.guests import guest_links
from accounts.models import GuestLink
from accounts.permissions import signed_in, viewer_of
from config.http.addresses import is_loopback, shared_origin
from config.http.views import form_of, showing_refusals

MINUTES = GuestLink.GOOD_FOR.seconds // 60

_SECRET = re.compile("[0-9a-f]{40}")


@form_of("settings")
@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        link = shared_origin(request) + reverse("arrive", args=[guest_links.issue(signed_in(request))])
        code = segno.make_qr(link).svg_data_uri(omitsize=True, light="#fff")
        context = {"link": link, "code": code, "minutes": MINUTES, "local": is_loopback(link)}
        return render(request, "accounts/guest_link.html", context)
    return redirect("settings")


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
    may_arrive = viewer is None or (viewer.is_guest and viewer != guest)
    if request.method == "POST" and may_arrive and (guest := guest_links.spend(secret)):
        if viewer:
            get_adapter().logout(request)
        login(request, guest)
        messages.success(request, _("You are now {name} here too.").format(name=guest.shown_name))
        return redirect("/")
    context = {"guest": guest, "minutes": MINUTES}
    return render(request, "accounts/arrive.html", context)
