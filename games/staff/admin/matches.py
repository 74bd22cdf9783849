"""The match history. Steps and seeds are not registered, and no filter or search reads them."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join

from accounts.permissions import signed_in
from games.matches import links
from games.matches.models import ACTIVE, Match, Seat, Status
from games.matches.presenters.wording import title_of
from games.moderation import evidence, match_actions
from games.moderation.models import AuditEntry
from games.moderation.views import next_page
from games.ratings import voiding
from games.ratings.models import Result
from games.rules import all_games
from games.staff.admin import cells, filters
from games.staff.admin.filters import ChoiceFilter, Narrowing
from games.staff.admin.match_summary import STATES, Summary, describe_match, endings
from games.staff.admin.sections import Section

MOST_NAMES = 4
EFFECTS_SHOWN = 50


def names_in(search: str) -> list[str]:
    return [name for part in search.split(",") if (name := part.strip())][:MOST_NAMES]


class GameFilter(ChoiceFilter):
    title, parameter_name = "Game", "game"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {key: (title_of(key), Q(game=key)) for key in all_games()}


class TableKindFilter(ChoiceFilter):
    title, parameter_name = "Table", "table"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {
            "ranked": ("Ranked", Q(ranked=True)),
            "public": ("Public", Q(ranked=False, private=False)),
            "private": ("Private", Q(private=True)),
        }


class StatusFilter(ChoiceFilter):
    title, parameter_name = "State", "status"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {
            **{status.value: (label, Q(status=status)) for status, label in STATES.items()},
            "stuck": ("Stuck", match_actions.stuck),
            "void": ("Void", Q(voiding__isnull=False)),
        }


class OutcomeFilter(ChoiceFilter):
    """Filters by the outcome for the first player in the search, or else for any person at the table."""

    title, parameter_name = "Player’s outcome", "outcome"
    request: HttpRequest

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        conditions = {"won": Q(place=1), "lost": Q(place__gt=1), "forfeited": Q(forfeit__gt="")}
        return {value: (value.capitalize(), self._with_seat(each)) for value, each in conditions.items()}

    def _with_seat(self, condition: Q) -> Narrowing:
        def narrow(matches: QuerySet[Match]) -> QuerySet[Match]:
            names = names_in(self.request.GET.get("q", ""))
            whose = Q(user__in=filters.users_named(names[0])) if names else Q(bot="")
            return matches.filter(Exists(Seat.objects.filter(condition, whose, match=OuterRef("pk"))))

        return narrow


class EndingFilter(ChoiceFilter):
    title, parameter_name = "How it ended", "ended"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {reason: (label, Q(reason=reason)) for reason, label in endings().items()}


def _placings(match: Match) -> str:
    named_seats = Summary(match).named_seats
    return ", ".join(f"{name} ({seat.place})" if seat.place else name for seat, name in named_seats)


class MatchAdmin(Section[Match]):
    menu_title = "Matches"
    list_display = ["match", "state", "players", "table", "how_it_ended", "opened"]
    list_filter = [
        GameFilter,
        TableKindFilter,
        StatusFilter,
        OutcomeFilter,
        EndingFilter,
        *filters.by_date("created_at"),
    ]
    search_help_text = "A player, several with commas between, or a match’s link"
    ordering = ["-created_at"]
    actions = ["void"]
    page_template = "admin/match.html"
    commands = {"abort": "matches.change_match"}
    csv_columns = {
        "id": attrgetter("pk"),
        **{name: attrgetter(name) for name in ("game", "preset", "ranked", "private", "status")},
        "void": lambda match: Summary(match).void,
        "ended_by": attrgetter("reason"),
        "steps": attrgetter("seq"),
        "created_at": attrgetter("created_at"),
        "ended_at": attrgetter("ended_at"),
        "players": _placings,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return evidence.with_players(Match.objects.all())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for name in names_in(search_term):
            if Match.objects.filter(pk=links.id_in(name)).exists():
                queryset = queryset.filter(pk=links.id_in(name))
            else:
                queryset = queryset.filter(
                    pk__in=Seat.objects.filter(user__in=filters.users_named(name)).values("match")
                )
        return queryset, False

    def match(self, match: Match) -> str:
        return cells.link(match, Summary(match).title)

    @admin.display(description="Players, by place")
    def players(self, match: Match) -> str:
        names = [
            format_html("<b>{}</b>", name) if seat.place == 1 else name
            for seat, name in Summary(match).named_seats
        ]
        return format_html_join(", ", "{}", zip(names))

    def table(self, match: Match) -> str:
        return Summary(match).kind

    def state(self, match: Match) -> str:
        return cells.badge(Summary(match).state, Summary(match).tone)

    def how_it_ended(self, match: Match) -> str:
        return Summary(match).ending

    def opened(self, match: Match) -> str:
        return cells.moment(match.created_at)

    def page_context(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        results = {result.user_id: result for result in Result.objects.filter(match=row)}
        summary = Summary(row)
        return {
            "match": row,
            "summary": summary,
            "named_seats": [
                (seat, name, seat.user_id and results.get(seat.user_id)) for seat, name in summary.named_seats
            ],
            "description": describe_match(row),
            "active": row.status in ACTIVE,
            "voidable": row.status == Status.FINISHED and not summary.void,
            "audit_entries": AuditEntry.objects.filter(match=row).select_related("actor"),
        }

    def abort(self, request: HttpRequest, match: Match) -> str:
        match_actions.abort(signed_in(request), match)
        return "The match is aborted. It counts for nobody."

    @admin.action(description="Void the ticked matches…", permissions=["change"])
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        actor, onward = signed_in(request), next_page(request, request.get_full_path())
        match_ids = match_actions.voidable(actor, matches)
        if "confirmed" in request.POST:
            repaired = len(match_actions.void(actor, match_ids))
            voided = f"{len(match_ids)} match{pluralize(len(match_ids), 'es')}"
            messages.success(
                request, f"Voided {voided}, and repaired {repaired:,} rating{pluralize(repaired)}."
            )
            return redirect(onward)
        effects = voiding.preview_void(match_ids)
        context = {
            "matches": matches.filter(pk__in=match_ids),
            "passed_over": matches.count() - len(match_ids),
            "effects": [
                (each, title_of(each.game), each.after - each.before) for each in effects[:EFFECTS_SHOWN]
            ],
            "further_effects": len(effects[EFFECTS_SHOWN:]),
            "next": onward,
        }
        return self.render(request, "admin/void.html", context)
