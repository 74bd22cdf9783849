"""Caches the totals of a night's earlier rounds in each process, so that long nights stay cheap to read."""

import time
from collections.abc import Collection
from functools import cached_property

from django.db.models import Count, Sum

from accounts.models import User
from games.nights.models import Scorecard
from games.nights.results import honours, scoring
from games.nights.results.fixtures import outcomes_of, read_results
from games.ratings.models import Voiding

NIGHTS_KEPT = 50
# These are seconds. `rebuild` may correct a place, and a match's statistics come only when it is settled.
KEPT_FOR, KEPT_FOR_WHILE_UNSETTLED = 600, 2

_kept: dict[str, "EarlierRounds"] = {}  # by night, the oldest first


class EarlierRounds:
    """The tables of rounds that are over. Threads share it, so nothing may change it."""

    def __init__(self, round_ids: list[int]) -> None:
        self._round_ids = round_ids
        self._voidings = Voiding.objects.count() if round_ids else 0
        self._corrections = _corrections(round_ids) if round_ids else None
        self.tables = read_results(round__in=round_ids) if round_ids else []
        self.totals = scoring.Totals(outcomes_of(self.tables))
        self.table_in = {
            (table.round_id, each.player): table for table in self.tables for each in table.seats
        }
        self.players = list(dict.fromkeys(player for _round, player in self.table_in))
        seats = [each for table in self.tables for each in table.seats]
        self._holders = {each.user_id for each in seats}
        self._merged_guests = {each.user_id: each.account for each in seats if each.account}
        settled = all(table.settled for table in self.tables)
        self._expires_at = time.monotonic() + (KEPT_FOR if settled else KEPT_FOR_WHILE_UNSETTLED)

    @cached_property
    def personal_bests(self) -> list[honours.PersonalBest]:
        return honours.personal_bests(self.tables)

    def is_current_for(self, round_ids: Collection[int]) -> bool:
        """Return whether this is still valid. A voiding, a correction or a sign-in changes a result."""
        merges = User.objects.filter(pk__in=self._holders, merged_into__isnull=False).values_list(
            "pk", "merged_into"
        )
        return (
            round_ids == self._round_ids
            and time.monotonic() < self._expires_at
            and Voiding.objects.count() == self._voidings
            and not (any(each.real for each in self.tables) and _corrections(round_ids) != self._corrections)
            and dict(merges) == self._merged_guests
        )


def _corrections(round_ids: Collection[int]) -> object:
    """Return a value that changes with every entry in these rounds' scorecards, and with every voiding."""
    return Scorecard.objects.filter(round__in=round_ids).aggregate(Sum("seq"), Count("voided_at"))


def history_of(night_id: str, round_ids: list[int]) -> EarlierRounds:
    if not round_ids:
        return EarlierRounds([])
    history = _kept.get(night_id)
    if history is None or not history.is_current_for(round_ids):
        history = _kept[night_id] = EarlierRounds(round_ids)
        for oldest in list(_kept)[:-NIGHTS_KEPT]:
            _kept.pop(oldest, None)
    return history
