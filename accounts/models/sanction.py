from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models.user import MAX_NAME
from config import times

MAX_REASON = 500


class Kind(models.TextChoices):
    WARNING = "warning", "Warning"
    MUTE = "mute", "Mute"
    RANKED_BAR = "ranked_bar", "Bar from ranked play"
    BAN = "ban", "Ban"
    RENAME = "rename", "Rename"
    REPORT_BAR = "report_bar", "Bar from reporting"


# These are told to the player, who acknowledges them. The other kinds take something away for a time.
NOTICES = (Kind.WARNING, Kind.RENAME)


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self, at: datetime | None = None) -> "SanctionQuerySet":
        unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=at or timezone.now())
        return self.filter(unexpired, lifted_at=None, acknowledged_at=None)


class Sanction(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="sanctions", verbose_name="player"
    )
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.CharField(max_length=MAX_REASON, help_text="The player reads this.")
    former_name = models.CharField(max_length=MAX_NAME, blank=True, help_text="What a rename took away.")
    of_nickname = models.BooleanField(default=False, help_text="The rename was of a guest's nickname.")
    issued_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    acknowledged_at = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_notice(self) -> bool:
        return self.kind in NOTICES

    @property
    def state(self) -> str:
        if self.lifted_at:
            return "lifted"
        if self.acknowledged_at:
            return "acknowledged"
        return "expired" if self.expires_at and self.expires_at <= timezone.now() else "in_force"

    @property
    def in_force(self) -> bool:
        return self.state == "in_force"

    @property
    def stands(self) -> bool:
        """It can still be appealed or lifted. A notice stays on the record once it has been read."""
        return self.state in ("in_force", "acknowledged")

    @property
    def effect(self) -> str:
        return {
            Kind.WARNING: "A moderator has warned you",
            Kind.MUTE: "You are muted",
            Kind.RANKED_BAR: "You are barred from ranked play",
            Kind.BAN: "You are banned",
            Kind.RENAME: "A moderator has changed your name",
            Kind.REPORT_BAR: "You are barred from making reports",
        }[Kind(self.kind)]

    @property
    def headline(self) -> str:
        """What it means and until when, in the player's words."""
        if self.is_notice:
            return f"{self.effect}."
        end = self.expires_at
        return f"{self.effect} until {times.in_words(end)}." if end else f"{self.effect}, with no end date."
