"""Builds a night's data for each viewer. The part that all viewers share is computed once."""

import time
from collections import deque
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from config.i18n.languages import current_language
from games.matches.models import Status
from games.matches.presenters import wording
from games.nights import wire
from games.nights.friends import lineup, presenter as friends
from games.nights.models import Attendee, ClubRules, Member, Round
from games.nights.names import Participant, as_shown, people_by_id
from games.nights.night import commands, organisers, rounds, timers
from games.nights.night.state import find_night, state_of
from games.nights.results import honours, scoring
from games.nights.results.fixtures import FixtureResult, count_typed_in, outcomes_of
from games.nights.results.scoring import Row
from games.rules import all_games

People = dict[int, Participant]

# A rush is this many pages of one night within `SHARED_FOR_SECONDS`.
RUSH = 10
SHARED_FOR_SECONDS = 2

# These hold the night's id and the time for the latest pages, and for the latest read during a rush.
_pages: deque[tuple[str, float]] = deque(maxlen=RUSH)
_shared_read: list[tuple[str, float, "NightPresenter"]] = []


class NightPresenter:
    """Reads a night from the database once, and then presents it to any viewer without a query."""

    def __init__(self, night_id: str) -> None:
        self.state = state = state_of(find_night(night_id))
        club = state.night.club
        self._owner_id = club.owner_id if club else None
        self._people = people_by_id(
            [*state.attendees, *state.seated, *state.managers.values(), *([club.owner_id] if club else [])]
        )
        self._busy = (
            set() if state.in_play or state.status == "finished" or state.upcoming.real else state.busy
        )
        self._unattended = organisers.is_unattended(state)
        self._members = set(
            club.members.filter(state=Member.State.IN).values_list("user", flat=True) if club else ()
        )
        self._timer = timers.next_timer(state)
        candidates = (
            []
            if state.in_play
            else [*state.history.personal_bests, *honours.personal_bests(state.current_tables)]
        )
        self._moments = honours.best_moments(candidates, state.standings)
        self._shared: dict[str, tuple[wire.Night, People]] = {}

    def to(self, user_id: int | None) -> wire.Night:
        """Return the night as this user sees it, in the current language."""
        if (language := current_language()) not in self._shared:
            people = as_shown(self._people)
            self._shared[language] = self._for_anyone(people), people
        (night, people), state = self._shared[language], self.state
        if state.night.club and user_id in self._members:
            night = replace(night, club=wire.ClubLink(state.night.club.key, state.night.club.name, True))
        attendee = state.attendees.get(user_id or 0)
        if user_id is None or (attendee is None and user_id != self._owner_id):
            return night
        table = state.table_of(user_id) or self._table_of_their_players(user_id)
        organises = user_id == self._owner_id or bool(attendee and attendee.role)
        removed = (
            people[each] for each, standing in state.states.items() if standing == Attendee.State.REMOVED
        )
        standing = self._attendance(user_id) if attendee else "watching"
        if night.friends and attendee:
            night = replace(
                night, friends=replace(night.friends, waiting=friends.is_waiting(state, attendee))
            )
        return replace(
            night,
            my_match=table.match_id if table else None,
            me=wire.Attending(people[user_id].username, standing, organises),
            removed=list(removed) if organises else (),
        )

    def _table_of_their_players(self, user_id: int) -> FixtureResult | None:
        """Return where those whom the user looks after sit, if that is one table."""
        theirs = (
            self.state.table_of(each) for each, manager in self.state.managers.items() if manager == user_id
        )
        tables = {table.match_id: table for table in theirs if table}
        return next(iter(tables.values())) if len(tables) == 1 else None

    def is_playing_at(self, user_id: int | None, match_id: str | None) -> bool:
        """Return whether that match is the user's table in the current round, and is not over."""
        table = self.state.table_of(user_id)
        return table is not None and table.match_id == match_id and table.active

    @cached_property
    def is_seating(self) -> bool:
        return any(table.status == Status.OPEN for table in self.state.current_tables)

    def _for_anyone(self, people: People) -> wire.Night:
        state, night, club = self.state, self.state.night, self.state.night.club
        held = (table.wake_at for table in state.current_tables if table.status == Status.OPEN)
        return wire.Night(
            id=night.pk,
            name=night.name,
            status=state.status,
            round=night.round,
            tables=[table.match_id for table in state.current_tables],
            standings=self._standings(people),
            code=night.live_code if state.status != "finished" else None,
            last_loser=next(
                (people[row.player].username for row in state.standings if row.player == state.last_loser),
                None,
            ),
            one_table=night.one_table,
            friends=friends.describe(state) if night.one_table else None,
            rounds=named_rules(state.rounds),
            table_size=night.table_size,
            clock=night.clock,
            always_timed=night.always_timed,
            typed_in=count_typed_in(state.tables),
            seating=cast(Any, night.seating),
            automatic=night.automatic,
            round_minutes=night.round_minutes,
            starts_at=night.starts_at,
            ranked=night.ranked,
            closed=night.closed,
            name_locked=night.name_locked,
            club=wire.ClubLink(club.key if club.listed else None, club.name)
            if club and not club.closed
            else None,
            seats=[_table(table, people) for table in state.current_tables],
            in_play=state.in_play,
            seats_held_until=max(filter(None, held), default=None),
            ends_at=self._ends_at(),
            next_at=self._timer.at if self._timer and self._timer.then is rounds.seat_next_round else None,
            may_add_round=not night.is_tournament and commands.may_add_round(state),
            moments=[
                wire.BestMoment(
                    each.game, _(each.statistic.label), each.value, people[each.player].name, each.match_id
                )
                for each in self._moments
            ],
            loser=self._loser(people),
            unattended=self._unattended,
            organisers=[
                wire.Organiser(people[key].username, people[key].name, each.role == Attendee.Role.FOUNDER)
                for key, each in state.attendees.items()
                if each.role
            ],
        )

    def _standings(self, people: People) -> list[wire.NightRow]:
        state = self.state
        before = {row.player: row.place for row in state.earlier_standings if row.played}
        return [
            wire.NightRow(
                **asdict(standings_row(row, people)),
                state=self._attendance(row.player),
                busy=row.player in self._busy,
                moved=before.get(row.player, row.place) - row.place,
                chair=lineup.chair_of(state, row.player),
                managed_by=people[manager].username if (manager := state.managers.get(row.player)) else None,
                stranded=not state.has_phone(row.player),
            )
            for row in state.standings
        ]

    def _attendance(self, user_id: int) -> wire.Attendance:
        return cast(wire.Attendance, str(self.state.states.get(user_id, Attendee.State.LEFT)))

    def _ends_at(self) -> datetime | None:
        if self._timer is None or not self.state.in_play or self._timer.then is rounds.run_out:
            return None
        warned = self._timer.then is rounds.end_tables
        return self._timer.at if warned else self._timer.at + rounds.LAST_ORDERS

    def _loser(self, people: People) -> wire.Loser | None:
        state = self.state
        if state.status != "finished":
            return None
        if state.night.one_table:
            return self._evenings_loser(people)
        if loser := honours.titled_loser(state.tables, state.standings):
            return loser_in_words(loser, people)
        played = [row for row in state.standings if row.played]
        if len(played) < 2 or played[-1].place == played[-2].place:
            return None
        return wire.Loser(people[played[-1].player].username, people[played[-1].player].name, None)

    def _evenings_loser(self, people: People) -> wire.Loser | None:
        """Return whoever lost most games of any kind. They get a title if they lost a game that has one."""
        tables = self.state.tables
        player = scoring.biggest_loser(outcomes_of(tables), self.state.standings)
        if player is None:
            return None
        titled = honours.titled_loser(tables, [row for row in self.state.standings if row.player == player])
        return (
            loser_in_words(titled, people)
            if titled
            else wire.Loser(people[player].username, people[player].name, None)
        )


def is_rush(night_id: str) -> bool:
    """Return whether many phones are opening the night's page at once."""
    since = time.monotonic() - SHARED_FOR_SECONDS
    return sum(key == night_id and at > since for key, at in tuple(_pages)) == RUSH


def first_paint(night_id: str) -> NightPresenter:
    """Return a presenter for a page's first paint.

    During a rush it may be `SHARED_FOR_SECONDS` old, so that many phones share one read. The page's socket
    then brings it up to date.
    """
    now = time.monotonic()
    _pages.append((night_id, now))
    if not is_rush(night_id):
        return NightPresenter(night_id)
    for key, read_at, presenter in tuple(_shared_read):
        if key == night_id and now - read_at < SHARED_FOR_SECONDS:
            return presenter
    presenter = NightPresenter(night_id)
    if not presenter.state.night.one_table:
        _shared_read[:] = [(night_id, now, presenter)]
    return presenter


def standings_row(row: Row, people: People) -> wire.StandingsRow:
    person = people[row.player]
    return wire.StandingsRow(
        person.username, person.name, float(row.points), row.played, row.place, row.wins, row.losses
    )


def loser_in_words(loser: honours.TitledLoser, people: People) -> wire.Loser:
    person = people[loser.player]
    return wire.Loser(person.username, person.name, wording.names(all_games()[loser.game]).loser)


def named_rules(rows: Sequence[Round | ClubRules]) -> list[wire.NamedRules]:
    return [
        wire.NamedRules(
            each.pk, each.game, each.name, each.preset, each.rules, isinstance(each, Round) and each.real
        )
        for each in rows
    ]


def _table(table: FixtureResult, people: People) -> wire.NightTable:
    places, points = (table.outcome.places, table.outcome.points) if table.outcome else ({}, {})
    seats = [
        wire.NightSeat(
            people[each.player].name,
            each.chair,
            each.present,
            places.get(each.player),
            float(points[each.player]) if each.player in points else None,
        )
        for each in sorted(table.seats, key=lambda each: places.get(each.player, 0))
    ]
    return wire.NightTable(table.match_id, table.real, table.number or 0, cast(Any, table.status), seats)
