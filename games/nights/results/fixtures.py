"""Reads the results of a night's or a season's tables from the match rows. All of it is public."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.matches.models import ACTIVE, Seat, Status
from games.nights.models import Fixture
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
    match_id: str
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
        places = {seat.player: seat.place or 0 for seat in self.seats} | self.bots
        return Placings(self.game, places, {seat.player for seat in self.seats if seat.forfeit})


def bot_player(chair: int) -> int:
    """Return the id under which the house bot in that chair scores. It is negative, so it is no user's."""
    return -chair


_OF_THE_MATCH = ("game", "status", "reason", "started_at", "ended_at", "wake_at", "voiding__at", "settled")


def read_results(fixtures: QuerySet[Fixture]) -> list[FixtureResult]:
    """Return the results in order of round and table number.

    The seats are read last, so a match that was read as finished has its places.
    """
    columns = ("match", "round", "number", *(f"match__{name}" for name in _OF_THE_MATCH))
    rows = fixtures.order_by("round", "number").values_list(*columns)
    tables = {row[0]: FixtureResult(*row) for row in rows}
    counted = Q(user__isnull=False) | (Q(match__first_chair__isnull=False) & ~Q(bot=""))
    of_a_seat = ("match", "user", "chair", "present", "place", "forfeit", "user__merged_into")
    every_seat = Seat.objects.filter(counted, match__fixture__in=fixtures).order_by("chair")
    seats = [seat for seat in every_seat.values_list(*of_a_seat) if seat[0] in tables]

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
    return list(tables.values())


def outcomes_of(tables: Iterable[FixtureResult]) -> list[Placings]:
    return [table.outcome for table in tables if table.outcome]
