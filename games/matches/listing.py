"""The tables on the home page."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from django.db.models import Prefetch, Q, QuerySet
from msgspec import Meta, Struct

from accounts.models import Block
from config.languages import current_language
from games.matches import reader, schedule, wire, wording
from games.matches.models import ACTIVE, SLOW_CLOCK, Match, Origin, Removal, Seat, Status
from games.matches.players import named_in, players_at
from games.matches.snapshot import Player
from games.rules import all_games

LISTED = 20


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


class Tables(Struct, frozen=True):
    open: list[Listing]
    live: list[Listing]
    mine: list[Listing]


def tables_for(user_id: int | None) -> dict[str, list[Listing]]:
    """Open and live public tables, and every unfinished match of this user's, the most pressing first."""
    public = Match.objects.filter(private=False)
    vacancies = Seat.objects.filter(match__status=Status.OPEN, user=None, present=False).values("match_id")
    mine: list[Listing] = []
    joinable: QuerySet[Match] = public.filter(seats_reserved=False, pk__in=vacancies)
    if user_id is not None:
        joinable = _welcoming(joinable, user_id)
        # A pairing is learnt of from the queue alone, which then knows that it has been seen.
        seats = Seat.objects.filter(Q(present=True) | ~Q(match__origin=Origin.QUEUE), user=user_id)
        matches = _with_seats(
            Match.objects.filter(status__in=ACTIVE, pk__in=seats.values("match")), limit=None
        )
        mine = [listing for match in matches if (listing := _listing_of_mine(match, user_id))]
        mine.sort(key=_urgency)
    return {
        "open": [_listing(match) for match in _with_seats(joinable)],
        "live": [_listing(match) for match in _to_watch(public.filter(status=Status.PLAYING))],
        "mine": mine,
    }


def _to_watch(playing: QuerySet[Match]) -> list[Match]:
    """Slow matches last for weeks, and only fill the room that live ones leave."""
    live = list(_with_seats(playing.filter(clock__lt=SLOW_CLOCK)))
    return [*live, *_with_seats(playing.filter(clock__gte=SLOW_CLOCK), LISTED - len(live))]


def _urgency(mine: Listing) -> tuple[bool, datetime | bool]:
    """My turns by their deadlines, then invitations."""
    if mine.deadline:
        return False, mine.deadline
    return True, mine.me is None or mine.players[mine.me].present


def _welcoming(tables: QuerySet[Match], user_id: int) -> QuerySet[Match]:
    """Less those that would refuse this user, for a block either way or because the host removed them."""
    blocked = Q(user__in=Block.objects.filter(blocker=user_id).values("blocked"))
    blocking = Q(user__in=Block.objects.filter(blocked=user_id).values("blocker"))
    at_odds = Seat.objects.filter(blocked | blocking, match__status=Status.OPEN)
    removed = Removal.objects.filter(user=user_id)
    return tables.exclude(pk__in=at_odds.values("match")).exclude(pk__in=removed.values("match"))


def _with_seats(matches: QuerySet[Match], limit: int | None = LISTED) -> Iterable[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("number", "chair"))
    return matches.filter(game__in=all_games()).order_by("-created_at").prefetch_related(seats)[:limit]


def _listing_of_mine(match: Match, user_id: int) -> Listing | None:
    # A match whose rules raise must not take the home page with it.
    if match.status == Status.OPEN or match.failures:
        return _listing(match, user_id)
    snapshot = reader.load(match.pk)
    seat, position = snapshot.seat_of(user_id), snapshot.position
    if position is None or seat is None or seat in position.table.forfeited:
        return None
    return _listing(match, user_id, schedule.turn_deadline(snapshot, seat))


def _listing(match: Match, user_id: int | None = None, deadline: datetime | None = None) -> Listing:
    game = all_games()[match.game]
    seats = match.seats.all()
    return Listing(
        id=match.pk,
        game=game.key,
        title=wording.names(game).title,
        preset=match.preset,
        status=match.status,
        clock=match.clock,
        ranked=match.ranked,
        house_rules=wording.has_house_rules(game, match.preset, match.rules),
        players=named_in(current_language(), players_at(seats)),
        my_turn=deadline is not None,
        deadline=deadline,
        paused=match.paused_until is not None,
        me=next((index for index, seat in enumerate(seats) if user_id and seat.user_id == user_id), None),
    )
