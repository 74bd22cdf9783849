"""The django-allauth adapters, which fit its flows to Taproom's names, guests and open sockets."""

import logging
import time
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_lazy

from accounts import sanctions
from accounts.auth.credentials import announce_change
from accounts.auth.oidc import links
from accounts.guests import browsers
from accounts.guests.users import guest_in
from accounts.models import User
from accounts.names.validation import check_name, check_not_taken_away
from config.http.addresses import site_origin
from config.i18n import languages
from config.site.current import current_site

logger = logging.getLogger(__name__)

MAX_EMAIL = 254

_PASSWORD_TYPED_AT = "password_typed_at"


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
        "too_many_login_attempts": gettext_lazy("Too many wrong tries. Wait five minutes, then try again."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return current_site().takes_sign_ups

    def format_email_subject(self, subject: str) -> str:
        return f"{current_site().name}: {subject}"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        check_name(username)
        guest = guest_in(self.request) if self.request else None
        check_not_taken_away(username, guest)
        if guest and not sanctions.may_write(guest):
            raise ValidationError(_("You cannot choose a name while you are muted or banned."))
        return username

    def clean_email(self, email: str) -> str:
        """Refuse an address that is too long for its column in lower case. allauth does not check."""
        MaxLengthValidator(MAX_EMAIL)(email.lower())
        return email

    def new_user(self, request: HttpRequest) -> User:
        """Return the row to sign up. A guest's own row is used, so they keep every seat and result."""
        guest = guest_in(request)
        return User.objects.get(pk=guest.pk) if guest else User()

    def save_user(self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True) -> User:
        user.is_guest, user.nickname = False, ""
        super().save_user(request, user, form)
        user.tokens.all().delete()
        return user

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse | None:
        response: HttpResponse | None = (
            None if user.can_sign_in else self.respond_user_inactive(request, user)
        )
        return response

    def login(self, request: HttpRequest, user: User) -> None:
        guest = browsers.pop_guest_set_aside(request)
        super().login(request, user)
        note_proof_of_identity(request)
        if guest:
            browsers.hand_over(guest, user)
        announce_change(user.pk)

    def is_reauthentication_required(self, **about: Any) -> bool:
        """Do not ask again for a password that was just typed to sign in or sign up."""
        required = super().is_reauthentication_required(**about)
        return required and not has_recent_proof_of_identity(self.request)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """Return the ways in which the user can prove who they are. allauth asks for the first.

        A mailed code is not one of them. Someone who has only their mailbox can reset their password.
        """
        methods = [
            each
            for each in super().get_reauthentication_methods(user)
            if each["id"] != "reauthenticate_by_code"
        ]
        if user.is_authenticated and links.is_linked(user):
            words = _("Continue with {provider}").format(provider=settings.TAPROOM_OIDC_NAME)
            provider = {"id": "provider", "description": words, "url": reverse("provider-confirm")}
            methods.insert(1 if settings.TAPROOM_PASSWORDS and user.has_usable_password() else 0, provider)
        return methods

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)
        if user_id is not None:
            announce_change(user_id)

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        announce_change(user.pk)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            with languages.speaking(_language_of(context.get("user"))):
                super().send_mail(template_prefix, email, context | {"site_name": current_site().name})
            level, outcome = (
                messages.INFO,
                _("A link to confirm the address is on its way to {email}.").format(email=email),
            )
        except OSError as error:  # the sign-up has happened, and must not look as though it had not
            logger.error("The mail server refused a message, or cannot be reached: %s", type(error).__name__)
            level = messages.ERROR
            outcome = _(
                "Our mail to {email} could not be sent. To try again, save the address in your settings."
            ).format(email=email)
        # A password reset shows neither message, which would reveal whether an account has the address.
        if "email_confirmation" in template_prefix and self.request:
            messages.add_message(self.request, level, outcome)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _at_public_address(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _at_public_address(super().get_email_confirmation_url(request, emailconfirmation))

    def get_client_ip(self, request: HttpRequest) -> str:
        """Return the peer's address. The server has already applied a trusted proxy's X-Forwarded-For."""
        return str(request.META["REMOTE_ADDR"])

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count this attempt against the account's current name, whatever the Host header says.

        allauth counts attempts for each host, and a caller could vary the header's port to get more.
        """
        fixed_host: Any = copy(request)
        fixed_host.get_host = lambda: "taproom"
        name = sanctions.current_name(credentials.get("username") or credentials.get("email", ""))
        super().pre_authenticate(fixed_host, username=name)


class SecondFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return current_site().name


def note_proof_of_identity(request: HttpRequest) -> None:
    request.session[_PASSWORD_TYPED_AT] = time.time()


def has_recent_proof_of_identity(request: HttpRequest) -> bool:
    since = time.time() - request.session.get(_PASSWORD_TYPED_AT, 0)
    return bool(since <= app_settings.REAUTHENTICATION_TIMEOUT)


def _language_of(user: User | None) -> str:
    return (
        user.language if user and user.language in dict(settings.LANGUAGES) else languages.current_language()
    )


def _at_public_address(url: str) -> str:
    return site_origin() + urlsplit(url).path
