"""Template tags for the parts that this app adds to other apps' pages."""

from django import template
from django.conf import settings

from games.chat import blocking

register = template.Library()
register.simple_tag(blocking.blocked_by)


@register.simple_tag
def chat_days() -> int:
    return int(settings.TAPROOM_CHAT_DAYS)
