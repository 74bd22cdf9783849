"""The models of the ranked queue: tickets and no-shows."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.matches.models import Match


class Ticket(models.Model):
    """A place in the queue. Once paired, it lasts until its match is over and has been reviewed."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tickets")
    games = models.JSONField()
    max_players = models.PositiveSmallIntegerField()
    queued_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When its owner last asked after it.")
    put_back = models.BooleanField(default=False, help_text="At the front, as somebody else did not turn up.")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    told = models.BooleanField(default=False, help_text="Its owner has been told of the match.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(match=None), name="one_waiting_ticket"
            )
        ]


class NoShow(models.Model):
    """A record that a player missed, declined or abandoned a ranked match, with any ban that it earned."""

    class Kind(models.TextChoices):
        NO_SHOW = "no_show", gettext_lazy("You did not join a match that you were paired for.")
        DECLINED = "declined", gettext_lazy("You turned down a match that you were paired for.")
        ABANDONED = "abandoned", gettext_lazy("You abandoned a ranked match by letting the clock run out.")
        # Nothing creates this kind, but stored rows may have it.
        CROSSED = "crossed", gettext_lazy("You left the queue just as you were paired.")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="no_shows", db_index=False
    )
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    banned_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_lapse_a_match")]

    @property
    def reason(self) -> str:
        return str(self.get_kind_display())

    @property
    def label(self) -> str:
        """Return a short description for moderators."""
        return {
            "no_show": "Did not join",
            "declined": "Turned a match down",
            "abandoned": "Abandoned a match",
        }.get(self.kind, "Left as they were paired")

    @property
    def in_force(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()
