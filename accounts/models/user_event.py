"""A change of a user's standing that the rest of the site has yet to act on."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class UserEvent(models.Model):
    """The row is deleted once every handler has dealt with it. See `accounts.user_events`."""

    class Kind(models.TextChoices):
        BANNED = "banned"
        REMOVED = "removed"
        SIGNED_IN = "signed_in"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=10, choices=Kind)
    club_id = models.BigIntegerField(null=True, help_text="The club from which they were removed.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
