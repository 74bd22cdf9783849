"""The models of notifications, and of their delivery by push and mail."""

from datetime import time

from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_ENDPOINT = 2000


class Notification(models.Model):
    """An item in a user's inbox. Its text is not stored, but put together whenever it is shown."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        REMATCH = "rematch"
        DECLINED = "declined"
        CALLED_OFF = "called_off"
        TABLE_READY = "table_ready"
        PAIRING = "pairing"
        STARTED = "started"
        YOUR_TURN = "your_turn"
        CLOCK = "clock"
        PAUSE = "pause"
        RESUMING = "resuming"
        RESULT = "result"
        SANCTION = "sanction"
        LIFTED = "lifted"
        APPEAL = "appeal"
        CLUB_NIGHT = "club_night"
        TOURNAMENT = "tournament"
        TOURNAMENT_OFF = "tournament_off"
        TIMED_OUT = "timed_out"
        NOTICE = "notice"

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications", db_index=False
    )
    key = models.CharField(max_length=80, help_text="Nobody is told twice of the same key.")
    kind = models.CharField(max_length=20, choices=Kind)
    match = models.ForeignKey("matches.Match", models.CASCADE, null=True, related_name="notifications")
    about = models.BigIntegerField(null=True, help_text="A number, such as a turn's latest prompt.")
    until = models.DateTimeField(null=True, help_text="When it stops applying by itself.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read_at = models.DateTimeField(null=True)

    # Only a notice has these, and its number is in `about`. See `games.notices`.
    notice = models.CharField(max_length=30, blank=True)
    url = models.CharField(max_length=60, blank=True)
    name = models.CharField(max_length=100, blank=True, help_text="What the night or club was called.")
    game = models.CharField(max_length=30, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notification_a_key")]
        default_permissions = ()


class Preferences(models.Model):
    """A user's choices about push and mail. Only a user who has made a choice has a row."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="reach"
    )
    mail = models.BooleanField(default=False)
    quiet = models.BooleanField(default=False)
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(8))
    # These three are copied from the request that saved the choices, because a worker has no request.
    zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=15)
    origin = models.CharField(max_length=300)

    class Meta:
        default_permissions = ()


class _NotLapsedManager(models.Manager["Subscription"]):
    def get_queryset(self) -> models.QuerySet["Subscription"]:
        return super().get_queryset().filter(lapsed=False)


class Subscription(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)
    lapsed = models.BooleanField(default=False, help_text="Its service has dropped it. It may be renewed.")

    with_lapsed = models.Manager()  # `user.subscriptions` uses the first manager, which is this one
    objects = _NotLapsedManager()

    class Meta:
        default_permissions = ()


class PushKey(models.Model):
    """The site's private key for Web Push. It is in the database because every subscription depends on it."""

    pem = models.TextField()

    class Meta:
        default_permissions = ()


class Delivery(models.Model):
    """A push or a mail that has yet to be sent. A sender claims it by moving `due_at` into the future."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="deliveries")
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, null=True, related_name="+", help_text="Null for a mail."
    )
    service = models.CharField(max_length=300, help_text="Who carries it. Each has its own senders.")
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
