"""The models for analyses and for each seat's accuracy."""

from django.db import models
from django.utils import timezone

from games.matches.models import Match


class Analysis(models.Model):
    """The job of analysing a match, and then its cached result.

    It is derived from the log, so it may be deleted at any time.
    """

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    steps_done = models.PositiveIntegerField(default=0)
    moments = models.JSONField(default=list, help_text="A finding for each step done, in figures.")
    worked_at = models.DateTimeField(default=timezone.now)
    claimed_until = models.DateTimeField(null=True)
    claims = models.PositiveSmallIntegerField(default=0, help_text="Since it last made progress.")

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index(fields=["status", "worked_at"], name="analysis_by_status")]


class Accuracy(models.Model):
    """One seat's accuracy and faults in a match. They outlast the analysis that found them."""

    pk = models.CompositePrimaryKey("match", "seat")
    match = models.ForeignKey(Match, models.CASCADE, related_name="accuracies", db_index=False)
    seat = models.PositiveSmallIntegerField()
    value = models.FloatField(null=True, help_text="Null with no decision that could be called.")
    faults = models.JSONField(null=True, help_text="A `FaultTally`. Null until the match is analysed again.")

    class Meta:
        verbose_name_plural = "accuracies"
        default_permissions = ()
