"""The admin's links, badges and times, as template filters."""

from django import template

from games.matches.models import Match
from games.staff.admin import cells
from games.staff.admin.match_summary import Summary

register = template.Library()

for cell in (cells.link, cells.player, cells.kind_of, cells.state_of, cells.moment, cells.ago):
    register.filter(cell)


@register.filter
def summary(match: Match) -> Summary:
    return Summary(match)
