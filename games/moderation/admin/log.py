"""The moderators' log."""

from operator import attrgetter

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import Sanction
from accounts.permissions import signed_in
from games.matches.models import Match
from games.moderation import authority
from games.moderation.admin import cells, filters
from games.moderation.admin.sections import Section
from games.moderation.models import Case, Deed


class DeedAdmin(Section[Deed]):
    title = "Log"
    when_empty = "Nothing here. Whatever a moderator does is written in this log."
    list_display = ["action", "player", "details", "moderator", "when"]
    list_filter = [filters.by_column("verb", "Action", Deed.Verb.choices), *filters.by_date("at")]
    search_fields = ["actor__username", "subject__username", "subject__nickname"]
    search_help_text = "A moderator or a player"
    csv_columns = {
        "at": attrgetter("at"),
        "moderator": attrgetter("actor.display_name"),
        "action": attrgetter("verb"),
        "player": lambda deed: deed.subject and deed.subject.display_name,
        "match": attrgetter("match_id"),
        "detail": attrgetter("detail"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deed]:
        return authority.log_for(signed_in(request)).select_related("actor", "subject")

    def action(self, deed: Deed) -> str:
        # A deleted account takes its cases and sanctions with it.
        if not (deed.subject and deed.subject.deleted_at):
            for model, key in ((Sanction, deed.sanction_id), (Case, deed.case_id), (Match, deed.match_id)):
                if key:
                    return format_html('<a href="{}">{}</a>', cells.page_url(model, key), deed)
        return str(deed)

    def player(self, deed: Deed) -> str:
        return cells.player(deed.subject)

    def details(self, deed: Deed) -> str:
        return deed.detail or deed.match_id or ""

    @admin.display(description="By")
    def moderator(self, deed: Deed) -> str:
        return deed.actor.display_name

    @admin.display(description="When (UTC)")
    def when(self, deed: Deed) -> str:
        return cells.moment(deed.at)
