"""The models of ratings and statistics.

Results are derived from the log. Player ratings and rivalries are derived from results. Voidings cannot be
derived from anything.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import Match
from games.ratings.scale import PROVISIONAL_MATCHES, START


class Result(models.Model):
    """How one finished match went for one user."""

    pk = models.CompositePrimaryKey("match", "user")
    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)

    game = models.CharField(max_length=30)
    ended_at = models.DateTimeField()
    ranked = models.BooleanField()
    private = models.BooleanField()
    void = models.BooleanField(default=False)
    seat = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    players = models.PositiveSmallIntegerField()
    opponents = models.JSONField(help_text="[user id, place] for each other user at the table.")
    tally = models.JSONField(help_text="The counts behind the game's statistics.")

    # These are all null unless the match is ranked and not void.
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rated_matches = models.PositiveIntegerField(null=True, help_text="In this game, up to and with this one.")

    FROM_LOG = (
        "game",
        "ended_at",
        "ranked",
        "private",
        "void",
        "seat",
        "place",
        "players",
        "opponents",
        "tally",
    )
    RATING = ("rating_before", "rating_after", "mu", "sigma", "rated_matches")

    class Meta:
        indexes = [
            models.Index(fields=["user", "-ended_at", "-match"], name="result_by_user"),
            models.Index(
                fields=["user", "game", "-ended_at", "-match"],
                condition=models.Q(ranked=True),
                name="ranked_result_by_user",
            ),
            models.Index(fields=["game", "ended_at"], condition=models.Q(ranked=True), name="ranked_result"),
        ]

    def __str__(self) -> str:
        return f"Result of user {self.user_id} in match {self.match_id}"

    @property
    def change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before

    @property
    def provisional(self) -> bool:
        return (self.rated_matches or 0) < PROVISIONAL_MATCHES


class PlayerRating(models.Model):
    """One user's rating and statistics in one game."""

    pk = models.CompositePrimaryKey("user", "game")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=30)

    rating = models.IntegerField(default=START)
    rated_matches = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True)

    # These count both ranked and casual matches.
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    tally = models.JSONField(default=dict)
    # These leave out private tables. They are the totals that other people see.
    public_played = models.PositiveIntegerField(default=0)
    public_wins = models.PositiveIntegerField(default=0)
    public_tally = models.JSONField(default=dict)

    RATING = ("rating", "rated_matches", "rated_at")
    TOTALS = ("played", "wins", "tally", "public_played", "public_wins", "public_tally")

    class Meta:
        indexes = [models.Index(fields=["game", "-rating"], name="standing_by_rating")]

    def __str__(self) -> str:
        return f"Rating of user {self.user_id} in {self.game}"

    @property
    def provisional(self) -> bool:
        return self.rated_matches < PROVISIONAL_MATCHES


class Rivalry(models.Model):
    """How often one user finished above, level with and below another. Private tables are counted apart."""

    pk = models.CompositePrimaryKey("user", "opponent", "private")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    private = models.BooleanField()

    above = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=0)
    below = models.PositiveIntegerField(default=0)

    TOTALS = ("above", "level", "below")

    class Meta:
        verbose_name_plural = "rivalries"

    def __str__(self) -> str:
        return f"Record of user {self.user_id} against user {self.opponent_id}"


class Voiding(models.Model):
    """Marks a match as counting for nothing. A rebuild reads voidings as well as the log."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="voiding")
    at = models.DateTimeField(default=timezone.now)


class Recalculation(models.Model):
    """The work left in one game after a voiding. It is done in batches, so that no lock is held long."""

    voided_at = models.DateTimeField()
    game = models.CharField(max_length=30)
    since = models.DateTimeField(null=True, help_text="Ratings from then on are yet to be folded again.")
    uncounted = models.JSONField(help_text="The ids of the users whose totals are yet to be counted again.")
    own_matches = models.JSONField(help_text="By user id, how many of the voided ranked matches they played.")

    class Meta:
        default_permissions = ()


class Correction(models.Model):
    """The change that a voiding made to a player's rating. Their match history shows it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=30)
    at = models.DateTimeField()
    rating_before = models.IntegerField()
    rating_after = models.IntegerField()
    own_matches = models.PositiveIntegerField(help_text="How many of the voided matches they played in.")

    class Meta:
        indexes = [models.Index(fields=["user", "-at"], name="correction_by_user")]

    @property
    def change(self) -> int:
        return self.rating_after - self.rating_before
