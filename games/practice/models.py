"""The models for puzzles and for players' answers to them."""

from django.conf import settings
from django.db import models

from config import clock
from games.engine.contract import LEVELS
from games.matches.models import ID_LENGTH, new_match_id


class Puzzle(models.Model):
    """A position from a match between bots. It holds the answer, so the admin has no page for it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    game = models.CharField(max_length=30)
    difficulty = models.CharField(max_length=10, choices=[(level, level) for level in LEVELS])
    day = models.DateField(
        null=True, help_text="If it was made to be that date's puzzle, in every time zone."
    )
    log = models.TextField(help_text="The steps up to the position.")
    seat = models.PositiveSmallIntegerField()
    choices = models.JSONField(help_text="Each action with its assessment, the best first.")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_puzzle_a_day")]
        indexes = [models.Index(fields=["game", "difficulty", "created_at"], name="puzzle_by_difficulty")]
        default_permissions = ()


class Attempt(models.Model):
    """A player's first answer to a puzzle. Later answers do not count, and are not stored."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    action = models.JSONField()
    correct = models.BooleanField()
    in_time = models.BooleanField(
        default=False, help_text="The puzzle's day was not over, where the player was."
    )
    at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_a_puzzle")]
        default_permissions = ()
