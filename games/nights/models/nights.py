"""The models for nights and tournaments, with their rounds, tables and players."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from config import clock as site_clock
from games.matches.models import ID_LENGTH, MAX_RULES_NAME, Match, new_match_id
from games.matches.setup.terms import DEFAULT_CLOCK
from games.nights.models.clubs import Club, Named, Season

DEFAULT_TABLE_SIZE = 4

# No two of these rhyme in English or in German, and no two look alike. With no vowels, they spell nothing.
CODE_ALPHABET = "34679FHJMQRWXYZ"
CODE_LENGTH = 6
CODE_LASTS = timedelta(hours=1)


def code_deadline() -> datetime:
    return site_clock.now() + CODE_LASTS


class Night(Named):
    """A games night.

    One with `starts_at` is a tournament, which is public and has no organiser. One with `one_table` is a
    friends' table, which has no programme: any of its players may ask for another game.
    """

    class Seating(models.TextChoices):
        MIX = "mix", "Mix: meet as many others as possible"
        STANDINGS = "standings", "Standings: the leaders meet"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="nights")
    organiser_key = models.CharField(
        max_length=ID_LENGTH, default=new_match_id, help_text="Whoever has it may become an organiser."
    )
    table_size = models.PositiveSmallIntegerField(default=DEFAULT_TABLE_SIZE)
    clock = models.PositiveIntegerField(default=DEFAULT_CLOCK, help_text="Seconds for each move.")
    always_timed = models.BooleanField(default=False, help_text="The clock also runs on a shared phone.")
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.MIX)
    automatic = models.BooleanField(default=False, help_text="Each round follows the last by itself.")
    round_minutes = models.PositiveSmallIntegerField(null=True, help_text="Then time is called by itself.")
    code = models.CharField(  # noqa: DJ001 (nights that ended before there were codes have none)
        max_length=CODE_LENGTH, null=True, unique=True, editable=False, help_text="It leads to the link."
    )
    code_until = models.DateTimeField(
        default=code_deadline, db_index=True, help_text="Each change renews it."
    )

    one_table = models.BooleanField("friends’ table", default=False)
    bots = models.JSONField(default=list, blank=True, help_text="The levels of the house bots at one table.")

    starts_at = models.DateTimeField(null=True)
    weekly = models.BooleanField(default=False, help_text="It has yet to schedule next week's.")
    zone = models.CharField(max_length=64, default="UTC", help_text="Next week's starts by its clocks.")
    shifted_by = models.DurationField(
        default=timedelta, help_text="It starts this much later, as a change of the clocks skips its time."
    )
    ranked = models.BooleanField("rated", default=False)
    reminded = models.BooleanField(default=False, help_text="Its entrants have been called.")

    round = models.PositiveSmallIntegerField(default=0, help_text="How many rounds have been seated.")
    touched_at = models.DateTimeField(default=site_clock.now, help_text="An organiser's last change.")
    finished_at = models.DateTimeField(null=True)
    wake_at = models.DateTimeField(null=True, db_index=True, help_text="When to look for what is due.")

    class Meta:
        indexes = [
            models.Index(
                fields=["starts_at"], condition=models.Q(starts_at__isnull=False), name="tournament_by_start"
            )
        ]
        default_permissions = ("view", "change")

    def save(self, **options: Any) -> None:
        """Give the night a code that no night has ever had, so that an old code cannot lead to strangers."""
        while self.code is None and not options.get("update_fields"):
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            self.code = None if Night.objects.filter(code=code).exists() else code
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    def get_organisers_url(self) -> str:
        return f"{self.get_absolute_url()}#{self.organiser_key}"

    def has_organiser(self, user_id: int | None) -> bool:
        """Return whether the user may run the night. The owner of its club always may."""
        if self.club and self.club.owner_id == user_id:
            return True
        return self.attendees.filter(user=user_id or 0, role__gte=Attendee.Role.ORGANISER).exists()

    @property
    def is_tournament(self) -> bool:
        return self.starts_at is not None

    @property
    def live_code(self) -> str | None:
        return self.code if self.finished_at is None and self.code_until > site_clock.now() else None


class Tournament(Night):
    """A proxy that gives tournaments their own pages and permissions in the admin."""

    class Meta:
        proxy = True
        default_permissions = ("view", "add", "change")


class Round(models.Model):
    """One round of a night. Rounds are played in the order of their ids."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds")
    game = models.CharField(max_length=30)
    preset = models.CharField(max_length=30)
    rules = models.JSONField(help_text="The options that differ from the preset.")
    name = models.CharField(max_length=MAX_RULES_NAME, blank=True, help_text="What those rules are called.")
    real = models.BooleanField(default=False, help_text="It has real cards or dice, and scorecards.")
    seated_at = models.DateTimeField(null=True)
    last_orders_at = models.DateTimeField(null=True, help_text="When its tables were told that time is up.")

    class Meta:
        ordering = ["pk"]
        default_permissions = ()


class Fixture(models.Model):
    """A match that counts: in a night's round, in a club's season, or in both."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="fixture")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="fixtures", db_index=False)
    number = models.PositiveSmallIntegerField(null=True, help_text="The table's, in its round.")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="fixtures")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")]
        default_permissions = ()


class Attendee(models.Model):
    class State(models.TextChoices):
        WATCHING = "watching"  # an organiser who has not joined
        IN = "in"
        RESTING = "resting"
        LEFT = "left"
        REMOVED = "removed"

    class Role(models.IntegerChoices):
        PLAYER = 0
        ORGANISER = 1
        FOUNDER = 2  # an organiser whom no other can dismiss

    STAYING = (State.IN, State.RESTING)

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendees", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    state = models.CharField(max_length=10, choices=State)
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.PLAYER)
    chair = models.PositiveSmallIntegerField(null=True, help_text="Their place at a friends' table.")
    changed_at = models.DateTimeField(default=site_clock.now)
    seated_in = models.PositiveSmallIntegerField(default=0, help_text="The last round that seated them.")
    expected = models.BooleanField(default=False, help_text="If they missed that round, they now sit out.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "user"], name="one_attendance_a_user")]
        default_permissions = ()


class Trophy(models.Model):
    """A win in a tournament. It is stored so that a profile need not add up every tournament."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="trophies", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trophies")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "user"], name="one_trophy_a_winner")]
        default_permissions = ()
