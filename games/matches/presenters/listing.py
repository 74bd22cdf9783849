"""The tables on the home page."""

from datetime import datetime
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from msgspec import Meta, Struct
from msgspec.structs import replace

from accounts.models import Block
from config.db.compiled import compiled_values
from config.i18n.languages import current_language
from games.matches.clocks import deadlines, schedule
from games.matches.house_rules import has_house_rules
from games.matches.log import reader
from games.matches.log.players import PLAYER_COLUMNS, named_in, players_in_rows
from games.matches.log.snapshot import Player, Snapshot
from games.matches.models import SLOW_CLOCK, Match, Origin, Removal, Seat, Status
from games.matches.presenters import wire, wording
from games.rules import all_games

LISTED = 20

_OF_A_MATCH = ("game", "preset", "status", "clock", "ranked", "paused_until", "failures", "first_chair")
_COLUMNS = ("match", "rules", *PLAYER_COLUMNS, *(f"match__{name}" for name in _OF_A_MATCH))
Rows = tuple[Any, ...]  # one table's rows, one for each seat


class Listing(Struct, frozen=True):
    id: str
    game: str
    title: str
    preset: str
    status: wire.Status
    clock: int
    ranked: bool
    house_rules: bool
    players: tuple[Player, ...]
    my_turn: bool
    me: Annotated[int | None, Meta(description="The caller's index in `players`.")] = None
    deadline: Annotated[datetime | None, Meta(description="Of the caller's turn.")] = None
    paused: bool = False
    at_friends_table: bool = False


class Tables(Struct, frozen=True):
    open: list[Listing]
    live: list[Listing]
    mine: list[Listing]


def tables_for(user_id: int | None) -> dict[str, list[Listing]]:
    """Return the open and live public tables, and the user's unfinished matches, the most urgent first."""
    watchable = _by_table(_live_seats())
    if len(watchable) < LISTED:  # slow matches last for weeks, and only fill the room that live ones leave
        watchable += _by_table(_slow_seats())
    own = _by_table(_own_seats(user_id)) if user_id else []
    # A match whose rules raise must not take the home page with it.
    dealt = [
        first.match for first, *_ in own if first.match__status != Status.OPEN and not first.match__failures
    ]
    snapshots = reader.load_many(dealt)
    mine = (_listing_of_mine(seats, snapshots.get(seats[0].match), user_id) for seats in own)
    return {
        "open": [_listing(seats) for seats in _by_table(_open_seats(user_id or 0))],
        "live": [_listing(seats) for seats in watchable[:LISTED]],
        "mine": sorted(filter(None, mine), key=_urgency),
    }


def _urgency(mine: Listing) -> tuple[bool, datetime | bool]:
    """The user's turns come first, by their deadlines. Invitations come next."""
    if mine.deadline:
        return False, mine.deadline
    return True, mine.me is None or mine.players[mine.me].present


def _seats_at(matches: QuerySet[Match], limit: int | None = LISTED) -> QuerySet[Seat, Any]:
    """Return the seats of these matches, beginning with the newest match."""
    newest = matches.order_by("-created_at").values("pk")[:limit]
    seats = Seat.objects.filter(match__in=newest).annotate(rules=Cast("match__rules", TextField()))
    return seats.order_by("-match__created_at", "match", "number", "chair").values_list(*_COLUMNS, named=True)


@compiled_values
def _open_seats(user_id: int) -> QuerySet[Seat, Any]:
    """Leave out the tables that would refuse this user, because of a block or a removal by the host."""
    here = Seat.objects.filter(match=OuterRef("pk"))
    blocked = Q(user__in=Block.objects.filter(blocker=user_id).values("blocked"))
    blocking = Q(user__in=Block.objects.filter(blocked=user_id).values("blocker"))
    return _seats_at(
        Match.objects.filter(
            Exists(here.filter(user=None, present=False)),
            ~Exists(here.filter(blocked | blocking)),
            ~Exists(Removal.objects.filter(match=OuterRef("pk"), user=user_id)),
            status=Status.OPEN,
            private=False,
            seats_reserved=False,
        )
    )


@compiled_values
def _live_seats() -> QuerySet[Seat, Any]:
    return _seats_at(Match.objects.filter(status=Status.PLAYING, private=False, clock__lt=SLOW_CLOCK))


@compiled_values
def _slow_seats() -> QuerySet[Seat, Any]:
    return _seats_at(Match.objects.filter(status=Status.PLAYING, private=False, clock__gte=SLOW_CLOCK))


@compiled_values
def _own_seats(user_id: int) -> QuerySet[Seat, Any]:
    # Only the queue tells a player of a pairing, because it must know that they have seen it.
    seats = Seat.objects.unfinished().filter(Q(present=True) | ~Q(match__origin=Origin.QUEUE), user=user_id)
    return _seats_at(Match.objects.filter(pk__in=seats.values("match")), limit=None)


def _by_table(seats: list[Any]) -> list[Rows]:
    tables = (tuple(table) for _, table in groupby(seats, attrgetter("match")))
    return [table for table in tables if table[0].match__game in all_games()]


def _listing_of_mine(seats: Rows, snapshot: Snapshot | None, user_id: int | None) -> Listing | None:
    me = next(index for index, seat in enumerate(seats) if seat.user == user_id)
    listing = replace(_listing(seats), me=me)
    if snapshot is None:
        return listing
    seat, position = snapshot.seat_of(user_id), snapshot.position
    if position is None or seat is None or seat in position.match_state.forfeited:
        return None
    if not schedule.is_on_the_clock(snapshot, seat):
        return listing
    due = deadlines.deadline(snapshot.header, position, seat).at if snapshot.header.clock else None
    return replace(listing, my_turn=True, deadline=due)


def _listing(seats: Rows) -> Listing:
    return _listing_in(current_language(), wording.title_of(seats[0].match__game), seats)


@lru_cache(maxsize=512)
def _listing_in(language: str, title: str, seats: Rows) -> Listing:
    """This is cached, because every home page lists the same few tables."""
    first = seats[0]
    game = all_games()[first.match__game]
    return Listing(
        id=first.match,
        game=game.key,
        title=title,
        preset=first.match__preset,
        status=first.match__status,
        clock=first.match__clock,
        ranked=first.match__ranked,
        house_rules=has_house_rules(game, first.match__preset, msgspec.json.decode(first.rules)),
        players=named_in(language, players_in_rows(seats)),
        my_turn=False,
        paused=first.match__paused_until is not None,
        at_friends_table=first.match__first_chair is not None,
    )
