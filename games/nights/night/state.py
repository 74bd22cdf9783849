"""The current state of a night, on which its pages, commands and timers all rely."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from config.db.compiled import compiled_models
from config.refusal import NotFound
from config.site.current import current_site
from games.matches import busy
from games.matches.models import ID_PATTERN
from games.nights.models import Attendee, Club, Fixture, Night, Round
from games.nights.results import scoring
from games.nights.results.fixtures import FixtureResult, outcomes_of, read_results
from games.nights.results.history import EarlierRounds, history_of

State = Attendee.State
NightStatus = Literal["open", "playing", "finished"]

# The state of a player who did not come to their last table, or timed out of it. It is stored as `IN`.
MISSED = "missed"

_KEY = re.compile(ID_PATTERN)


@dataclass
class NightState:
    night: Night
    rounds: list[Round]
    attendees: dict[int, Attendee]  # by user, in the order in which they came
    current_tables: list[FixtureResult]
    barred: set[int]  # the users who may not be seated, for example because of a ban
    managers: dict[int, int]  # for each attendee with no phone, who looks after them

    @property
    def current_round(self) -> Round | None:
        return self.rounds[self.night.round - 1] if self.night.round else None

    @property
    def upcoming(self) -> Round:
        """Return the next round. A friends' table that has chosen none gets an unsaved copy of its last."""
        if self.night.round < len(self.rounds):
            return self.rounds[self.night.round]
        last = self.rounds[-1]
        return Round(
            night=self.night,
            game=last.game,
            preset=last.preset,
            rules=last.rules,
            name=last.name,
            real=last.real,
        )

    @cached_property
    def history(self) -> EarlierRounds:
        """Return the results of the rounds before the current one."""
        return history_of(self.night.pk, [each.pk for each in self.rounds[: self.night.round][:-1]])

    @property
    def tables(self) -> list[FixtureResult]:
        """Return the tables of every round so far."""
        return [*self.history.tables, *self.current_tables]

    @cached_property
    def last_dealt(self) -> FixtureResult | None:
        """Return the latest game of a friends' table that got as far as its deal."""
        return next((table for table in reversed(self.tables) if table.started_at), None)

    @cached_property
    def last_loser(self) -> int | None:
        """Return the player, or the house bot, who was most lately alone in last place."""
        lost = [table for table in self.tables if table.outcome and table.outcome.loser is not None]
        latest = max(lost, key=attrgetter("round_id", "ended_at"), default=None)
        return latest.outcome.loser if latest and latest.outcome else None

    @property
    def seated(self) -> list[int]:
        """Return everyone who has had a seat. Some are listed twice."""
        return [*self.history.players, *self._current_table_of]

    @property
    def in_play(self) -> bool:
        # A scorecard stays open after its night has run out, for a phone that had no signal.
        return any(
            table.active and not (table.real and self.night.finished_at) for table in self.current_tables
        )

    @property
    def round_ended_at(self) -> datetime | None:
        endings = (table.ended_at for table in self.current_tables if table.ended_at)
        return None if self.in_play else max(endings, default=None)

    @property
    def status(self) -> NightStatus:
        """Return the status. A night is finished when its last table ends, just before its row says so."""
        played_out = not self.night.one_table and self.night.round == len(self.rounds) and not self.in_play
        if self.night.finished_at or played_out:
            return "finished"
        return "playing" if self.night.round else "open"

    @cached_property
    def states(self) -> dict[int, str]:
        return {user_id: self.state_of(attendee) for user_id, attendee in self.attendees.items()}

    @property
    def ready(self) -> list[int]:
        """Return the players who are in."""
        return [user_id for user_id, state in self.states.items() if state == State.IN]

    @cached_property
    def busy(self) -> set[int]:
        """Return the players who are in, but are playing a live match outside this night."""
        return busy.among(self.ready, besides=tables_of(self.night))

    @property
    def free(self) -> list[int]:
        """Return the players whom the next round would seat now."""
        return self.able_to_play(self.busy)

    def able_to_play(self, elsewhere: Collection[int]) -> list[int]:
        """Return those who are in and can be seated. A match needs a phone that is not busy `elsewhere`."""
        if self.upcoming.real:
            return self.ready
        return [
            each
            for each in self.ready
            if each not in elsewhere and self.managers.get(each) not in elsewhere and self.has_phone(each)
        ]

    def has_phone(self, user_id: int) -> bool:
        """Return whether the player has a phone of their own, or whoever looks after them is here."""
        manager = self.managers.get(user_id)
        gone = (None, State.LEFT, State.REMOVED)
        return manager is None or (self.states.get(manager) not in gone and manager not in self.barred)

    @property
    def organisers(self) -> list[int]:
        """Return the attendees who are organisers and are able to act as one. A host must be at the table."""
        able = [
            user_id for user_id, each in self.attendees.items() if each.role and user_id not in self.barred
        ]
        return [each for each in able if not self.night.one_table or self.states[each] in Attendee.STAYING]

    @cached_property
    def standings(self) -> list[scoring.Row]:
        return scoring.rank(outcomes_of(self.current_tables), self._ranked, self.history.totals)

    @property
    def earlier_standings(self) -> list[scoring.Row]:
        """Return the standings before the current round."""
        return scoring.rank([], self._ranked, self.history.totals)

    def table_of(self, user_id: int | None) -> FixtureResult | None:
        """Return the user's table in the current round, if they have one."""
        return self._current_table_of.get(user_id or 0)

    @cached_property
    def _current_table_of(self) -> dict[int, FixtureResult]:
        return {seat.player: table for table in self.current_tables for seat in table.seats}

    @cached_property
    def _ranked(self) -> list[int]:
        """Return the players in the standings: all who are in or have been seated, unless removed.

        An erased player has no attendee row, and is known only by their seats.
        """
        here = (
            user_id
            for user_id, each in self.attendees.items()
            if each.seated_in or each.state in Attendee.STAYING
        )
        everyone = dict.fromkeys([*here, *self.seated])
        return [each for each in everyone if self.states.get(each) != State.REMOVED]

    def state_of(self, attendee: Attendee) -> str:
        if attendee.state != State.IN:
            return attendee.state
        if attendee.user_id in self.barred:
            return State.LEFT
        return MISSED if attendee.expected and self._has_missed(attendee) else State.IN

    @cached_property
    def _undealt_rounds(self) -> set[int | None]:
        return {table.round_id for table in self.tables if not table.started_at and not table.active}

    def _has_missed(self, attendee: Attendee) -> bool:
        if self.night.one_table and self.rounds[attendee.seated_in - 1].pk in self._undealt_rounds:
            return False  # the game was called off, so nobody was left out of it
        if attendee.seated_in == self.night.round:
            table = self.table_of(attendee.user_id)
        else:
            table = self.history.table_in.get((self.rounds[attendee.seated_in - 1].pk, attendee.user_id))
        if table is None:  # their chair was taken away
            return True
        [seat] = (each for each in table.seats if each.player == attendee.user_id)
        return table.reason == "expired" or seat.forfeit == "timeouts"


def tables_of(night: Night) -> Q:
    """Match the seats at this night's tables."""
    return Q(match__in=Fixture.objects.filter(round__night=night).values("match"))


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


def find_night(night_id: str) -> Night:
    if is_key(night_id) and (nights := _nights_with_id(night_id)):
        return nights[0]
    raise NotFound("no_such_night", _("There is no night with that id."))


@compiled_models
def _nights_with_id(night_id: str) -> QuerySet[Night]:
    return Night.objects.filter(pk=night_id)


def lock_night(night_id: str) -> Night:
    """Hold the night, and its club, against every other writer until the transaction ends.

    To avoid deadlocks, locks are always taken in this order: clubs, nights, and then the nights' matches.
    Several of one kind are taken in the order of their ids.
    """
    if is_key(night_id):
        lock_with_clubs(Night.objects.filter(pk=night_id))
    return find_night(night_id)


def lock_with_clubs(nights: QuerySet[Night], more_clubs: QuerySet[Any] | None = None) -> None:
    """Lock the nights' clubs and the clubs with the ids in `more_clubs`, and then the nights.

    A night may get a club while this waits for it. Locking that club after the night could deadlock, so the
    locks are given back, by rolling back to a savepoint, and taken again.
    """
    if connection.vendor != "postgresql":
        return
    wanted = Q(pk__in=nights.values("club"))
    clubs = Club.objects.filter(wanted if more_clubs is None else wanted | Q(pk__in=more_clubs))
    while True:
        with transaction.atomic():
            held = _lock_and_read(clubs, "pk")
            if _lock_and_read(nights, "club") <= {None, *held}:
                return
            transaction.set_rollback(True)


def _lock_and_read(rows: QuerySet[Any], column: str) -> set[Any]:
    locked = rows.select_for_update(no_key=True, of=["self"]).order_by("pk")
    return set(locked.values_list(column, flat=True))


def state_of(night: Night, only: Q | None = None) -> NightState:
    """Read the night's state. Without the night's lock, a round seated meanwhile is left out.

    With `only`, the state holds just those attendees. That is quicker, but its standings are then wrong.
    """
    rounds = list(night.rounds.all())
    rows = night.attendees.filter(only or Q()).annotate(manager_id=F("user__managed_by")).order_by("pk")
    attendees: dict[int, Attendee] = {each.user_id: each for each in rows}
    managers = {each.user_id: each.manager_id for each in rows if each.manager_id}
    for attendee in attendees.values():
        attendee.expected &= attendee.seated_in <= night.round
    barred = _unrateable(attendees) if night.ranked else _unwelcome(attendees)
    tables = read_results(round=rounds[night.round - 1]) if night.round else []
    return NightState(night, rounds, attendees, tables, barred, managers)


def _unwelcome(user_ids: Collection[int]) -> set[int]:
    """Return who may not take a seat. Guests may have joined before the host turned guests off."""
    with_phones = User.objects.filter(is_guest=True, managed_by=None, pk__in=user_ids)
    guests = User.objects.none() if current_site().guests else with_phones
    return {*sanctions.bans(user_ids), *guests.values_list("pk", flat=True)}


def _unrateable(user_ids: Collection[int]) -> set[int]:
    """Return who may not play rated. Guests and bots may have entered before it became rated."""
    unfit = User.objects.filter(Q(is_guest=True) | Q(is_bot=True), pk__in=user_ids)
    return sanctions.barred_from_ranked(user_ids) | set(unfit.values_list("pk", flat=True))
