"""Template filters for a game's title and for a change of rating."""

from django import template
from django.utils.html import format_html

from games.matches.presenters.wording import title_of

register = template.Library()

register.filter(title_of)


@register.filter
def signed(change: int) -> str:
    tone = "good" if change > 0 else "bad" if change < 0 else "muted"
    return format_html('<b class="{}">{}</b>', tone, f"{change:+}".replace("-", "−"))
