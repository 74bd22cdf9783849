"""The tables on the home page."""

from collections.abc import Iterable

import msgspec
from django.db.models import Prefetch, QuerySet
from msgspec import Struct

from games.matches import reader, wording
from games.matches.models import ACTIVE, Match, Seat, Status
from games.matches.players import players_at
from games.matches.snapshot import Player
from games.rules import all_games

LISTED = 20


class Listing(Struct, frozen=True):
    id: str
    game: str
    title: str
    preset: str
    status: str
    clock: int
    ranked: bool
    house_rules: bool
    players: tuple[Player, ...]
    my_turn: bool


def tables_for(user_id: int | None) -> dict[str, list[Listing]]:
    """Open and live public tables, and every unfinished match of this user's."""
    public = Match.objects.filter(private=False)
    vacancies = Seat.objects.filter(match__status=Status.OPEN, user=None, present=False).values("match_id")
    mine: list[Listing] = []
    if user_id is not None:
        matches = _with_seats(Match.objects.filter(status__in=ACTIVE, seats__user=user_id), limit=None)
        mine = [listing for match in matches if (listing := _listing_of_mine(match, user_id))]
    return {
        "open": [_listing(match) for match in _with_seats(public.filter(ranked=False, pk__in=vacancies))],
        "live": [_listing(match) for match in _with_seats(public.filter(status=Status.PLAYING))],
        "mine": mine,
    }


def _with_seats(matches: QuerySet[Match], limit: int | None = LISTED) -> Iterable[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("number", "chair"))
    return matches.filter(game__in=all_games()).order_by("-created_at").prefetch_related(seats)[:limit]


def _listing_of_mine(match: Match, user_id: int) -> Listing | None:
    # A match whose rules raise must not take the home page with it.
    if match.status == Status.OPEN or match.failures:
        return _listing(match)
    snapshot = reader.load(match.pk)
    seat, position = snapshot.seat_of(user_id), snapshot.position
    if position is None or seat in position.table.forfeited:
        return None
    return _listing(match, my_turn=seat in position.table.to_act)


def _listing(match: Match, my_turn: bool = False) -> Listing:
    game = all_games()[match.game]
    presets = {preset.key: msgspec.to_builtins(preset.rules) for preset in game.presets}
    return Listing(
        id=match.pk,
        game=game.key,
        title=wording.names(game).title,
        preset=match.preset,
        status=match.status,
        clock=match.clock,
        ranked=match.ranked,
        house_rules=match.rules != presets.get(match.preset),
        players=players_at(match.seats.all()),
        my_turn=my_turn,
    )
