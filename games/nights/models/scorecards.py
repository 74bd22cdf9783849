"""The models of a game with real cards or dice. Its status and places are copies of what its entries say."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from config import clock
from config.db.append_only import AppendOnlyQuerySet, protection, refuse_change
from games.matches.models import ID_LENGTH, Status, new_match_id
from games.nights.models.clubs import Season
from games.nights.models.nights import Round

MAX_KEY = 64


class Scorecard(models.Model):
    """One table of a real round. Like a `Fixture`, it counts in that round and perhaps in a club's season."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    round = models.ForeignKey(Round, models.PROTECT, related_name="scorecards", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="The table's, in its round.")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="scorecards")
    rules = models.JSONField(help_text="Every option's value.")
    created_at = models.DateTimeField("created", default=clock.now)
    voided_at = models.DateTimeField(null=True)

    seq = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_scorecard_a_number")]
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("scorecard", args=[self.round.night_id, self.pk])


class ScorecardSeat(models.Model):
    scorecard = models.ForeignKey(Scorecard, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    chair = models.PositiveSmallIntegerField(help_text="At a friends' table, the place for the evening.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="scorecard_seats")
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scorecard", "number"], name="one_player_a_seat")]
        ordering = ["number"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Seat {self.number} of scorecard {self.scorecard_id}"


class ScorecardEntry(models.Model):
    """What somebody typed in, and the events that followed. It knows the players only by their seats."""

    pk = models.CompositePrimaryKey("scorecard", "seq")
    scorecard = models.ForeignKey(Scorecard, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="scorecard_entries",
        help_text="Null if time was called.",
    )
    key = models.CharField(max_length=MAX_KEY, blank=True, help_text="The sender's, to recognise a repeat.")
    final = models.BooleanField(default=False, help_text="Only an organiser may undo it.")
    entry = models.JSONField()
    events = models.JSONField()
    at = models.DateTimeField(default=clock.now)

    objects = AppendOnlyQuerySet["ScorecardEntry"].as_manager()

    class Meta:
        default_permissions = ()
        triggers = [protection()]

    save = delete = refuse_change
