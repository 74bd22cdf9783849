"""Template tags for the parts that this app adds to other apps' pages."""

from django import template
from django.conf import settings

from accounts.models import User
from games.chat import blocking

register = template.Library()


@register.simple_tag
def blocked_by(user: User) -> list[User]:
    return list(blocking.blocked_by(user))


@register.simple_tag
def chat_days() -> int:
    return int(settings.TAPROOM_CHAT_DAYS)
