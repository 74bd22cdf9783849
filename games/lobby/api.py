from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.permissions import signed_in
from config import clock
from config.http.rate_limits import RateLimit
from config.rest.parsing import read
from games.lobby import no_shows, tickets
from games.lobby.models import Ticket
from games.matches.api.requests import CHOOSE_FROM
from games.matches.clocks import deadlines
from games.matches.log import reader
from games.matches.presenters.wording import title_of
from games.matches.setup.ranked_terms import MAX_PLAYERS, ranked_terms
from games.rules import all_games

POLLS = RateLimit("looks at the queue", 600, 10, N_("Too many looks at the queue."))


class GameKey(serializers.ChoiceField):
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


class QueueBan(serializers.Serializer[Any]):
    reason = serializers.CharField()
    until = serializers.DateTimeField(source="banned_until")


class QueueState(serializers.Serializer[Any]):
    match = serializers.CharField(allow_null=True, help_text="Once paired, the match to join.")
    status = serializers.ChoiceField(["idle", "waiting", "paired", "playing"])
    games = serializers.ListField(child=serializers.CharField(), help_text="The ticket's, or the match's.")
    title = serializers.CharField(allow_null=True, help_text="Once paired, the name of the match's game.")
    max_players = serializers.IntegerField(allow_null=True)
    waited = serializers.IntegerField(allow_null=True, help_text="Seconds.")
    put_back = serializers.BooleanField(help_text="At the front, as a pairing fell through.")
    join_within = serializers.IntegerField(allow_null=True, help_text="Seconds left; null once joined.")
    waiting = serializers.DictField(child=serializers.IntegerField(), help_text="By game, with the caller.")
    ban = QueueBan(allow_null=True)


class RankedGame(serializers.Serializer[Any]):
    game = serializers.CharField()
    preset = serializers.CharField()
    clock = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="People, not bot accounts.")


class RankedGames(serializers.Serializer[Any]):
    results = RankedGame(many=True)


@extend_schema(methods=["POST"], request=NewTicket, responses=QueueState)
@extend_schema(methods=["GET", "DELETE"], request=None, responses={200: QueueState})
@api_view(["GET", "POST", "DELETE"])
def queue(request: Request) -> Response:
    """POST joins the ranked queue, DELETE leaves it, and GET says where the ticket stands.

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
    return Response(QueueState(_state(user, tickets.poll(user))).data, headers={"Cache-Control": "no-store"})


@extend_schema(responses=RankedGames)
@api_view()
@permission_classes([AllowAny])
def ranked_games(request: Request) -> Response:
    """Each game's ranked preset and clock, and how many are waiting for it."""
    sizes = tickets.queue_sizes(bots=False)
    games = [
        {"game": game, "preset": terms.preset, "clock": terms.clock, "waiting": sizes[game]}
        for game, terms in ranked_terms().items()
    ]
    return Response(RankedGames({"results": games}).data)


def _state(user: User, ticket: Ticket | None) -> dict[str, Any]:
    state = {
        "status": "idle",
        "games": [],
        "put_back": False,
        "waiting": tickets.queue_sizes(bots=user.is_bot),
        "ban": no_shows.ban_on(user.pk),
    }
    if ticket is None:
        return state
    now = clock.now()
    state |= {"max_players": ticket.max_players, "put_back": ticket.put_back}
    if ticket.match is None:
        return state | {
            "status": "waiting",
            "games": ticket.games,
            "waited": (now - ticket.queued_at).total_seconds(),
        }
    state |= {"match": ticket.match.pk, "games": [ticket.match.game], "title": title_of(ticket.match.game)}
    if ticket.match.started_at:
        return state | {"status": "playing"}
    header = reader.load(ticket.match.pk).header
    joined = header.players[header.user_ids.index(user.pk)].present
    left = max(0, (deadlines.deadline(header).at - now).total_seconds())
    return state | {"status": "paired", "join_within": None if joined else left}
