"""The user model, for both guests and accounts."""

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper
from django.utils.translation import gettext_lazy

from accounts.names.confusables import skeleton
from accounts.names.labels import FORMER_PLAYER, shown_name

MAX_NAME = 30
MAX_NICKNAME = 20

NAME_SHAPE = RegexValidator(
    rf"\A[A-Za-z0-9][A-Za-z0-9_.-]{{1,{MAX_NAME - 1}}}\Z",
    gettext_lazy(
        "A name is 2 to 30 letters (A to Z), digits, dots, hyphens or underscores, "
        "and starts with a letter or a digit."
    ),
)


class Challengers(models.TextChoices):
    ANYONE = "anyone", gettext_lazy("Anyone")
    MEMBERS = "members", gettext_lazy("Anyone with an account, and guests whom I follow")
    FOLLOWED = "followed", gettext_lazy("Only people whom I follow")
    NOBODY = "nobody", gettext_lazy("Nobody")


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Select the user who has this name in any letter case."""
        if not name.isascii() or not name.isprintable():
            return self.none()
        return self.alias(upper_name=Upper("username")).filter(upper_name=name.strip().upper())

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A guest or an account. Deletion keeps an empty row, since opponents' ratings rest on it."""

    username = models.CharField("name", max_length=MAX_NAME, unique=True, validators=[NAME_SHAPE])
    skeleton = models.CharField(max_length=MAX_NAME, db_index=True, editable=False)
    nickname = models.CharField(max_length=MAX_NICKNAME, blank=True, help_text="What a guest is called.")
    is_guest = models.BooleanField("guest", default=False)
    is_bot = models.BooleanField("bot", default=False, help_text="A program plays this account.")
    is_demo = models.BooleanField("demo", default=False, help_text="Made by `taproom demo`; cannot sign in.")
    language = models.CharField(max_length=15, blank=True, help_text="Empty leaves it to the browser.")
    challengers = models.CharField(max_length=10, choices=Challengers, default=Challengers.ANYONE)
    shows_presence = models.BooleanField(default=True, help_text="Followers see when they are here.")
    owner = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="bots", help_text="Who made this bot."
    )
    managed_by = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="managed_players",
        help_text="Who looks after this guest, who has no phone.",
    )
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="former_guests",
        help_text="The account that this guest signed in to.",
    )
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"),
                name="name_unique_in_any_case",
                violation_error_message=gettext_lazy("That name is taken."),
            )
        ]

    def save(self, **options: Any) -> None:
        self.skeleton = skeleton(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "skeleton"}
        super().save(**options)

    @property
    def display_name(self) -> str:
        return FORMER_PLAYER if self.deleted_at else self.nickname or self.username

    @property
    def shown_name(self) -> str:
        """Return `display_name` in the current reader's language. Never store the result."""
        return shown_name(self.display_name)

    @property
    def successor(self) -> "User":
        """Return who this person is now: the account that a guest signed in to, or else the user themself."""
        return self.merged_into if not self.is_active and self.merged_into else self

    @property
    def has_profile(self) -> bool:
        return not self.is_guest and self.deleted_at is None

    @property
    def can_sign_in(self) -> bool:
        return self.is_active and not self.is_demo and self.deleted_at is None
