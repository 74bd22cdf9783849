"""Telling the rest of the site of a ban, a removal from a club, a deletion or a guest's signing in.

Each of these goes through every handler in the setting `USER_HANDLERS`, in order. All but a deletion are
first stored as a `UserEvent`, in the transaction of the change, so that a periodic task can finish what a
crash interrupted. A deletion needs no such row, because the account goes only after its handlers have run.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts import sanctions
from accounts.models import User, UserEvent

logger = logging.getLogger(__name__)

Kind = UserEvent.Kind

# An event that is older than this is no longer being handled by the request that caused it.
OVERDUE = timedelta(seconds=10)


def _nothing(*ignored: object) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class UserHandler:
    """What one app does when a user's standing changes. Each function must be safe to run late or twice."""

    banned: Callable[[User], object] = _nothing
    removed: Callable[[User, int], object] = _nothing  # takes the club's id
    deleted: Callable[[User], object] = _nothing  # runs before the rows in `erases` are deleted
    signed_in: Callable[[User, User], object] = _nothing  # takes the guest and the account
    # Every foreign key to a user is in one of these two, as "app.Model.field". A deletion deletes the rows of
    # `erases`, and those of `keeps` go on pointing at the emptied account.
    erases: tuple[str, ...] = ()
    keeps: tuple[str, ...] = ()


def handlers() -> list[UserHandler]:
    return [import_string(path) for path in settings.USER_HANDLERS]


def foreign_keys_to_users() -> dict[str, Any]:
    """Return every field that points at a user, by its label in `erases` or `keeps`."""
    relations = User._meta.get_fields(include_hidden=True)
    fields: list[Any] = [each.remote_field for each in relations if each.auto_created and each.is_relation]
    return {f"{field.model._meta.label}.{field.name}": field for field in fields}


def record(user: User, kind: Kind, club_id: int | None = None) -> None:
    """Store the event, and run its handlers once the current transaction has been committed."""
    event = UserEvent.objects.create(user=user, kind=kind, club_id=club_id)
    transaction.on_commit(lambda: _handle(event))


def handle_overdue_events() -> None:
    for event in UserEvent.objects.filter(at__lt=timezone.now() - OVERDUE).order_by("pk"):
        _handle(event)


def _handle(event: UserEvent) -> None:
    """Run the handlers, and delete the event. If one raises, the event stays to be tried again."""
    try:
        user = User.objects.get(pk=event.user_id)
        for handler in handlers():
            if event.club_id is not None:
                handler.removed(user, event.club_id)
            elif event.kind == Kind.SIGNED_IN and user.merged_into:
                handler.signed_in(user, user.merged_into)
        # A ban may have been lifted since. One that a guest or their account had now applies to both.
        if event.kind != Kind.REMOVED and sanctions.is_banned(user.successor.pk):
            for handler in handlers():
                handler.banned(user.successor)
        UserEvent.objects.filter(pk=event.pk).delete()
    except Exception:
        logger.exception("A handler failed on the event %r of user %s", event.kind, event.user_id)
