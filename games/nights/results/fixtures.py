"""Reads the results of a night's or a season's tables from their matches and scorecards."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value

from games.matches.models import ACTIVE, Seat, Status
from games.nights.models import Fixture, Scorecard, ScorecardSeat
from games.nights.results.scoring import Placings


class SeatResult(NamedTuple):
    player: int  # who gets the points
    user_id: int  # who holds the seat: the player, or the guest that they were
    chair: int
    present: bool
    place: int | None
    forfeit: str
    account: int | None = None  # the account that this guest has since signed in to


@dataclass
class FixtureResult:
    match_id: str  # or the scorecard's
    round_id: int | None
    number: int | None
    game: str
    status: str
    reason: str
    started_at: datetime | None
    ended_at: datetime | None
    wake_at: datetime | None
    voided_at: datetime | None
    settled: bool
    real: bool = False
    seats: list[SeatResult] = field(default_factory=list)  # no house bots
    # House bots count only at a friends' table. These are their places, by `bot_player`.
    bots: dict[int, int] = field(default_factory=dict)

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @cached_property
    def outcome(self) -> Placings | None:
        """Return the table's placings, or None if it does not count."""
        if self.reason == "unopposed":
            return Placings(self.game, {seat.player: 1 for seat in self.seats})
        if self.reason == "level":
            return Placings(self.game, {seat.player: 1 for seat in self.seats if seat.present}, level=True)
        if self.status != Status.FINISHED or self.voided_at or len(self.seats) + len(self.bots) < 2:
            return None
        if self.real and not all(seat.place for seat in self.seats):  # its result was undone as it was read
            return None
        places = {seat.player: seat.place or 0 for seat in self.seats} | self.bots
        return Placings(self.game, places, {seat.player for seat in self.seats if seat.forfeit})


def bot_player(chair: int) -> int:
    """Return the id under which the house bot in that chair scores. It is negative, so it is no user's."""
    return -chair


_OF_THE_MATCH = ("game", "status", "reason", "started_at", "ended_at", "wake_at", "voiding__at", "settled")


def read_results(**where: object) -> list[FixtureResult]:
    """Return the results of the matches and scorecards with this `round` or `season`, by round and table."""
    played = results_of(Fixture.objects.filter(**where))
    typed_in = _typed_in(Scorecard.objects.filter(**where))
    return sorted([*played, *typed_in], key=lambda table: table.round_id or 0) if typed_in else played


def results_of(fixtures: QuerySet[Fixture]) -> list[FixtureResult]:
    columns = ("match", "round", "number", *(f"match__{name}" for name in _OF_THE_MATCH))
    tables = [FixtureResult(*row) for row in fixtures.order_by("round", "number").values_list(*columns)]
    counted = Q(user__isnull=False) | (Q(match__first_chair__isnull=False) & ~Q(bot=""))
    of_a_seat = ("match", "user", "chair", "present", "place", "forfeit", "user__merged_into")
    seats = Seat.objects.filter(counted, match__fixture__in=fixtures).order_by("chair")
    return _with_seats(tables, seats.values_list(*of_a_seat))


def _typed_in(cards: QuerySet[Scorecard]) -> list[FixtureResult]:
    columns = ("pk", "round", "number", "round__game", "status", "created_at", "ended_at", "voided_at")
    tables = [
        FixtureResult(
            pk, round_id, number, game, status, "", began, ended, None, voided, settled=True, real=True
        )
        for pk, round_id, number, game, status, began, ended, voided in cards.order_by(
            "round", "number"
        ).values_list(*columns)
    ]
    of_a_seat = ("scorecard", "user", "chair", Value(True), "place", Value(""), "user__merged_into")
    return _with_seats(tables, ScorecardSeat.objects.filter(scorecard__in=cards).values_list(*of_a_seat))


def _with_seats(read: list[FixtureResult], rows: Iterable[Any]) -> list[FixtureResult]:
    """Give the tables their seats. These are read last, so a match that was read as finished has places."""
    tables = {table.match_id: table for table in read}
    seats = [seat for seat in rows if seat[0] in tables] if tables else []

    # Nobody scores twice in a round, or at a table, by having been a guest there as well.
    scoring = defaultdict(set)
    for match_id, user_id, *_ in seats:
        scoring[tables[match_id].round_id or match_id].add(user_id)
    for match_id, user_id, chair, present, place, forfeit, account in seats:
        if user_id is None:
            tables[match_id].bots[bot_player(chair)] = place or 0
            continue
        taken = scoring[tables[match_id].round_id or match_id]
        player = user_id if account is None or account in taken else account
        taken.add(player)
        tables[match_id].seats.append(SeatResult(player, user_id, chair, present, place, forfeit, account))
    return read


def outcomes_of(tables: Iterable[FixtureResult]) -> list[Placings]:
    return [table.outcome for table in tables if table.outcome]


def count_typed_in(tables: Iterable[FixtureResult]) -> int:
    return len(outcomes_of(table for table in tables if table.real))
