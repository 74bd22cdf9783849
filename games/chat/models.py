"""The model for a line of chat."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import Match
from games.nights.models import Night

MAX_TEXT = 300
MAX_FORFEIT = 60


class Line(models.Model):
    """A line of one match's chat or, if it has a `night`, of a friends' table's.

    At a friends' table, `match` is the latest game that had been dealt, if there was one.
    """

    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=MAX_TEXT)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)
    seq = models.PositiveIntegerField(help_text="The step that the match had reached.")
    spectator = models.BooleanField(help_text="Said without a seat, so players see it only after the end.")
    hidden = models.BooleanField(default=False, help_text="A report about it was upheld.")
    forfeit = models.BooleanField(default=False, help_text="It says what the loser must do from now on.")
