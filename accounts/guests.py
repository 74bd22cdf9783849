"""Guests play at once, with no sign-up."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User
from accounts.names import placeholder_name

UNUSED_FOR = timedelta(days=7)
SWEPT_AT_ONCE = 1000


def create_guest(nickname: str = "") -> User:
    name = placeholder_name("guest")
    guest = User(username=name, nickname=nickname or f"Guest {name[-4:].upper()}", is_guest=True)
    guest.set_unusable_password()
    guest.save()
    return guest


def remove_unused_guests() -> None:
    """Unused: nothing but a token refers to them, so they hold no seat and appear in no report."""
    unused = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - UNUSED_FOR)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.remote_field and relation.related_model is not Token:
            field = relation.remote_field
            referring = field.model._base_manager.filter(**{f"{field.name}__isnull": False})
            unused = unused.exclude(pk__in=referring.values(field.name))
    User.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[:SWEPT_AT_ONCE])).delete()
