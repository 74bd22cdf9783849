"""Guests play at once, with no sign-up."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import labels, names, sanctions
from accounts.models import Token, User
from config.limits import Limit
from config.refusal import Refusal

UNUSED_FOR = timedelta(days=7)
SWEPT_AT_ONCE = 1000
NEW_NICKNAMES = Limit("changes of nickname", 30, 3600, N_("Too many changes of nickname."))


def create_guest(nickname: str = "", username: str = "") -> User:
    name = username or names.placeholder_name("guest")
    nickname = _clean(nickname) if nickname else labels.GUEST.format(code=name[-4:].upper())
    guest = User(username=name, nickname=nickname, is_guest=True)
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
    sanctions.require_may_play(user)
    sanctions.require_may_choose_name(user)
    NEW_NICKNAMES.spend(user.pk)
    names.rename(user, _clean(nickname))


def remove_unused_guests() -> None:
    """Unused: nothing but a token refers to them, so they hold no seat and appear in no report."""
    unused = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - UNUSED_FOR)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.remote_field and relation.related_model is not Token:
            field = relation.remote_field
            referring = field.model._base_manager.filter(**{f"{field.name}__isnull": False})
            unused = unused.exclude(pk__in=referring.values(field.name))
    User.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[:SWEPT_AT_ONCE])).delete()


def _clean(nickname: str) -> str:
    try:
        return names.clean_nickname(nickname)
    except ValidationError as error:
        raise Refusal("bad_nickname", error.messages[0]) from None
