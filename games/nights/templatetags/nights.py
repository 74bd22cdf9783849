"""The template tag that lists a player's trophies."""

from django import template
from django.db.models import QuerySet

from accounts.models import User
from games.nights.models import Night

register = template.Library()


@register.simple_tag
def tournaments_won(user: User) -> QuerySet[Night]:
    return Night.objects.filter(trophies__user=user).order_by("-starts_at")
