"""Builds the lists of nights and clubs, and a club's data for one viewer."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, Literal

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects

from accounts.models import User
from accounts.names.labels import shown_name
from config.db.compiled import compiled_models
from config.refusal import Refusal
from games.matches.log.players import players_at
from games.matches.models import Match, Seat, Status
from games.matches.presenters.wording import title_of
from games.matches.setup.terms import Terms, read_rules
from games.nights import tournaments, wire
from games.nights.clubs import membership
from games.nights.clubs.league import League, records_of
from games.nights.models import Attendee, Club, Member, Night
from games.nights.models.nights import DEFAULT_TABLE_SIZE
from games.nights.night.presenter import loser_in_words, named_rules, standings_row
from games.nights.night.programme import MIN_TABLE_SIZE
from games.nights.results.fixtures import count_typed_in

LISTED = 20
CLUBS_LISTED = 100


def nights_for(user_id: int | None) -> wire.Nights:
    mine = _own_nights(user_id) if user_id else []
    return wire.Nights(_listings(_tournaments(user_id or 0)), _listings(mine))


def own_table(user_id: int) -> str | None:
    """Return the id of the latest friends' table that the user is still at."""
    return next((night.pk for night in _own_nights(user_id) if night.one_table), None)


def list_nights(nights: QuerySet[Night], user_id: int | None) -> list[wire.NightListing]:
    return _listings(list(_counted(nights, user_id or 0)))


@compiled_models
def _tournaments(user_id: int) -> QuerySet[Any]:
    return _counted(tournaments.unfinished(), user_id)


@compiled_models
def _own_nights(user_id: int) -> QuerySet[Any]:
    theirs = Attendee.objects.filter(
        Q(state__in=Attendee.STAYING) | Q(role__gt=0, night__one_table=False), user=user_id
    )
    mine = Night.objects.filter(pk__in=theirs.values("night"), finished_at=None, starts_at=None)
    return _counted(mine.order_by("-created_at"), user_id)


def _counted(nights: QuerySet[Night], user_id: int) -> QuerySet[Any]:
    counted = Q(attendees__state__in=Attendee.STAYING) | Q(attendees__seated_in__gt=0)
    return nights.annotate(
        players=Count("attendees", filter=counted & ~Q(attendees__state=Attendee.State.REMOVED)),
        joined=Exists(
            Attendee.objects.filter(night=OuterRef("pk"), user=user_id, state__in=Attendee.STAYING)
        ),
    )[:LISTED]


def _listings(nights: list[Any]) -> list[wire.NightListing]:
    prefetch_related_objects(nights, "rounds")
    return [
        wire.NightListing(
            night.pk,
            night.name,
            "finished" if night.finished_at else "playing" if night.round else "open",
            [each.game for each in night.rounds.all()],
            night.players,
            night.created_at,
            night.starts_at,
            night.weekly,
            night.ranked,
            bool(night.joined),
            night.one_table,
        )
        for night in nights
    ]


def clubs_for(user_id: int | None) -> wire.Clubs:
    listed = Club.objects.filter(listed=True, closed=False).annotate(
        size=Count("members", filter=Q(members__state=Member.State.IN))
    )
    mine, others = (
        membership.clubs_of(user_id or 0).order_by("name"),
        listed.order_by("-size", "pk")[:CLUBS_LISTED],
    )
    return wire.Clubs(
        *([wire.ClubLink(club.key, club.name, club in mine) for club in each] for each in (mine, others))
    )


def show_club(club: Club, league: League, user_id: int | None) -> wire.Club:
    people, me = league.people, _membership_of(user_id, club, league)
    by_state = {
        state: [people[each.user_id] for each in league.members if each.state == state]
        for state in Member.State
    }
    nights = (
        club.nights.filter(closed=False).exclude(round=0, finished_at__isnull=False).order_by("-created_at")
    )
    return wire.Club(
        id=club.key,
        name=club.name,
        standings=[standings_row(row, people) for row in league.standings],
        season=league.season.number,
        seasons=club.seasons.count(),
        typed_in=count_typed_in(league.tables),
        managed=[
            people[each] for each in managed_members(club).values_list("pk", flat=True) if each in people
        ],
        loser=league.loser and loser_in_words(league.loser, people),
        listed=club.listed,
        name_locked=club.name_locked,
        owner=people[club.owner_id],
        members=by_state[Member.State.IN],
        removed=by_state[Member.State.REMOVED] if me == "owner" else [],
        rules=named_rules(list(club.house_rules.all())),
        nights=list_nights(nights, user_id) if me in ("owner", "member") else [],
        me=me,
    )


def managed_members(club: Club) -> QuerySet[User]:
    members = User.objects.filter(memberships__club=club, memberships__state=Member.State.IN)
    return members.exclude(managed_by=None).order_by("nickname")


def tables_in(club: Club, statuses: Collection[str]) -> list[dict[str, object]]:
    """Return the club's tables of these statuses that belong to no night, the latest first."""
    # This excludes the other statuses. With `status__in`, SQLite would scan every finished match.
    others = set(Status.values) - set(statuses)
    matches = Match.objects.filter(fixture__season__club=club, fixture__round=None).exclude(status__in=others)
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("place", "chair"))
    return [
        {
            "id": match.pk,
            "title": title_of(match.game),
            "open": match.status == Status.OPEN,
            "ended_at": match.ended_at,
            "names": [shown_name(each.name) for each in players_at(match.seats.all()) if each.kind != "open"],
        }
        for match in matches.order_by("-created_at").prefetch_related(seats)[:LISTED]
    ]


def rules_in_words(saved: list[wire.NamedRules]) -> list[tuple[wire.NamedRules, Sequence[str]]]:
    """Return each set of house rules with its sentences. It has none if its game or an option has gone."""
    return [(each, _sentences(Terms(each.game, each.preset, each.rules))) for each in saved]


def _sentences(terms: Terms) -> Sequence[str]:
    for players in (DEFAULT_TABLE_SIZE, MIN_TABLE_SIZE):
        with suppress(Refusal):
            game, rules = read_rules(terms, players)
            return game.describe(rules, players)
    return []


def rivalries_of(league: League, player: int) -> list[wire.HeadToHead]:
    return [
        wire.HeadToHead(league.people[other].username, league.people[other].name, *record)
        for other, record in records_of(league, player).items()
    ]


def _membership_of(
    user_id: int | None, club: Club, league: League
) -> Literal["owner", "member", "removed"] | None:
    state = next((each.state for each in league.members if each.user_id == user_id), None)
    if state == Member.State.IN:
        return "owner" if user_id == club.owner_id else "member"
    return "removed" if state == Member.State.REMOVED else None
