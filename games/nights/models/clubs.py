"""The models for clubs, with their members, seasons and house rules."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from config import clock
from games.matches.models import ID_LENGTH, MAX_RULES_NAME, new_match_id

MAX_NAME = 60
FORMER_NAMES_KEPT = 20


class Named(models.Model):
    """The base of clubs and nights, which a moderator can rename or close."""

    name = models.CharField(max_length=MAX_NAME)
    former_names = models.TextField(
        blank=True, help_text="One on each line, so that staff can search for them."
    )
    name_locked = models.BooleanField(default=False, help_text="A moderator chose the name, so it stays.")
    closed = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField("created", default=clock.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def set_name(self, name: str) -> None:
        if name != self.name:
            self.former_names = "\n".join([*self.former_names.splitlines(), self.name][-FORMER_NAMES_KEPT:])
            self.name = name


class Club(Named):
    key = models.CharField(
        max_length=ID_LENGTH, unique=True, default=new_match_id, help_text="Its link, and its id in the API."
    )
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="clubs_owned")
    passed_on_at = models.DateTimeField(null=True, help_text="When its owner took it over from another.")
    listed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ("view", "change")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])


class FormerKey(models.Model):
    """A club's link that was replaced. It still works for members, who may have bookmarked it."""

    key = models.CharField(primary_key=True, max_length=ID_LENGTH)
    club = models.ForeignKey(Club, models.CASCADE, related_name="former_keys")

    class Meta:
        default_permissions = ()


class Member(models.Model):
    """A user's membership of a club. The row stays when they leave, so no old match enrols them again."""

    class State(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=10, choices=State, default=State.IN)
    joined_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_a_user")]
        default_permissions = ()


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")]
        ordering = ["number"]
        default_permissions = ()


class ClubRules(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=MAX_RULES_NAME)
    preset = models.CharField(max_length=30)
    rules = models.JSONField(help_text="The options that differ from the preset.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "club rules"
        default_permissions = ()
