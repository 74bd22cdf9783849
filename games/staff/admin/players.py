"""The pages for accounts and guests."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from accounts.auth import recovery
from accounts.models import Sanction, User
from accounts.permissions import signed_in
from config.db.search import caseless
from config.refusal import Refusal
from games.lobby import no_shows
from games.matches.models import Match
from games.matches.presenters.wording import title_of
from games.moderation import authority, discipline, erasure, evidence, moderators
from games.moderation.forms import PenaltyForm
from games.moderation.models import Case, Report
from games.ratings.models import PlayerRating
from games.staff.admin import cells, filters
from games.staff.admin.filters import ChoiceFilter, Narrowing
from games.staff.admin.sections import SUPERUSERS_ONLY, Section, require_valid

LATEST = 6


def history_of(actor: User, player: User, besides: Case | None = None) -> dict[str, Any]:
    """Return the context of `player_history.html`, the panel about a player that several pages show."""
    cases = authority.cases_for(actor).exclude(pk=besides.pk if besides else 0)
    standings = PlayerRating.objects.filter(user=player, rated_matches__gt=0).order_by("game")
    latest = list(player.seats.order_by("-pk").values_list("match", flat=True)[:LATEST])
    return {
        "player": player,
        "played": player.seats.aggregate(matches=Count("pk"), forfeits=Count("pk", filter=Q(forfeit__gt=""))),
        "ratings": [(title_of(standing.game), standing) for standing in standings],
        "sanctions": authority.sanctions_for(actor).filter(user=player),
        "no_shows": player.no_shows.order_by("-at"),
        "queue_ban": no_shows.ban_on(player.pk),
        "earlier_cases": cases.filter(subject=player).order_by("-pk").prefetch_related("reports")[:LATEST],
        "reports_made": evidence.count_reports(
            Report.objects.filter(reporter=player, case__in=authority.cases_for(actor)).exclude(
                case__subject=actor
            )
        ),
        "matches": evidence.with_players(Match.objects.filter(pk__in=latest).order_by("-created_at")),
    }


def _queue_banned() -> QuerySet[Any]:
    return no_shows.bans().values("user")


class PlayerKindFilter(ChoiceFilter):
    title, parameter_name = "Kind", "kind"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        return {
            "member": ("Members", Q(is_guest=False, is_bot=False, deleted_at=None)),
            "guest": ("Guests", Q(is_guest=True, deleted_at=None)),
            "bot": ("Bots", Q(is_bot=True, deleted_at=None)),
            "staff": ("Staff", Q(is_staff=True)),
            "sanctioned": (
                "Under a sanction",
                Q(pk__in=Sanction.objects.in_force().values("user")) | Q(pk__in=_queue_banned()),
            ),
            "deleted": ("Deleted", Q(deleted_at__isnull=False)),
        }


class PlayerAdmin(Section[User]):
    menu_title = "Players"
    list_display = ["name", "kind", "sanctions_in_force", "joined"]
    list_filter = [PlayerKindFilter, *filters.by_date("date_joined")]
    people, matches = ["pk"], ["seats__match"]
    search_help_text = "A name, past or present, or a match’s link"
    page_template = "admin/player.html"
    page_form = PenaltyForm
    commands = {
        "sanction": "accounts.add_sanction",
        "lift_queue_ban": "accounts.change_sanction",
        **dict.fromkeys(
            ["appoint", "stand_down", "reset_link", "remove_second_factor", "erase"], SUPERUSERS_ONLY
        ),
    }
    csv_columns = {
        "username": attrgetter("username"),
        "name": attrgetter("display_name"),
        "kind": cells.kind_of,
        "joined_at": attrgetter("date_joined"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        in_force = Prefetch("sanctions", Sanction.objects.in_force(), to_attr="sanctions_in_force")
        return User.objects.prefetch_related(in_force).annotate(queue_banned=Q(pk__in=_queue_banned()))

    def matching(self, request: HttpRequest, text: str) -> Q:
        reported_as = authority.cases_for(signed_in(request)).filter(caseless("reports__subject_name", text))
        return super().matching(request, text) | Q(pk__in=reported_as.values("subject"))

    def name(self, user: User) -> str:
        return cells.player(user)

    def kind(self, user: User) -> str:
        return cells.kind_of(user)

    def sanctions_in_force(self, user: Any) -> str:
        bars = [*user.sanctions_in_force, *(["Ban from the queue"] if user.queue_banned else [])]
        return format_html_join(" ", "{}", ([cells.badge(each, "danger")] for each in bars))

    def joined(self, user: User) -> str:
        return cells.moment(user.date_joined)

    def page_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return {
            "objection": authority.objection(signed_in(request), row),
            "second_factor": recovery.has_second_factor(row),
            **history_of(signed_in(request), row),
        }

    def sanction(self, request: HttpRequest, user: User) -> str:
        penalty = require_valid(PenaltyForm(request.POST)).penalty
        if penalty is None:
            raise Refusal("invalid", "Choose a sanction.")
        return f"Sanction given: {str(discipline.impose(signed_in(request), user, penalty)).lower()}."

    def lift_queue_ban(self, request: HttpRequest, user: User) -> str:
        discipline.lift_queue_ban(signed_in(request), user)
        return "They may queue again."

    def appoint(self, request: HttpRequest, user: User) -> str:
        moderators.set_moderator(signed_in(request), user, True)
        return "They are now a moderator."

    def stand_down(self, request: HttpRequest, user: User) -> str:
        moderators.set_moderator(signed_in(request), user, False)
        return "They are no longer a moderator."

    def reset_link(self, request: HttpRequest, user: User) -> HttpResponse:
        # The link gets a page of its own, because a flash message would be stored in a cookie.
        link = moderators.issue_reset_link(signed_in(request), user, request)
        return self.render(request, "admin/reset_link.html", {"player": user, "link": link})

    def remove_second_factor(self, request: HttpRequest, user: User) -> str:
        moderators.remove_second_factor(signed_in(request), user)
        return "Their second factor is removed."

    def erase(self, request: HttpRequest, user: User) -> str:
        erasure.erase_for(signed_in(request), user)
        return "The account is deleted."
