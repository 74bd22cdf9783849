"""Getting back into an account: by its email address, or with an administrator's help."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from config.http.addresses import shared_origin
from config.refusal import Refusal


def reset_link(request: HttpRequest | None, user: User) -> str:
    """Return a link for choosing a new password, which works once and for a day.

    If the site's address is unknown, only the path is returned.
    """
    if not settings.TAPROOM_PASSWORDS:
        raise Refusal("no_password", "This site has passwords turned off, by TAPROOM_PASSWORDS.", 409)
    if user.is_guest or not user.can_sign_in:
        raise Refusal(
            "no_password", "Guests, demo accounts and closed accounts have no password to reset.", 409
        )
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    path = reverse("account_reset_password_from_key", kwargs=key)
    return f"{shared_origin(request) if request else settings.TAPROOM_URL}{path}"


def has_second_factor(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user).exists())


def remove_second_factor(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()


def has_confirmed_email(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists())


def set_email(request: HttpRequest, user: User, email: str) -> None:
    """Replace the account's only email address. An empty string removes it.

    Saving a confirmed address again changes nothing. Saving an unconfirmed one sends its link again.
    """
    if email.lower() == user.email and has_confirmed_email(user):
        return
    with transaction.atomic():
        EmailAddress.objects.filter(user=user).delete()
        user.email = email.lower()
        user.save(update_fields=["email"])
        address = email and EmailAddress.objects.create(user=user, email=user.email, primary=True)
    if address and settings.TAPROOM_SENDS_MAIL:
        address.send_confirmation(request)
