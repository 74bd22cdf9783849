"""allauth's pages for signing up and in, for a site where the visitor may already be a guest."""

from contextlib import nullcontext
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from allauth.account import views
from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.auth.admission import spending_invitation
from accounts.guests import browsers
from accounts.guests.users import guest_in
from accounts.permissions import signed_in
from config.http.views import View, form_of


def members_only(view: View) -> View:
    """Require an account. A guest is redirected to sign up, and a visitor to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return redirect("account_signup") if guest_in(request) else view(request, **arguments)

    return login_required(guarded)


def asks_password_again(view: View) -> View:
    """Require a recent password or other proof of identity, if the user has any.

    allauth's own decorator would always refuse a guest, who has none.
    """
    checked: View = reauthentication_required(view)

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        can_prove = get_adapter().get_reauthentication_methods(signed_in(request))
        return (checked if can_prove else view)(request, **arguments)

    return guarded


def about_passwords(view: View) -> View:
    """Replace the page with an explanation if the host has turned passwords off."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if settings.TAPROOM_PASSWORDS:
            return view(request, **arguments)
        return render(request, "accounts/no_passwords.html", status=403)

    return guarded


def takes_password(view: View) -> View:
    """Refuse the page's form if passwords are off. The page still opens, to offer the provider."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (view if request.method in ("GET", "HEAD") else about_passwords(view))(request, **arguments)

    return guarded


def sign_in_options(request: HttpRequest) -> dict[str, Any]:
    """Tell templates the ways of signing in, and the query that leads back. This is a context processor."""
    provider = settings.TAPROOM_OIDC_NAME if settings.TAPROOM_OIDC_URL else None
    # The account's own pages pass on where they were to lead, and any other page leads back to itself.
    own_page = request.path.startswith(("/accounts/", "/move/")) or request.method not in ("GET", "HEAD")
    back = request.GET.get("next", "/") if own_page else request.get_full_path()
    return {
        "provider_name": provider,
        "passwords": settings.TAPROOM_PASSWORDS,
        "and_back": "" if back == "/" else f"?{urlencode({'next': back}, safe='/')}",
    }


class _NotForMembers:
    def dispatch(self, request: HttpRequest, **arguments: Any) -> Any:
        view: Any = self
        if request.user.is_authenticated and not guest_in(request):
            return redirect(view.get_next_url() or settings.LOGIN_REDIRECT_URL)
        return super().dispatch(request, **arguments)  # type: ignore[misc]


class SignUp(_NotForMembers, views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: BaseForm) -> Any:
        code = form.cleaned_data.get("invitation")
        try:
            with spending_invitation(code) if code else nullcontext():
                return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", _("Someone has just taken that name."))
        except ValidationError as error:
            form.add_error("invitation" if code else None, error)
        return self.form_invalid(form)


class SignIn(_NotForMembers, views.LoginView):  # type: ignore[misc]
    def form_valid(self, form: BaseForm) -> Any:
        # allauth asks for a second factor only from someone who is signed out.
        if guest := guest_in(self.request):
            browsers.set_guest_aside(self.request, guest)
        return super().form_valid(form)


@form_of("account_login")
def give_up_signing_in(request: HttpRequest) -> HttpResponse:
    """Cancel a sign-in that is waiting for its second factor. A guest becomes that guest again."""
    if not request.user.is_authenticated and not browsers.take_back_guest(request):
        get_adapter().logout(request)
    return redirect("account_login")


def forgotten_password(request: HttpRequest) -> HttpResponse:
    reset: View = views.password_reset
    return reset(request) if settings.TAPROOM_SENDS_MAIL else render(request, "accounts/no_mail.html")
