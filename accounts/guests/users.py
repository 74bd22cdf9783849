"""Creates, renames and removes guests, who play without signing up."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.auth.sessions import signed_in_users
from accounts.models import User
from accounts.names import labels, validation
from config.http.rate_limits import RateLimit
from config.refusal import Refusal

UNUSED_FOR = timedelta(days=7)
SWEPT_AT_ONCE = 1000
# These relations matter only to the guest. They are given by name, since most belong to the games' apps.
_THEIR_OWN = ("attempts", "saved_rules", "subscriptions", "reach", "follows", "blocks")
NEW_NICKNAMES = RateLimit("changes of nickname", 30, 3600, N_("Too many changes of nickname."))


def create_guest(nickname: str = "", username: str = "", managed_by: User | None = None) -> User:
    name = username or validation.placeholder_name("guest")
    nickname = _clean(nickname) if nickname else labels.GUEST.format(code=name[-4:].upper())
    guest = User(username=name, nickname=nickname, is_guest=True, managed_by=managed_by)
    guest.set_unusable_password()
    guest.save()
    return guest


def guest_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def change_nickname(user: User, nickname: str) -> None:
    if nickname in (user.nickname, labels.shown_name(user.nickname)):
        return
    if not user.is_guest:
        raise Refusal("not_a_guest", _("Only guests have nicknames; an account plays under its name."), 403)
    sanctions.require_may_write(user)
    sanctions.require_may_choose_name(user)
    NEW_NICKNAMES.spend(user.pk)
    validation.rename(user, _clean(nickname))


def remove_unused_guests() -> None:
    """Remove the guests whom nobody else would miss: they hold no seat, and appear in no report."""
    now = timezone.now()
    _remove(_guests_with_only(now - UNUSED_FOR, "tokens"))
    # What they keep for themselves stays for as long as they may come back for it.
    lapsed_at = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    solvers = _guests_with_only(lapsed_at, "tokens", "attempts").exclude(attempts__at__gt=lapsed_at)
    if lapsed := {*solvers, *_guests_with_only(lapsed_at, *_THEIR_OWN)}:
        _remove(lapsed - {user_id for _key, user_id in signed_in_users()})


def _guests_with_only(joined_before: datetime, *relations: str) -> QuerySet[User, int]:
    """Return the ids of the guests to whom no row refers, apart from those of these relations."""
    guests = User.objects.filter(is_guest=True, date_joined__lt=joined_before)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.remote_field and relation.name not in relations:
            field = relation.remote_field
            referring = field.model._base_manager.filter(**{f"{field.name}__isnull": False})
            guests = guests.exclude(pk__in=referring.values(field.name))
    return guests.values_list("pk", flat=True)


def _remove(user_ids: Iterable[int]) -> None:
    User.objects.filter(pk__in=list(islice(user_ids, SWEPT_AT_ONCE))).delete()


def _clean(nickname: str) -> str:
    try:
        return validation.clean_nickname(nickname)
    except ValidationError as error:
        raise Refusal("bad_nickname", error.messages[0]) from None
