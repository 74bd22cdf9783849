"""The models of a match: its row, its seats and its log of steps, and the site's heartbeats and outages.

The steps are the source of truth. A match's status and its seats' places are copies of what the steps say.
"""

import secrets
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from config import clock
from config.db.append_only import AppendOnlyQuerySet, protection, refuse_change
from games.engine.chance import MAX_ENTROPY_DIGITS
from games.engine.match_state import Source

ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 16
ID_PATTERN = f"[a-z0-9]{{{ID_LENGTH}}}"
MAX_RULES_NAME = 40


def new_match_id() -> str:
    """Return an id of 79 random bits. It must be unguessable, as a private table's link is its only key."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Origin(models.TextChoices):
    """How a table came to be opened."""

    TABLE = "table"  # somebody opened it, or asked for a rematch
    QUEUE = "queue"
    CHALLENGE = "challenge"
    NIGHT = "night"
    POSITION = "position"  # somebody plays on from a position, against bots


class WakeFor(models.TextChoices):
    """The kind of work that a match's next wake-up is for."""

    CLOCK = "clock"
    BOT = "bot"
    HARD_BOT = "hard"


ACTIVE = (Status.OPEN, Status.PLAYING)
OVER = (Status.FINISHED, Status.ABORTED)

# A match with at least this many seconds a move is slow. In a faster, live match, players stay at the table.
SLOW_CLOCK = 3600
# A match with this clock has none. Only a night's table at which a phone is shared can have it.
NO_CLOCK = 0

# These values reset a seat when its player leaves.
VACATED = {"present": False, "away_since": None, "entropy": "", "holds_deal": False}

# After this many wake-ups in a row have raised, a match is not woken again until a moderator acts.
MAX_FAILURES = 5


class ToTenSeconds(models.Func):
    """Rounds a time down to a multiple of ten seconds."""

    template = "date_bin('10 seconds', %(expressions)s, TIMESTAMPTZ '2000-01-01 00:00:00+00')"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="substr(%(expressions)s, 1, 18) || '0'", **context)


class MatchQuerySet(models.QuerySet["Match"]):
    def due(self, by: datetime) -> "MatchQuerySet":
        """Return the matches whose wake-up is due by that time.

        This excludes the ended statuses. A filter on the active ones could make the database choose the index
        on `status`, and not the one on `wake_near`.
        """
        return self.filter(wake_near__lte=by, wake_at__lte=by).exclude(status__in=OVER)


class Match(models.Model):
    """A match, from the opening of its table to its result.

    Nothing on this row is secret, so it is safe to list, filter and export.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    game = models.CharField(max_length=30)
    preset = models.CharField(max_length=30)
    rules = models.JSONField(help_text="Every option's value.")
    rules_name = models.CharField(
        max_length=MAX_RULES_NAME, blank=True, help_text="What the host calls them."
    )
    clock = models.PositiveIntegerField(help_text="Seconds for each action.")
    private = models.BooleanField(default=False)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.TABLE)
    ranked = models.BooleanField(default=False, help_text="Its result moves ratings.")
    seats_reserved = models.BooleanField(
        default=False, help_text="A seat stays its holder's if they leave, and nobody else can sit down."
    )
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    join_within = models.PositiveIntegerField(help_text="Seconds for which the open table waits.")
    grows = models.BooleanField(default=False, help_text="A seat is added whenever the last is taken.")
    first_chair = models.PositiveSmallIntegerField(
        null=True,
        help_text="At a friends' table, the seats follow the chairs from this one on.",
    )
    position = models.JSONField(
        null=True, help_text="Where it starts, as its player sees it; null for a deal."
    )
    restored = models.BooleanField(
        default=False, help_text="It was restored from a backup taken during play, so its seed may be known."
    )
    hinted = models.BooleanField(
        null=True,
        default=False,
        help_text="A player had a hint. Null for a match from before that was noted.",
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    seq = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    reason = models.CharField("how it ended", max_length=30, blank=True)
    settled = models.BooleanField(default=False, help_text="It is over, and every end handler has had it.")

    # The revision rises with each change that viewers can see and that is not a step, such as a new player.
    revision = models.PositiveIntegerField(default=0)
    # These restart the clocks. A seat that was asked to act at or before step `clock_reset_seq` is timed from
    # `clock_reset_at`, whatever the log's times say.
    clock_reset_at = models.DateTimeField(null=True)
    clock_reset_seq = models.PositiveIntegerField(null=True)
    paused_until = models.DateTimeField(null=True, help_text="It is paused, and resumes then at the latest.")
    resumed_at = models.DateTimeField(null=True)

    wake_at = models.DateTimeField(null=True)
    # This is indexed instead of `wake_at`, because it changes less often. PostgreSQL updates a row in place
    # only if no indexed column changes.
    wake_near = models.GeneratedField(
        expression=ToTenSeconds("wake_at"), output_field=models.DateTimeField(null=True), db_persist=True
    )
    wake_for = models.CharField(max_length=5, choices=WakeFor, default=WakeFor.CLOCK)
    claimed_until = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Wake-ups in a row that raised.")

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "-created_at"], name="match_by_status"),
            models.Index(fields=["-created_at"], name="match_by_date"),
            models.Index(fields=["ended_at"], name="match_by_end"),
            models.Index(
                fields=["status", "ended_at"], condition=models.Q(settled=False), name="match_unsettled"
            ),
            models.Index(fields=["wake_near"], condition=models.Q(wake_near__isnull=False), name="match_due"),
            # Slow matches far outnumber live ones, so the live ones have an index of their own.
            models.Index(
                fields=["status", "-created_at"],
                condition=models.Q(clock__lt=SLOW_CLOCK),
                name="live_match_by_status",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def at_friends_table(self) -> bool:
        return self.first_chair is not None


def new_sitting() -> str:
    """Return a new value for `Seat.sitting`, by which a browser can tell that its seat was taken afresh."""
    return secrets.token_hex(4)


class SeatQuerySet(models.QuerySet["Seat"]):
    """A seat gets its place when its match finishes. Testing the place saves reading every match."""

    def unfinished(self) -> "SeatQuerySet":
        """Return the seats at tables that are open or playing."""
        return self.filter(place=None).exclude(match__status__in=OVER)

    def finished(self) -> "SeatQuerySet":
        return self.filter(place__isnull=False)


class Seat(models.Model):
    """A place at a table. `chair` identifies it from the start, and `number` is set at the deal."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    chair = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=10, blank=True, help_text="A house bot's level.")
    present = models.BooleanField(default=False, help_text="Taken, and not merely reserved.")
    away_since = models.DateTimeField(null=True, help_text="When its holder's browser left the waiting room.")
    banned = models.BooleanField(default=False, help_text="The log's resignation was forced by a ban.")
    removed = models.BooleanField(default=False, help_text="The log's resignation was an organiser's doing.")
    entropy = models.CharField(
        max_length=MAX_ENTROPY_DIGITS, blank=True, help_text="Its holder's part of the randomness."
    )
    sitting = models.CharField(
        max_length=8, blank=True, help_text="It changes when the seat is taken, or loses its entropy."
    )
    holds_deal = models.BooleanField(default=False, help_text="Its holder has yet to send `join`.")
    asked_to_pause_at = models.DateTimeField(null=True, help_text="Its holder wants the match paused.")
    seen_seq = models.PositiveIntegerField(default=0, help_text="In a slow match, how far they have looked.")

    number = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    forfeit = models.CharField(
        max_length=10, blank=True, choices=[("resigned", "Resigned"), ("timeouts", "Ran out of time")]
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "chair"], name="one_seat_a_chair"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_user"),
        ]
        indexes = [
            models.Index(fields=["user", "-id"], name="seat_by_user"),
            models.Index(fields=["user", "place"], name="seat_by_place"),
        ]

    def __str__(self) -> str:
        return f"Chair {self.chair} at {self.match_id}"

    @property
    def forfeit_in_words(self) -> str:
        return "Banned" if self.banned else "Removed" if self.removed else self.get_forfeit_display()


class Receipt(models.Model):
    """Records that an end handler has dealt with a match, at that revision of the match."""

    pk = models.CompositePrimaryKey("match", "handler")
    match = models.ForeignKey(Match, models.CASCADE, related_name="receipts", db_index=False)
    handler = models.CharField(max_length=30)
    revision = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()


class Removal(models.Model):
    """Records that the host removed a person from the table before the deal."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="removals", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="removals")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_removal_a_user")]
        default_permissions = ()


class Decline(models.Model):
    """Records that a person turned down the seat that was reserved for them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="declines", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="declines")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_decline_a_user")]
        default_permissions = ()


class NotificationCheckQuerySet(models.QuerySet["NotificationCheck"]):
    def due(self, by: datetime | None = None) -> "NotificationCheckQuerySet":
        return self.filter(models.Q(due_at=None) | models.Q(due_at__lte=by or clock.now()))


class NotificationCheck(models.Model):
    """A request to work out a match's notifications again.

    It is stored in the same transaction as the change that causes it, so that no notification is lost.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="notification_checks")
    asked_at = models.DateTimeField(default=clock.now)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Null for at once.")

    objects = NotificationCheckQuerySet.as_manager()

    class Meta:
        default_permissions = ()


class Seed(models.Model):
    """The seed of a match's cards and dice, which is secret until the match ends.

    The admin does not register this model, and `Match` has no reverse relation to it.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    hex = models.CharField(max_length=64)


class Step(models.Model):
    """One entry in a match's log: an action and its events, secrets included. It names no player."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    source = models.CharField(max_length=10, choices=[(source.value, source.value) for source in Source])
    action = models.JSONField(null=True)
    events = models.JSONField()
    at = models.DateTimeField()

    objects = AppendOnlyQuerySet["Step"].as_manager()

    class Meta:
        triggers = [protection()]

    save = delete = refuse_change


class Heartbeat(models.Model):
    """When a web process, the tick or the bots' workers last worked. See `clocks/heartbeats.py`."""

    class Role(models.TextChoices):
        WEB = "web"
        CLOCK = "clock"
        THINKING = "thinking"

    name = models.CharField(primary_key=True, max_length=40)
    role = models.CharField(max_length=10, choices=Role)
    beat_at = models.DateTimeField()
    sockets = models.PositiveIntegerField(default=0)
    players = models.PositiveIntegerField(default=0)
    heard_until = models.DateTimeField(null=True, help_text="It has read the moves that were sent by then.")
    working_since = models.DateTimeField(null=True, help_text="With no break.")
    steady = models.BooleanField(default=True, help_text="It seldom stalls, so timeouts wait for it.")
    stopped = models.BooleanField(default=False, help_text="It was asked to stop, and did.")


class Outage(models.Model):
    """A restart or a break in service. The clocks that ran through it get its length back."""

    ended_at = models.DateTimeField(db_index=True)
    cause = models.CharField(max_length=100)
    began_at = models.DateTimeField(null=True, help_text="If it is not known, clocks start afresh.")
