"""The moderators' log."""

import re
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import Sanction
from accounts.permissions import signed_in
from games.matches.models import Match
from games.moderation import authority
from games.moderation.models import Case, Deed
from games.staff.admin import cells, filters
from games.staff.admin.sections import Section

_UNTIL = re.compile(r"(.*, until) (\d{4}-\d\d-\d\d \d\d:\d\d)")


class DeedAdmin(Section[Deed]):
    title = "Log"
    when_empty = "Nothing here. Whatever a moderator does is written in this log."
    list_display = ["action", "player", "details", "moderator", "when"]
    list_filter = [filters.by_column("verb", "Action", Deed.Verb.choices), *filters.by_date("at")]
    people, matches = ["actor", "subject"], ["match"]
    search_help_text = "A moderator, a player or a match’s link"
    csv_columns = {
        "at": attrgetter("at"),
        "moderator": attrgetter("actor.display_name"),
        "action": attrgetter("verb"),
        "player": lambda deed: deed.subject and deed.subject.display_name,
        "match": attrgetter("match_id"),
        "detail": attrgetter("detail"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deed]:
        actor = signed_in(request)
        # What a deed was about may have been deleted since, or may not be this moderator's to see.
        cases = authority.cases_for(actor) | authority.cases_awaiting_others(actor)
        return (
            authority.log_for(actor)
            .select_related("actor", "subject")
            .annotate(
                case_opens=Exists(cases.filter(pk=OuterRef("case"))),
                sanction_opens=Exists(authority.sanctions_for(actor).filter(pk=OuterRef("sanction"))),
            )
        )

    def action(self, deed: Any) -> str:
        pages = (
            (Sanction, deed.sanction_opens and deed.sanction_id),
            (Case, deed.case_opens and deed.case_id),
            (Match, deed.match_id),
        )
        for model, key in pages:
            if key:
                return format_html('<a href="{}">{}</a>', cells.page_url(model, key), deed)
        return str(deed)

    def player(self, deed: Deed) -> str:
        return cells.player(deed.subject)

    def details(self, deed: Deed) -> str:
        if ending := _UNTIL.fullmatch(deed.detail):
            return format_html(
                "{} {}", ending[1], cells.moment(datetime.fromisoformat(ending[2]).replace(tzinfo=UTC))
            )
        return deed.detail or deed.match_id or ""

    @admin.display(description="By")
    def moderator(self, deed: Deed) -> str:
        return deed.actor.display_name

    def when(self, deed: Deed) -> str:
        return cells.moment(deed.at)
