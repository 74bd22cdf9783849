"""The allauth adapter that handles someone's return from the provider."""

import logging
import time
from typing import Any, Literal, NoReturn

import requests
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth.adapter import note_proof_of_identity
from accounts.auth.oidc import links
from accounts.guests import browsers
from accounts.guests.users import guest_in
from accounts.models import User
from accounts.permissions import signed_in
from config.http.views import showing_refusals
from config.http.waiting import Waiters
from config.refusal import Refusal

logger = logging.getLogger(__name__)

Purpose = Literal["login", "link", "confirm"]

# This session key holds the identity from the provider while its owner fills in the sign-up form.
NEWCOMER = "provider_newcomer"

TIMEOUT_SECONDS = 10
_CALLERS = Waiters(16)


class _ProviderSession(requests.Session):
    def request(self, *args: Any, **kwargs: Any) -> requests.Response:
        """Send a request to the provider, and let the site's other requests run while it waits."""
        kwargs["timeout"] = TIMEOUT_SECONDS
        try:
            with _CALLERS.waiting():
                return super().request(*args, **kwargs)
        except Refusal:
            raise requests.Timeout("Too many requests are waiting for the provider.") from None


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> requests.Session:
        return _ProviderSession()

    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        """Return an unsaved user, which only carries the provider's suggestions to the sign-up form."""
        sociallogin.account.extra_data = {}  # of all that the provider says, only the subject is stored
        return User()

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Handle linking, confirming and signing up. Only a linked account's sign-in is left to allauth.

        A guest is set aside first, because allauth would sign them out for good.
        """
        state, guest = sociallogin.state, guest_in(request)
        if state["process"] != "login" and state["data"]["user"] != request.user.pk:
            _answer(failure(request, _("You have signed in or out since you set off, so nothing was done.")))
        if state["process"] == "link":
            _answer(_link(request, sociallogin))
        if state["process"] == "confirm":
            _answer(_confirm(request, sociallogin))
        if request.user.is_authenticated and not guest:  # they have signed in from another tab
            _answer(redirect(state.get("next", settings.LOGIN_REDIRECT_URL)))
        if not sociallogin.is_existing:
            _answer(_go_to_sign_up(request, sociallogin))
        if guest and sociallogin.user.can_sign_in:
            browsers.set_guest_aside(request, guest)
        elif guest:
            _answer(redirect("account_inactive"))

    def on_authentication_error(
        self, request: HttpRequest, provider: object, exception: Exception | None, **more: Any
    ) -> None:
        if request.GET.get("error") == "access_denied":
            _answer(failure(request, _("{provider} did not sign you in.")))
        if exception or "error" in request.GET:
            _answer(provider_failed(request, exception or request.GET["error"][:100]))
        if request.user.is_authenticated and not guest_in(request):  # as after a reload, or Back
            _answer(redirect(settings.LOGIN_REDIRECT_URL))
        _answer(failure(request, _("That sign-in has expired, or began in another browser. Try again.")))


def provider_failed(request: HttpRequest, cause: object) -> HttpResponse:
    logger.error("Signing in through %s failed: %r", settings.TAPROOM_OIDC_URL, cause)
    return failure(request, _("{provider} cannot be reached, or gave an error. Try again later."))


def failure(request: HttpRequest, sentence: str) -> HttpResponse:
    """Show the error, and redirect to the page from which the user can try again."""
    messages.error(request, sentence.format(provider=settings.TAPROOM_OIDC_NAME))
    is_member = request.user.is_authenticated and not guest_in(request)
    return redirect("settings" if is_member else "account_login")


def _answer(response: HttpResponse) -> NoReturn:
    raise ImmediateHttpResponse(response)


def _link(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    with showing_refusals(request):
        links.link(signed_in(request), login.account.uid)
        done = _("You can now sign in with {provider}.")
        messages.success(request, done.format(provider=settings.TAPROOM_OIDC_NAME))
    return redirect("settings")


def _confirm(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    if login.user != request.user:
        return failure(request, _("That is not the {provider} account that is linked to yours."))
    note_proof_of_identity(request)
    return redirect(reverse("provider-confirm", query={"next": login.state.get("next", "")}))


def _go_to_sign_up(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    request.session[NEWCOMER] = {
        "subject": login.account.uid,
        "at": time.time(),
        "username": login.user.username,
        "email": login.user.email,
        "verified": [address.email for address in login.email_addresses if address.verified],
    }
    query = {"next": login.state.get("next"), "invitation": login.state["data"]["invitation"]}
    return redirect(reverse("provider-sign-up", query={name: each for name, each in query.items() if each}))
