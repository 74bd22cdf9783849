"""The models for what a host sets in the admin: the site's details, its pages and its invitations."""

import secrets

from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse

from config import clock

MAX_PAGE_CHARACTERS = 50_000

# The site's name goes into the subject of each mail, which must be one line.
_one_line = RegexValidator(r"[\x00-\x1f\x7f\x85\u2028\u2029]", "Keep it to one line.", inverse_match=True)


class SignUps(models.TextChoices):
    OPEN = "open", "Open to anyone"
    BY_INVITATION = "invitation", "By invitation"
    CLOSED = "closed", "Closed"


class Site(models.Model):
    """The site's settings. There is at most one row, and the defaults apply until it is saved."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=30, default="Taproom", validators=[_one_line])
    tagline = models.CharField(
        max_length=120,
        blank=True,
        validators=[_one_line],
        help_text="On the home page, and in link previews.",
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        validators=[_one_line],
        help_text="A mail address, a web address or a few words. Everyone sees it in the footer.",
    )
    announcement = models.CharField(
        max_length=300,
        blank=True,
        help_text="Shown on every page and at every table. Empty it to take it down.",
    )
    announcement_until = models.DateTimeField("show it until", null=True, blank=True)
    sign_ups = models.CharField("sign-ups", max_length=10, choices=SignUps, default=SignUps.OPEN)
    guests = models.BooleanField(
        "guests may play",
        default=True,
        help_text="Without this, guests finish their matches and take no new seat. Anyone can still watch.",
    )
    # For each game, this holds a `preset`, the `rules` that differ from it, and an optional `name` for them.
    play_now = models.JSONField(default=dict, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    @property
    def takes_sign_ups(self) -> bool:
        return self.sign_ups != SignUps.CLOSED

    @property
    def needs_invitation(self) -> bool:
        return self.sign_ups == SignUps.BY_INVITATION


class Page(models.Model):
    """A page that the footer links to."""

    title = models.CharField(max_length=40)
    slug = models.SlugField(
        "address",
        max_length=40,
        unique=True,
        help_text="With “house-rules”, it is at /pages/house-rules/. “privacy” replaces the built-in page.",
    )
    body = models.TextField(
        "text",
        max_length=MAX_PAGE_CHARACTERS,
        help_text="Markdown: ## a heading, **bold**, - a list, [a link](/rules/). HTML stays text.",
    )

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.slug])


def new_invitation_code() -> str:
    return secrets.token_hex(10)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=clock.now())
        return self.filter(unexpired, used__lt=models.F("places"))


class Invitation(models.Model):
    """A code with which people can sign up. It counts its uses, and does not record who used it."""

    code = models.CharField(max_length=20, unique=True, default=new_invitation_code, editable=False)
    label = models.CharField(
        max_length=60, help_text="For you to tell it from the others, such as “Quiz team”."
    )
    places = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How many people may sign up with it."
    )
    used = models.PositiveSmallIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField("expires", null=True, blank=True)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.label


class Move(models.Model):
    """While this row exists, the site has moved to another machine and this copy must not serve."""

    backed_up_at = models.DateTimeField(default=clock.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"This site was backed up for a move at {self.backed_up_at:%Y-%m-%d %H:%M} UTC"
