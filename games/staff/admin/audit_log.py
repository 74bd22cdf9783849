"""The page that lists the audit log."""

import re
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import Sanction
from accounts.permissions import signed_in
from games.matches.models import Match
from games.moderation import authority
from games.moderation.models import AuditEntry, Case
from games.nights.models import Club, Night, Tournament
from games.staff.admin import cells, filters
from games.staff.admin.sections import Section

_UNTIL = re.compile(r"(.*, until) (\d{4}-\d\d-\d\d \d\d:\d\d)")
_NAMED: dict[str, type[Club | Night]] = {"club": Club, "night": Night, "tournament": Tournament}
_CHANGED = re.compile(rf"(.*) ({'|'.join(_NAMED)}) (\w+)")


class AuditEntryAdmin(Section[AuditEntry]):
    menu_title = "Log"
    when_empty = "Nothing here. Whatever a moderator does is written in this log."
    list_display = ["action", "player", "details", "by", "when"]
    list_filter = [filters.by_column("verb", "Action", AuditEntry.Verb.choices), *filters.by_date("at")]
    people, matches = ["actor", "subject"], ["match"]
    search_help_text = "A moderator, a player or a match’s link"
    csv_columns = {
        "at": attrgetter("at"),
        "moderator": attrgetter("actor.display_name"),
        "action": attrgetter("verb"),
        "player": lambda entry: entry.subject and entry.subject.display_name,
        "match": attrgetter("match_id"),
        "detail": attrgetter("detail"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        actor = signed_in(request)
        # What an entry was about may have been deleted since, or may not be this moderator's to see.
        cases = authority.cases_for(actor) | authority.cases_awaiting_others(actor)
        return (
            authority.log_for(actor)
            .select_related("actor", "subject")
            .annotate(
                case_opens=Exists(cases.filter(pk=OuterRef("case"))),
                sanction_opens=Exists(authority.sanctions_for(actor).filter(pk=OuterRef("sanction"))),
            )
        )

    def action(self, entry: Any) -> str:
        pages = (
            (Sanction, entry.sanction_opens and entry.sanction_id),
            (Case, entry.case_opens and entry.case_id),
            (Match, entry.match_id),
        )
        for model, key in pages:
            if key:
                return format_html('<a href="{}">{}</a>', cells.page_url(model, key), entry)
        return str(entry)

    def player(self, entry: AuditEntry) -> str:
        return cells.player(entry.subject)

    def details(self, entry: AuditEntry) -> str:
        if ending := _UNTIL.fullmatch(entry.detail):
            return format_html(
                "{} {}", ending[1], cells.moment(datetime.fromisoformat(ending[2]).replace(tzinfo=UTC))
            )
        # The log holds only the id, because a name may have to be erased.
        changed = _CHANGED.fullmatch(entry.detail) if entry.verb == AuditEntry.Verb.OVERSEE else None
        if changed and (row := _NAMED[changed[2]].objects.filter(pk=changed[3]).first()):
            return format_html("{} {} {}", changed[1], changed[2], cells.link(row, row.name))
        return entry.detail or entry.match_id or ""

    def by(self, entry: AuditEntry) -> str:
        return entry.actor.display_name

    def when(self, entry: AuditEntry) -> str:
        return cells.moment(entry.at)
