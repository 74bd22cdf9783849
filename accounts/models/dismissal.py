"""The record that a user has dismissed a banner."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_CALL_ID = 60


class Dismissal(models.Model):
    """A user has dismissed a call, which hides its banner on all their devices."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="dismissals", db_index=False
    )
    call = models.CharField(max_length=MAX_CALL_ID)
    at = models.DateTimeField(default=timezone.now)

    KEPT_FOR = timedelta(days=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "call"], name="one_dismissal_a_call")]
        default_permissions = ()
