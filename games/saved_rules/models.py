"""The model for a player's saved house rules."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import MAX_RULES_NAME


class SavedRules(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=MAX_RULES_NAME)
    preset = models.CharField(max_length=30)
    rules = models.JSONField(help_text="The options that differ from the preset.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "saved rules"
        default_permissions = ()
