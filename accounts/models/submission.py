from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A request that has been acted on, so that its repeat is not. It names nobody: see `accounts.once`."""

    digest = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty until it is known, and once it is old.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Submission {self.digest[:8]}"
