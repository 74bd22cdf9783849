"""One player's block of another."""

from django.conf import settings
from django.db import models


class Block(models.Model):
    """The blocker sees none of the other's chat, and the queue never seats the two together."""

    blocker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")
    inherited = models.BooleanField(
        default=False,
        help_text="They were blocked as a guest. The blocker's list must not give their account away.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair")]
