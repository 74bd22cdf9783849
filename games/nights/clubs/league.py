"""Computes a club's league table for a season from its matches."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import itemgetter

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from config.refusal import NotFound
from games.matches.models import Seat, Status
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, Fixture, Member, Scorecard, Season
from games.nights.names import Participant, as_shown, people_by_id
from games.nights.results import honours, scoring
from games.nights.results.fixtures import FixtureResult, outcomes_of, read_results, results_of
from games.rules import all_games

# The reigning loser is looked for among this many of the latest matches of their game.
LOOKED_BACK = 200


@dataclass
class League:
    season: Season
    members: list[Member]  # including former members, in the order in which they joined
    tables: list[FixtureResult]
    standings: list[scoring.Row]
    loser: honours.TitledLoser | None
    people: dict[int, Participant]


def league_of(club: Club, number: int | None = None) -> League:
    """Return the league of that season, by default the current one.

    It lists everyone who played. The current season also lists members who have not played yet.
    """
    seasons = list(club.seasons.all())
    if not seasons:  # it has just been deleted
        raise membership.no_such_club()
    if number is not None and not 1 <= number <= len(seasons):
        raise NotFound("no_such_season", _("This club has no such season."))
    season = seasons[number - 1 if number else -1]
    members = list(club.members.order_by("joined_at", "pk"))
    removed = {each.user_id for each in members if each.state == Member.State.REMOVED}
    current = [each.user_id for each in members if each.state == Member.State.IN and season == seasons[-1]]
    tables = read_results(season=season)
    standings = _rank(tables, current, removed)
    loser = _reigning_loser(club, removed)
    named = [*(each.user_id for each in members), *(row.player for row in standings), club.owner_id]
    people = as_shown(people_by_id([*named, loser.player] if loser else named))
    return League(season, members, tables, standings, loser, people)


def records_of(league: League, player: int) -> dict[int, scoring.HeadToHeadRecord]:
    listed = {row.player for row in league.standings}
    met = scoring.head_to_head(outcomes_of(league.tables), player)
    return {other: record for other, record in met.items() if other in listed}


def _rank(tables: list[FixtureResult], members: list[int], removed: Collection[int]) -> list[scoring.Row]:
    outcomes = outcomes_of(tables)
    people = (player for outcome in outcomes for player in outcome.places if player > 0)  # and no house bot
    return scoring.rank(
        outcomes, [each for each in dict.fromkeys([*members, *people]) if each not in removed]
    )


def _reigning_loser(club: Club, removed: Collection[int]) -> honours.TitledLoser | None:
    """Return the loser of the latest night or single table that had one, in any season."""
    titled = [key for key, game in all_games().items() if game.names.loser]
    beaten = Seat.objects.filter(match=OuterRef("match"), place__gt=1)
    lost = Fixture.objects.filter(Exists(beaten), season__club=club, match__game__in=titled)
    typed_in = Scorecard.objects.filter(season__club=club, round__game__in=titled, status=Status.FINISHED)
    ended = [
        *lost.order_by("-match__ended_at").values_list("match__ended_at", "round__night", "match")[
            :LOOKED_BACK
        ],
        *typed_in.order_by("-ended_at").values_list("ended_at", "round__night", "pk")[:LOOKED_BACK],
    ]
    latest = [row[1:] for row in sorted(ended, key=itemgetter(0), reverse=True)]
    ordinary = results_of(Fixture.objects.filter(match__in=[each for night, each in latest if not night]))
    by_match = {table.match_id: table for table in ordinary}
    for night_id, match_id in dict.fromkeys((night, "" if night else each) for night, each in latest):
        tables = read_results(round__night=night_id) if night_id else [by_match[match_id]]
        barred = {*removed, *_removed_from(night_id)} if night_id else removed
        if loser := honours.titled_loser(tables, _rank(tables, [], barred)):
            return loser
    return None


def _removed_from(night_id: str) -> list[int]:
    removed = Attendee.objects.filter(night=night_id, state=Attendee.State.REMOVED)
    return list(removed.values_list("user", flat=True))
