"""The link with which a guest moves to another browser."""

from datetime import timedelta

from django.conf import settings
from django.db import models


class GuestLink(models.Model):
    """A one-time link that signs another browser in as this guest. Only its hash is stored."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="guest_link"
    )
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    GOOD_FOR = timedelta(minutes=15)
    # A player with no phone may get to one only days later.
    GOOD_FOR_IF_MANAGED = timedelta(days=7)

    class Meta:
        default_permissions = ()
