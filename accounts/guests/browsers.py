"""Turns a browser into a guest, and keeps that guest while they sign in to an account.

Only the server decides who a browser is, so a stale page cannot replace or duplicate anyone.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import user_events
from accounts.auth.credentials import announce_change
from accounts.guests.users import create_guest
from accounts.models import User

# Tabs that ask to become a guest at the same moment have no session yet, but they share this cookie.
BROWSER_ID_COOKIE = "newcomer"
SAME_MOMENT = timedelta(minutes=2)

_SET_ASIDE = "guest_set_aside"


def browser_id_middleware(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Give each anonymous browser a random id in a cookie, with its first page.

    The response that makes the browser a guest takes the id away, and names the guest.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        # Django saves no session for a server error, so the browser has not become a guest then.
        if (guest := vars(request).get("new_guest")) and response.status_code < 500:
            response.delete_cookie(BROWSER_ID_COOKIE)
            response["Taproom-Guest"] = guest.username
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and BROWSER_ID_COOKIE not in request.COOKIES and not request.user.is_authenticated:
            response.set_cookie(
                BROWSER_ID_COOKIE,
                secrets.token_urlsafe(),
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def become_guest(request: HttpRequest, nickname: str) -> User:
    """Sign an anonymous browser in as a guest."""
    guest = take_back_guest(request)
    if guest is None:
        guest = _guest_for_browser(request.COOKIES.get(BROWSER_ID_COOKIE), nickname)
        login(request, guest)
        vars(request)["new_guest"] = guest
    return guest


def set_guest_aside(request: HttpRequest, guest: User) -> None:
    """Sign the guest out, but remember them in case they cancel signing in to an account."""
    request.session.flush()
    request.session[_SET_ASIDE] = guest.pk
    request.user = AnonymousUser()
    announce_change(guest.pk)


def pop_guest_set_aside(request: HttpRequest) -> User | None:
    return User.objects.filter(
        pk=request.session.pop(_SET_ASIDE, None), is_guest=True, is_active=True
    ).first()


def take_back_guest(request: HttpRequest) -> User | None:
    """Sign in the guest who was set aside, and return them. Return None if there is none."""
    guest = pop_guest_set_aside(request)
    if guest:
        request.session.flush()
        login(request, guest)
    return guest


@transaction.atomic
def hand_over(guest: User, account: User) -> None:
    """Merge the guest into the account that they have signed in to. The guest is signed out everywhere."""
    User.objects.filter(pk=guest.pk).update(merged_into=account, is_active=False)
    announce_change(guest.pk)
    user_events.record(guest, user_events.Kind.SIGNED_IN)


def _guest_for_browser(browser_id: str | None, nickname: str) -> User:
    if not browser_id:
        return create_guest(nickname)
    username = f"guest-{salted_hmac('newcomer', browser_id, algorithm='sha256').hexdigest()[:10]}"
    try:
        with transaction.atomic():
            return create_guest(nickname, username)
    except IntegrityError:
        twin = User.objects.filter(username=username, date_joined__gt=timezone.now() - SAME_MOMENT).first()
        return twin or create_guest(nickname)
