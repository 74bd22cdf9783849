"""Adding, renewing and finding the push subscriptions of a user's browsers."""

from contextlib import suppress

from allauth.account.signals import password_changed, password_reset
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _, gettext_noop as N_
from py_vapid import b64urldecode

from accounts.models import User
from config.db.connections import hold_lock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.notifications.delivery.services import service_of
from games.notifications.models import Subscription

# This cookie holds the id of the browser's subscription, so that signing out can end it. The session cannot
# hold the id, because signing in may replace the session.
COOKIE = "push"
COOKIE_SECONDS = 365 * 86_400
MAX_BROWSERS = 10
SUBSCRIBING = RateLimit("push subscriptions", 30, 3600, N_("Too many push subscriptions."))


@transaction.atomic
def subscribe(user: User, endpoint: str, p256dh: str, auth: str) -> Subscription:
    """Subscribe a browser to this user's pushes, and to nobody else's.

    If the user then has too many subscriptions, their oldest is deleted.
    """
    if service_of(endpoint) is None:
        detail = _("This site does not send to that push service. Whoever runs it can allow it.")
        raise Refusal("endpoint_not_allowed", detail, 422)
    if not _are_keys(p256dh, auth):
        detail = _("The keys must be a P-256 point and a secret of 16 bytes, both in base64url.")
        raise Refusal("invalid", detail)
    SUBSCRIBING.spend(user.pk)
    hold_lock("subscriptions")
    Subscription.with_lapsed.filter(endpoint=endpoint).exclude(user=user).delete()
    subscription = user.subscriptions.update_or_create(
        endpoint=endpoint, defaults={"p256dh": p256dh, "auth": auth, "lapsed": False}
    )[0]
    surplus = user.subscriptions.order_by("-pk").values_list("pk", flat=True)[MAX_BROWSERS:]
    Subscription.with_lapsed.filter(pk__in=list(surplus)).delete()
    return subscription


@transaction.atomic
def renew(old: QuerySet[Subscription], user: User, endpoint: str, p256dh: str, auth: str) -> Subscription:
    """Replace a browser's old subscription with its new one. Raises Refusal if push was turned off there."""
    hold_lock("subscriptions")
    if not old.exists():
        raise Refusal("push_off", _("Push is off in this browser."), 409)
    old.exclude(endpoint=endpoint).delete()
    return subscribe(user, endpoint, p256dh, auth)


def of_browser(request: HttpRequest | None, user: User) -> QuerySet[Subscription]:
    """Return the user's subscription that this browser's cookie names, as a queryset of at most one row."""
    held = request.COOKIES.get(COOKIE, "") if request else ""
    return user.subscriptions.filter(pk=int(held) if held.isdecimal() and len(held) < 18 else 0)


@receiver(user_logged_out)
def stop_pushes_here(request: HttpRequest, user: User | None, **ignored: object) -> None:
    if user:
        of_browser(request, user).delete()


@receiver([password_changed, password_reset])
def stop_pushes_elsewhere(request: HttpRequest | None, user: User, **ignored: object) -> None:
    """Stop pushes to the user's other browsers, because a new password signs those out."""
    user.subscriptions.exclude(pk__in=of_browser(request, user)).delete()


def _are_keys(p256dh: str, auth: str) -> bool:
    with suppress(ValueError):
        point = b64urldecode(p256dh.encode())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == 65 and len(b64urldecode(auth.encode())) == 16
    return False
