"""The model for API tokens."""

from django.conf import settings
from django.db import models

MAX_LABEL = 40


class Token(models.Model):
    """An API token. Only its hash is stored, and enough of its end to tell it from the others."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    label = models.CharField(max_length=MAX_LABEL, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"tap_…{self.ending}"
