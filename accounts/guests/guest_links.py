"""A one-time link that makes another browser the same guest, who has no password to sign in with."""

import secrets

from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.auth.tokens import digest_of
from accounts.models import GuestLink, User
from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal

NEW_LINKS = RateLimit("guests' links", 20, 3600, N_("Too many links."))


def issue(guest: User) -> str:
    """Create a link for the guest and return its secret. Any earlier link stops working."""
    if not guest.is_guest:
        raise Refusal("not_a_guest", _("An account needs no link: sign in with its password."), 403)
    NEW_LINKS.spend(guest.pk)
    lasts = GuestLink.GOOD_FOR_IF_MANAGED if guest.managed_by_id else GuestLink.GOOD_FOR
    secret, expires_at = secrets.token_hex(20), clock.now() + lasts
    GuestLink.objects.update_or_create(
        user=guest, defaults={"digest": digest_of(secret), "expires_at": expires_at}
    )
    return secret


def guest_of(secret: str) -> User | None:
    """Return the link's guest without using the link up, since chat apps open links to preview them."""
    return User.objects.filter(
        guest_link__digest=digest_of(secret),
        guest_link__expires_at__gt=clock.now(),
        is_guest=True,
        is_active=True,
    ).first()


def spend(secret: str) -> User | None:
    """Use the link up and return its guest. If two browsers try at once, only one succeeds."""
    guest = guest_of(secret)
    return guest if guest and GuestLink.objects.filter(digest=digest_of(secret)).delete()[0] else None


def forget_expired_links() -> None:
    GuestLink.objects.filter(expires_at__lt=clock.now()).delete()
