"""The record of a write request, with which its repeats are recognised."""

from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A request that was received, so that its repeat is not acted on. See `accounts.idempotency`."""

    digest = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    acted = models.BooleanField(default=False, help_text="It is set in the transaction of the first write.")
    answer = models.TextField(blank=True, help_text="Encrypted. Empty until it is known, and once it is old.")

    class Meta:
        default_permissions = ()
