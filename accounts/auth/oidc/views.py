"""The pages that lead to the provider, and the sign-up form of someone whom it has vouched for."""

import time
from functools import wraps
from typing import Any

import requests
from allauth.account.adapter import get_adapter as account_adapter
from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.openid_connect import views as openid
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _, gettext_noop as N_
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.auth.adapter import has_recent_proof_of_identity
from accounts.auth.forms import SignUpForm
from accounts.auth.oidc import links
from accounts.auth.oidc.adapter import NEWCOMER, Purpose, failure, provider_failed
from accounts.auth.views import SignUp, asks_password_again, members_only
from accounts.models import User
from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit, client_address
from config.http.views import View, form_of, showing_refusals
from config.refusal import Refusal

SIGN_UP_WITHIN_SECONDS = 15 * 60
PROVIDER_SIGN_INS = RateLimit("sign-ins through the provider", 300, 60, N_("Too many sign-ins."))


def _with_provider(view: View) -> View:
    """Answer 404 if the site has no provider, and show an error if the provider fails."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not settings.TAPROOM_OIDC_URL:
            raise Http404
        try:
            return view(request, **arguments)
        except (requests.RequestException, KeyError) as error:  # KeyError: its answer lacks a field
            return provider_failed(request, error)
        except Refusal as refusal:
            return failure(request, refusal.plain)

    return never_cache(guarded)


@_with_provider
@form_of("account_login")
def sign_in(request: HttpRequest) -> HttpResponse:
    return _redirect_to_provider(request, "login", {"invitation": request.POST.get("invitation", "")[:300]})


@_with_provider
@form_of("settings")
@members_only
@asks_password_again
def link(request: HttpRequest) -> HttpResponse:
    return _redirect_to_provider(request, "link", {"user": request.user.pk})


@_with_provider
@form_of("settings")
@members_only
@asks_password_again
def unlink(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        links.unlink(signed_in(request))
        messages.success(request, _("The link is removed."))
    return redirect("settings")


@_with_provider
@require_http_methods(["GET", "POST"])
@members_only
def confirm(request: HttpRequest) -> HttpResponse:
    """Confirm the user's identity at the provider, then resume the request that needed it."""
    if has_recent_proof_of_identity(request):
        return resume_request(request) or redirect("settings")
    if request.method == "POST":
        return _redirect_to_provider(request, "confirm", {"user": request.user.pk}, max_age="0")
    return render(request, "accounts/provider_confirm.html")


callback = _with_provider(require_safe(openid.callback))


def _redirect_to_provider(
    request: HttpRequest, purpose: Purpose, data: dict[str, Any], **asked: str
) -> HttpResponse:
    """Return a page that forwards to the provider.

    A plain redirect would fail, because the Content Security Policy lets no form lead to another site.
    """
    PROVIDER_SIGN_INS.spend(client_address(request))
    provider = get_adapter().get_provider(request, settings.TAPROOM_OIDC_URL)
    there = provider.redirect(request, purpose, get_next_redirect_url(request), data, auth_params=asked)
    response = render(request, "accounts/provider_onward.html", {"there": there.url})
    response["Refresh"] = f"0; url={there.url}"
    return response


class ProviderSignUpForm(SignUpForm):
    def __init__(self, *args: Any, newcomer: dict[str, Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.newcomer = newcomer
        self.initial |= {name: newcomer[name] for name in ("username", "email")}
        del self.fields["password1"], self.fields["password2"]

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        if (email := self.cleaned_data["email"]) in self.newcomer["verified"]:
            account_adapter().stash_verified_email(request, email)
        user: User = super().save(request)
        try:
            links.link(user, self.newcomer["subject"])
        except Refusal as refusal:
            raise ValidationError(refusal.plain) from None
        del request.session[NEWCOMER]
        return user


class ProviderSignUp(SignUp):
    """The usual sign-up with no password, so invitations, names and a guest's matches work as usual."""

    def dispatch(self, request: HttpRequest, **arguments: Any) -> Any:
        if time.time() - request.session.get(NEWCOMER, {}).get("at", 0) > SIGN_UP_WITHIN_SECONDS:
            return redirect("account_signup")
        return super().dispatch(request, **arguments)

    def get_form_class(self) -> type[ProviderSignUpForm]:
        return ProviderSignUpForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "newcomer": self.request.session[NEWCOMER]}


sign_up = _with_provider(ProviderSignUp.as_view())
