"""Reads a page of a player's finished matches, with the corrections made to their rating in that time."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.names.labels import stored_name
from config.db.search import caseless
from config.i18n.languages import current_language
from games.engine.contract import LEVELS
from games.matches.log.players import named_in, players_at
from games.matches.models import Seat
from games.ratings.models import Correction, Result

PER_PAGE = 20

_BOT = re.compile(rf"(?:(?P<level>{'|'.join(LEVELS)})\s*)?(?:bots?)?(?: \d)?")


@dataclass(frozen=True)
class Search:
    game: str = ""
    table: Literal["", "ranked", "casual"] = ""
    outcome: Literal["", "won", "lost"] = ""
    opponent: str = ""
    page: int = 1


@dataclass(frozen=True)
class HistoryRow:
    result: Result
    opponent_names: list[str]


@dataclass(frozen=True)
class HistoryPage:
    matches: list[HistoryRow]
    corrections: list[Correction]
    has_more: bool

    @property
    def in_order(self) -> list[HistoryRow | Correction]:
        """Return the matches and the corrections in one list, the latest first."""
        rows: list[HistoryRow | Correction] = [*self.matches, *self.corrections]
        rows.sort(key=lambda row: row.result.ended_at if isinstance(row, HistoryRow) else row.at)
        return rows[::-1]


def page_of(user: User, viewer: User | None, search: Search) -> HistoryPage:
    start = (search.page - 1) * PER_PAGE
    # One extra row on each side shows what span of time the page covers.
    rows = list(_results(user, viewer, search)[max(0, start - 1) : start + PER_PAGE + 1])
    newer = rows.pop(0) if start and rows else None
    results, has_more = rows[:PER_PAGE], len(rows) > PER_PAGE
    corrections = Correction.objects.filter(user=user).order_by("-at")
    if search.game:
        corrections = corrections.filter(game=search.game)
    if newer:
        corrections = corrections.filter(at__lt=newer.ended_at)
    if has_more:
        corrections = corrections.filter(at__gte=results[-1].ended_at)
    if search.table == "casual" or search.outcome or search.opponent or (start and not results):
        corrections = corrections.none()
    return HistoryPage(_with_opponents(results), list(corrections), has_more)


def _results(user: User, viewer: User | None, search: Search) -> QuerySet[Result]:
    results = Result.objects.filter(user=user).order_by("-ended_at", "-match_id")
    if viewer != user:  # anyone who learns a private table's id can open it
        shared = Exists(Result.objects.filter(match=OuterRef("match"), user=viewer))
        results = results.filter(Q(private=False) | Q(shared))
    if search.game:
        results = results.filter(game=search.game)
    if search.table:
        results = results.filter(ranked=search.table == "ranked")
    if search.outcome:
        results = results.filter(Q(place=1) if search.outcome == "won" else Q(place__gt=1))
    if search.opponent:
        seats = Seat.objects.filter(_seats_named(search.opponent), match=OuterRef("match")).exclude(user=user)
        results = results.filter(Exists(seats))
    return results


def _seats_named(name: str) -> Q:
    """Return a filter for the seats shown under this name, whether of an account, a guest or a house bot."""
    name = stored_name(name)
    seats = Q(user__in=User.objects.named(name)) | caseless("user__nickname", name, whole=True)
    if bot := _BOT.fullmatch(name.lower()):
        seats |= Q(bot=bot["level"]) if bot["level"] else ~Q(bot="")
    return seats


def _with_opponents(results: list[Result]) -> list[HistoryRow]:
    tables = defaultdict(list)
    seats = Seat.objects.filter(match__in=[result.match_id for result in results])
    for seat in seats.select_related("user").order_by("number"):
        tables[seat.match_id].append(seat)
    rows = []
    for result in results:
        players = named_in(current_language(), players_at(tables[result.match_id]))
        names = [player.name for seat, player in enumerate(players) if seat != result.seat]
        rows.append(HistoryRow(result, names))
    return rows
