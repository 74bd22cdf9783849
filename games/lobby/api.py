"""The API's routes for the ranked queue."""

from typing import Annotated, Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import replace
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.permissions import signed_in
from config import clock
from config.http.rate_limits import RateLimit
from config.rest.openapi import AwareDatetime, one_of
from config.rest.parsing import read
from games.lobby import no_shows, tickets
from games.lobby.models import Ticket
from games.matches import busy
from games.matches.api.requests import CHOOSE_FROM
from games.matches.clocks import deadlines
from games.matches.log import reader
from games.matches.presenters.wording import title_of
from games.matches.setup.ranked_terms import MAX_PLAYERS, ranked_terms
from games.rules import all_games

POLLS = RateLimit("looks at the queue", 600, 10, N_("Too many looks at the queue."))


class GameKey(serializers.ChoiceField):
    """The key of a game, in any letter case."""

    def __init__(self) -> None:
        games = list(all_games())
        super().__init__(
            games, error_messages={"invalid_choice": format_lazy(CHOOSE_FROM, choices=", ".join(games))}
        )

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(str(data).strip().lower())


class NewTicket(serializers.Serializer[Any]):
    games = serializers.ListField(child=GameKey(), min_length=1, max_length=20)
    max_players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=MAX_PLAYERS)


class QueueBan(Struct, frozen=True):
    reason: str
    until: AwareDatetime


class QueueState(Struct, frozen=True, kw_only=True):
    match: Annotated[str | None, Meta(description="Once paired, the match to join.")] = None
    status: Annotated[str, one_of(["idle", "waiting", "paired", "playing"])] = "idle"
    games: Annotated[list[str], Meta(description="The ticket's, or the match's.")] = []
    title: Annotated[str | None, Meta(description="Once paired, the name of the match's game.")] = None
    max_players: int | None = None
    waited: Annotated[int | None, Meta(description="Seconds.")] = None
    put_back: Annotated[bool, Meta(description="At the front, as a pairing fell through.")] = False
    held: Annotated[bool, Meta(description="Not to be paired until the caller's live match is over.")] = False
    join_within: Annotated[int | None, Meta(description="Seconds left; null once joined.")] = None
    waiting: Annotated[dict[str, int], Meta(description="By game, with the caller.")]
    ban: QueueBan | None


class RankedGame(Struct, frozen=True):
    game: str
    preset: str
    clock: int
    waiting: Annotated[int, Meta(description="People, not bot accounts.")]


class RankedGames(Struct, frozen=True):
    results: list[RankedGame]


@extend_schema(methods=["POST"], request=NewTicket, responses=QueueState)
@extend_schema(methods=["GET", "DELETE"], request=None, responses={200: QueueState})
@api_view(["GET", "POST", "DELETE"])
def queue(request: Request) -> Response:
    """POST joins the ranked queue, DELETE leaves it, and GET returns the state of your ticket.

    An open socket at /ws/me/ keeps the ticket alive and says when to ask. Otherwise poll every second.
    Join the match within 20 seconds. Not joining, or leaving once paired, earns a ban from the queue.
    """
    user = signed_in(request)
    tickets.require_account(user)
    POLLS.spend(user.pk)
    if request.method == "POST":
        asked = read(NewTicket, request)
        tickets.enter(user, list(dict.fromkeys(asked["games"])), asked["max_players"])
    elif request.method == "DELETE":
        tickets.leave(user)
    return Response(_state(user, tickets.poll(user)))


@extend_schema(responses=RankedGames)
@api_view()
@permission_classes([AllowAny])
def ranked_games(request: Request) -> Response:
    """List each game's ranked preset and clock, and how many people are waiting to play it."""
    sizes = tickets.queue_sizes(bots=False)
    games = [
        RankedGame(game, terms.preset, terms.clock, sizes[game]) for game, terms in ranked_terms().items()
    ]
    return Response(RankedGames(games))


def _state(user: User, ticket: Ticket | None) -> QueueState:
    ban = no_shows.ban_on(user.pk)
    state = QueueState(
        waiting=tickets.queue_sizes(bots=user.is_bot),
        ban=QueueBan(ban.reason, ban.banned_until) if ban and ban.banned_until else None,
    )
    if ticket is None:
        return state
    now, match = clock.now(), ticket.match
    state = replace(state, max_players=ticket.max_players, put_back=ticket.put_back)
    if match is None:
        waited = int((now - ticket.queued_at).total_seconds())
        return replace(
            state, status="waiting", games=ticket.games, waited=waited, held=bool(busy.among([user.pk]))
        )
    state = replace(state, match=match.pk, games=[match.game], title=title_of(match.game))
    if match.started_at:
        return replace(state, status="playing")
    header = reader.load(match.pk).header
    joined = header.players[header.user_ids.index(user.pk)].present
    left = max(0, int((deadlines.deadline(header).at - now).total_seconds()))
    return replace(state, status="paired", join_within=None if joined else left)
