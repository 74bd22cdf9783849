"""One player's following of another."""

from django.conf import settings
from django.db import models


class Follow(models.Model):
    """The follower sees when the followed player is online. The followed player is not told."""

    follower = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows", db_index=False
    )
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followed_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_a_pair")]
        default_permissions = ()
