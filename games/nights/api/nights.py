"""The API views for nights. Nearly all of them respond with the night."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import sanctions
from accounts.api import PlayersNameSerializer
from accounts.auth.authentication import is_from_browser
from accounts.models import User
from accounts.names.validation import find_user
from accounts.permissions import MaySit, MaySitOrReadOnly, signed_in
from config.http.addresses import shared_origin
from config.http.prefer import prefers
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read
from games.nights import listing, wire
from games.nights.api import requests
from games.nights.api.requests import caller
from games.nights.clubs import membership
from games.nights.friends import commands as friends
from games.nights.models import Round
from games.nights.names import Participant
from games.nights.night import attendance, codes, commands, managed, organisers, programme
from games.nights.night.presenter import NightPresenter
from games.nights.night.state import find_night

NIGHT_READS = RateLimit("looks at nights", 12_000, 60, N_("Too many looks at nights."))


def _round(author: User, asked: dict[str, Any]) -> Round:
    """Return the requested round. Its name is dropped if the author is muted, since forms fill that in."""
    unnamed = asked["name"] and not sanctions.may_write(author)
    return programme.new_round(**asked | {"name": ""} if unnamed else asked)


def _is_one_table(night_id: str) -> bool:
    return find_night(night_id).one_table


def _player(request: Request, night_id: str) -> User:
    return managed.acting_for(night_id, caller(request), read(requests.ForPlayerRequest, request)["player"])


def _night(request: Request, night_id: str, status: int = 200) -> Response:
    return Response(NightPresenter(night_id).to(request.user.pk), status)


@extend_schema(methods=["GET"], operation_id="nights_list", responses=wire.Nights)
@extend_schema(methods=["POST"], request=requests.NewNightRequest, responses={201: wire.Night})
@api_view(["GET", "POST"])
@permission_classes([MaySitOrReadOnly])
def nights(request: Request) -> Response:
    """GET lists tournaments and your nights. POST opens a night, which you must join to play in.

    With `one_table`, it opens a friends' table, which you have then joined.
    """
    if request.method in SAFE_METHODS:
        return Response(listing.nights_for(request.user.pk))
    user, asked = caller(request), read(requests.NewNightRequest, request)
    requests.OPENINGS.spend(client_address(request))
    rounds, club = [_round(user, each) for each in asked.pop("rounds")], asked.pop("club")
    requests.require_fitting(asked, one_table=asked["one_table"])
    names, start = asked.pop("players"), asked.pop("start")
    with transaction.atomic():
        opened = (friends.open_table if asked["one_table"] else commands.open_night)(
            user,
            rounds=rounds,
            club=club and membership.find_club(club, user.pk),
            once=is_from_browser(request) and not names,
            **asked,
        )
        for name in names:
            managed.add(opened.pk, user, name)
        if start:
            (friends.ask_for_game if opened.one_table else commands.seat_round)(opened.pk, user, 1)
    return _night(request, opened.pk, 201)


@extend_schema(methods=["GET"], responses=wire.Night)
@extend_schema(methods=["PATCH"], request=requests.NightTermsRequest, responses=wire.Night)
@api_view(["GET", "PATCH"])
@permission_classes([MaySitOrReadOnly])
def night(request: Request, night_id: str) -> Response:
    """Read the night, which the socket at /ws/nights/ID/ also sends. An organiser can change its terms.

    At a friends' table, any player can change the clock and the bots.
    """
    if request.method in SAFE_METHODS:
        NIGHT_READS.spend(client_address(request))
    else:
        user, asked = caller(request), read(requests.NightTermsRequest, request)
        one_table = _is_one_table(night_id)
        requests.require_fitting(asked, one_table=one_table)
        (friends if one_table else commands).change_terms(night_id, user, **asked)
    return _night(request, night_id)


@extend_schema(request=requests.ForPlayerRequest, responses={200: wire.Night, 204: None})
@api_view(["POST"])
@permission_classes([MaySit])
def join(request: Request, night_id: str) -> Response:
    """Join the night, from its next round on.

    Each round holds a seat for you for at least 45 seconds, or 30 at a friends' table. Take it with the
    match's `join/`. With `Prefer: return=minimal`, the answer is 204 and has no body.
    """
    attendance.join(night_id, _player(request, night_id))
    return Response(status=204) if prefers(request, "return=minimal") else _night(request, night_id)


@extend_schema(request=requests.ForPlayerRequest, responses=wire.Night)
@api_view(["POST"])
def rest(request: Request, night_id: str) -> Response:
    """Sit out until you join again. A match that you are playing goes on."""
    attendance.rest(night_id, _player(request, night_id))
    return _night(request, night_id)


@extend_schema(request=requests.ForPlayerRequest, responses=wire.Night)
@api_view(["POST"])
def leave(request: Request, night_id: str) -> Response:
    """Leave the night. Your points stay, and you forfeit a match that you are playing."""
    attendance.leave(night_id, _player(request, night_id))
    return _night(request, night_id)


@extend_schema(request=requests.NextRequest, responses=wire.Night)
@api_view(["POST"])
def seat_next(request: Request, night_id: str) -> Response:
    """Seat the given round. Only an organiser can, or any player at a friends' table.

    Asking twice is harmless. The answer is 409 while the round before is still being played.
    """
    user, asked = caller(request), read(requests.NextRequest, request)
    number = asked.pop("round")
    if _is_one_table(night_id):
        friends.ask_for_game(night_id, user, number, **asked)
    else:
        commands.seat_round(night_id, user, number)
    return _night(request, night_id)


@extend_schema(request=requests.TimeRequest, responses=wire.Night)
@api_view(["POST"])
def call_time(request: Request, night_id: str) -> Response:
    """End the round's tables on their standings, in a minute or `now`. Only an organiser can."""
    asked = read(requests.TimeRequest, request)
    commands.call_time(night_id, caller(request), asked["round"], now=asked["now"])
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
def finish(request: Request, night_id: str) -> Response:
    """End the night now, and drop the rounds that are left.

    Only an organiser can. At a friends' table, any player can between games.
    """
    (friends if _is_one_table(night_id) else commands).finish(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(request=requests.RoundRequest, responses=wire.Night)
@api_view(["POST"])
def add_round(request: Request, night_id: str) -> Response:
    """Add a round at the end, even if the night finished in the last 12 hours. Only an organiser can.

    At a friends' table, any player can, and this chooses the next game.
    """
    added = _round(signed_in(request), read(requests.RoundRequest, request))
    (friends.choose_game if _is_one_table(night_id) else commands.add_round)(night_id, caller(request), added)
    return _night(request, night_id)


@extend_schema(methods=["PATCH"], request=requests.RoundRequest, responses=wire.Night)
@extend_schema(methods=["DELETE"], responses={200: wire.Night})
@api_view(["PATCH", "DELETE"])
def one_round(request: Request, night_id: str, round_id: int) -> Response:
    """Replace or drop a round that has not been seated. Only an organiser can."""
    if request.method == "DELETE":
        commands.drop_round(night_id, caller(request), round_id)
    else:
        changed = _round(signed_in(request), read(requests.RoundRequest, request))
        commands.change_round(night_id, caller(request), round_id, changed)
    return _night(request, night_id)


@extend_schema(request=PlayersNameSerializer, responses={201: Participant})
@api_view(["POST"])
@permission_classes([MaySit])
def add_player(request: Request, night_id: str) -> Response:
    """Add a player with no phone, whom you then look after.

    A name that the night, its club or you already have is the same player again.
    """
    added = managed.add(night_id, caller(request), read(PlayersNameSerializer, request)["name"])
    return Response(Participant(added.username, added.nickname), 201)


@extend_schema(request=requests.PlayerRequest, responses=wire.Night)
@api_view(["PATCH"])
def player(request: Request, night_id: str, username: str) -> Response:
    """Sit a player out, remove them, let them back or make them an organiser. Only an organiser can."""
    asked = read(requests.PlayerRequest, request)
    commands.change_player(night_id, caller(request), find_user(username), **asked)
    return _night(request, night_id)


@extend_schema(methods=["GET"], responses=wire.OrganisersLink)
@extend_schema(methods=["POST"], request=requests.KeyRequest, responses=wire.Night)
@api_view(["GET", "POST"])
def organisers_link(request: Request, night_id: str) -> Response:
    """GET gives an organiser the organisers' link. POST makes you an organiser, with that link's key."""
    if request.method in SAFE_METHODS:
        organisers.require_organiser(found := find_night(night_id), signed_in(request))
        link = shared_origin(request) + found.get_organisers_url()
        return Response(wire.OrganisersLink(found.organiser_key, link))
    organisers.accept_link(night_id, caller(request), read(requests.KeyRequest, request)["key"])
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
def take_over(request: Request, night_id: str) -> Response:
    """Become an organiser of a night that you play in, while it is `unattended`."""
    organisers.take_over(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(responses=wire.FoundByCode)
@api_view()
@permission_classes([AllowAny])
def by_code(request: Request, code: str) -> Response:
    """Find the night or the friends' table that has this code. Case, spaces and hyphens do not matter."""
    found = codes.find_by_code(code, client_address(request))
    return Response(wire.FoundByCode(found.pk, found.get_absolute_url()))
