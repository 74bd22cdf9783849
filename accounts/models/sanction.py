"""The sanctions that moderators give, and the words in which players are told of them."""

from collections.abc import Callable
from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _, gettext_lazy, gettext_noop as N_

from accounts.models.user import MAX_NAME
from config.i18n import times

MAX_REASON = 500


class Kind(models.TextChoices):
    WARNING = "warning", gettext_lazy("Warning")
    MUTE = "mute", gettext_lazy("Mute")
    RANKED_BAR = "ranked_bar", gettext_lazy("Bar from ranked play")
    BAN = "ban", gettext_lazy("Ban")
    RENAME = "rename", gettext_lazy("Rename")
    REPORT_BAR = "report_bar", gettext_lazy("Bar from reporting")


# These are told to the player, who acknowledges them. The other kinds take something away for a time.
NOTICES = (Kind.WARNING, Kind.RENAME)

_NOTICE_HEADLINES = {
    Kind.WARNING: N_("A moderator has warned you."),
    Kind.RENAME: N_("A moderator has changed your name."),
}
# Each kind has one headline with an end date, and one without.
_HEADLINES = {
    Kind.MUTE: (N_("You are muted until {end}."), N_("You are muted, with no end date.")),
    Kind.RANKED_BAR: (
        N_("You are barred from ranked play until {end}."),
        N_("You are barred from ranked play, with no end date."),
    ),
    Kind.BAN: (N_("You are banned until {end}."), N_("You are banned, with no end date.")),
    Kind.REPORT_BAR: (
        N_("You are barred from making reports until {end}."),
        N_("You are barred from making reports, with no end date."),
    ),
}


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=timezone.now())
        return self.filter(unexpired, lifted_at=None, acknowledged_at=None)

    def bans_in_force(self) -> "SanctionQuerySet":
        return self.in_force().filter(kind=Kind.BAN)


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
        return str(self.get_kind_display())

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
        """Return whether it can be appealed or lifted. A warning or a rename stands after it is read."""
        return self.state in ("in_force", "acknowledged")

    @property
    def headline(self) -> str:
        """Tell the player what the sanction means and when it ends, in their language."""
        return self._headline(times.in_words)

    @property
    def headline_for_page(self) -> str:
        return SafeString(self._headline(times.time_element))  # it holds nothing that anyone typed

    @property
    def notice(self) -> str:
        return self.headline + " " + _("The reason: “{reason}”").format(reason=self.reason)

    def _headline(self, write_time: Callable[[datetime], str]) -> str:
        if self.is_notice:
            return _(_NOTICE_HEADLINES[Kind(self.kind)])
        until, for_good = _HEADLINES[Kind(self.kind)]
        return _(until).format(end=write_time(self.expires_at)) if self.expires_at else _(for_good)
