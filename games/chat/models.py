"""The model for a line of chat."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import Match

MAX_TEXT = 300


class Line(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=MAX_TEXT)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)
    seq = models.PositiveIntegerField(help_text="The step that the match had reached.")
    spectator = models.BooleanField(help_text="Said without a seat, so players see it only after the end.")
    hidden = models.BooleanField(default=False, help_text="A report about it was upheld.")
