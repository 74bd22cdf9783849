"""Cases, reports and their evidence, appeals, and the moderators' log."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Sanction, User
from accounts.models.user import MAX_NAME
from config.db.append_only import AppendOnlyQuerySet, protection, refuse_change
from games.chat.models import MAX_TEXT, Line
from games.matches.models import Match
from games.nights.models import Club, Night
from games.nights.models.clubs import MAX_NAME as MAX_TITLE

MAX_STATEMENT = 1000
MAX_DETAIL = 100

# A volunteer who is called away must not hold a case for ever.
CLAIM_LASTS = timedelta(hours=1)


class Case(models.Model):
    """The reports about one player. It closes once each is decided, and the next report opens another."""

    subject = models.ForeignKey(User, models.CASCADE, related_name="cases", verbose_name="player")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    claimed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject"], condition=models.Q(closed_at=None), name="one_open_case_a_player"
            )
        ]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    @property
    def holder(self) -> User | None:
        held = self.closed_at is None and self.claimed_at and timezone.now() - self.claimed_at < CLAIM_LASTS
        return self.claimed_by if held else None


class Outcome(models.TextChoices):
    OPEN = "open"
    UPHELD = "upheld"
    DISMISSED = "dismissed"


class Report(models.Model):
    """A player's complaint, or an automatic flag if it has no reporter."""

    class Reason(models.TextChoices):
        ABUSE = "abuse"
        SPAM = "spam"
        CHEATING = "cheating"
        STALLING = "stalling"
        NAME = "name", "Offensive name"
        FARMING = "farming", "Rating farming"
        OTHER = "other", "Something else"

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.PROTECT, null=True, related_name="reports_made")
    reason = models.CharField(max_length=10, choices=Reason)
    text = models.CharField(max_length=MAX_STATEMENT, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    subject_name = models.CharField(max_length=MAX_NAME, help_text="What the player was called at the time.")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    seq = models.PositiveIntegerField(default=0, help_text="The step that the match had reached.")
    line = models.ForeignKey(Line, models.SET_NULL, null=True, related_name="+")

    partner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", help_text="Of a flag.")
    meetings = models.ManyToManyField(Match, related_name="+", help_text="The evidence for a flag.")

    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="reports")
    night = models.ForeignKey(Night, models.SET_NULL, null=True, related_name="reports")
    title = models.CharField(max_length=MAX_TITLE, blank=True, help_text="What that was called at the time.")

    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    note = models.CharField(max_length=MAX_STATEMENT, blank=True, help_text="For other moderators.")

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_reason_display()


class Quote(models.Model):
    """A report's own copy of a chat line, which outlives the chat."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="quotes")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_TEXT)
    said_at = models.DateTimeField()
    spectator = models.BooleanField()
    reported = models.BooleanField(help_text="The line complained of, and not one of those around it.")

    class Meta:
        ordering = ["pk"]
        default_permissions = ()


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", gettext_lazy("Waiting")
        GRANTED = "granted", gettext_lazy("Granted")
        REFUSED = "refused", gettext_lazy("Refused")

    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")
    text = models.CharField(max_length=MAX_STATEMENT)
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    answer = models.CharField(max_length=MAX_STATEMENT, blank=True)
    decided_at = models.DateTimeField(null=True)


# What an entry points at may be erased, and the entry must not change when it is.
_LOOSELY: dict[str, Any] = {
    "on_delete": models.DO_NOTHING,
    "db_constraint": False,
    "null": True,
    "related_name": "+",
}


class AuditEntry(models.Model):
    """An entry in the moderators' log. It holds no name and nothing typed, so erasure never touches it."""

    class Verb(models.TextChoices):
        CLAIM = "claim", "Claimed a case"
        RELEASE = "release", "Released a case"
        UPHOLD = "uphold", "Upheld a report"
        DISMISS = "dismiss", "Dismissed a report"
        SANCTION = "sanction", "Gave a sanction"
        LIFT = "lift", "Lifted a sanction"
        GRANT = "grant", "Granted an appeal"
        REFUSE = "refuse", "Refused an appeal"
        ABORT = "abort", "Aborted a match"
        VOID = "void", "Voided a match"
        EXPORT = "export", "Exported a list"
        APPOINT = "appoint", "Appointed a moderator"
        STAND_DOWN = "stand_down", "Removed a moderator"
        RECOVER = "recover", "Helped with signing in"
        ERASE = "erase", "Deleted an account"
        SET_UP = "set_up", "Changed the site"
        OVERSEE = "oversee", "Changed a club or a night"

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    verb = models.CharField(max_length=12, choices=Verb)
    detail = models.CharField(max_length=MAX_DETAIL, blank=True)
    subject = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    case = models.ForeignKey(Case, **_LOOSELY)
    sanction = models.ForeignKey(Sanction, **_LOOSELY)
    match = models.ForeignKey(Match, **_LOOSELY)

    objects = AppendOnlyQuerySet["AuditEntry"].as_manager()

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        default_permissions = ("view",)
        triggers = [protection()]

    def __str__(self) -> str:
        return self.get_verb_display()

    def save(self, **options: Any) -> None:
        if self.pk is not None:
            refuse_change()
        super().save(**options)

    delete = refuse_change
