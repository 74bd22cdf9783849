from django.db import models
from django.utils import timezone

from games.matches.models import Match


class Analysis(models.Model):
    """A job, and then its cached result. It follows from the log, so it may be deleted at any time."""

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    steps_done = models.PositiveIntegerField(default=0)
    moments = models.JSONField(default=list, help_text="A finding for each step done, in figures.")
    in_english = models.BooleanField(default=False, help_text="An earlier release stored words instead.")
    worked_at = models.DateTimeField(default=timezone.now)
    claimed_until = models.DateTimeField(null=True)
    claims = models.PositiveSmallIntegerField(default=0, help_text="Since it last made progress.")

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index(fields=["status", "worked_at"], name="analysis_by_status")]

    def __str__(self) -> str:
        return f"Analysis of {self.pk}"
