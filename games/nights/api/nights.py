"""Opening a night, taking part in it and running it. Nearly every answer is the night."""

import msgspec
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names.validation import find_user
from accounts.permissions import MaySit, MaySitOrReadOnly, signed_in
from config.http.addresses import shared_origin
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read
from games.nights import listing, wire
from games.nights.api import requests
from games.nights.api.requests import caller
from games.nights.clubs import membership
from games.nights.night import attendance, commands, programme
from games.nights.night.presenter import NightPresenter
from games.nights.night.state import find_night

NIGHT_READS = RateLimit("looks at nights", 12_000, 60, N_("Too many looks at nights."))


def answer(content: msgspec.Struct, status: int = 200) -> Response:
    return Response(content, status, headers={"Cache-Control": "no-store"})


def _night(request: Request, night_id: str, status: int = 200) -> Response:
    return answer(NightPresenter(night_id).to(request.user.pk), status)


@extend_schema(methods=["GET"], operation_id="nights_list", responses=wire.Nights)
@extend_schema(methods=["POST"], request=requests.NewNightRequest, responses={201: wire.Night})
@api_view(["GET", "POST"])
@permission_classes([MaySitOrReadOnly])
def nights(request: Request) -> Response:
    """Tournaments and the caller's nights; or open a night, whose organiser plays only if they join."""
    if request.method in SAFE_METHODS:
        return answer(listing.nights_for(request.user.pk))
    user, asked = caller(request), read(requests.NewNightRequest, request)
    requests.OPENINGS.spend(client_address(request))
    rounds, club = [programme.new_round(**each) for each in asked.pop("rounds")], asked.pop("club")
    opened = commands.open_night(
        user, rounds=rounds, club=club and membership.find_club(club, user.pk), **asked
    )
    return _night(request, opened.pk, 201)


@extend_schema(methods=["GET"], responses=wire.Night)
@extend_schema(methods=["PATCH"], request=requests.NightTermsRequest, responses=wire.Night)
@api_view(["GET", "PATCH"])
@permission_classes([MaySitOrReadOnly])
def night(request: Request, night_id: str) -> Response:
    """The night, which the socket at /ws/nights/ID/ also sends. An organiser may change its terms."""
    if request.method in SAFE_METHODS:
        NIGHT_READS.spend(client_address(request))
    else:
        commands.change_terms(night_id, caller(request), **read(requests.NightTermsRequest, request))
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
@permission_classes([MaySit])
def join(request: Request, night_id: str) -> Response:
    """Be seated from the next round on. Take each seat, held 45 s or more, with the match's `join/`."""
    attendance.join(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
def rest(request: Request, night_id: str) -> Response:
    """Sit out until the caller joins again. A match that they are playing goes on."""
    attendance.rest(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
def leave(request: Request, night_id: str) -> Response:
    """The caller's points stay, and a match that they are playing is forfeited."""
    attendance.leave(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(request=requests.NextRequest, responses=wire.Night)
@api_view(["POST"])
def seat_next(request: Request, night_id: str) -> Response:
    """For an organiser: seat that round. Asking twice is harmless; 409 while the one before is on."""
    commands.seat_round(night_id, caller(request), read(requests.NextRequest, request)["round"])
    return _night(request, night_id)


@extend_schema(request=requests.TimeRequest, responses=wire.Night)
@api_view(["POST"])
def call_time(request: Request, night_id: str) -> Response:
    """For an organiser: that round's tables end on their standings, in a minute or `now`."""
    asked = read(requests.TimeRequest, request)
    commands.call_time(night_id, caller(request), asked["round"], now=asked["now"])
    return _night(request, night_id)


@extend_schema(request=None, responses=wire.Night)
@api_view(["POST"])
def finish(request: Request, night_id: str) -> Response:
    """For an organiser: call time now, and drop the rounds that are left."""
    commands.finish(night_id, caller(request))
    return _night(request, night_id)


@extend_schema(request=requests.RoundRequest, responses=wire.Night)
@api_view(["POST"])
def add_round(request: Request, night_id: str) -> Response:
    """For an organiser: add a last round, even to a night that finished in the last 12 hours."""
    added = programme.new_round(**read(requests.RoundRequest, request))
    commands.add_round(night_id, caller(request), added)
    return _night(request, night_id)


@extend_schema(methods=["PATCH"], request=requests.RoundRequest, responses=wire.Night)
@extend_schema(methods=["DELETE"], responses={200: wire.Night})
@api_view(["PATCH", "DELETE"])
def one_round(request: Request, night_id: str, round_id: int) -> Response:
    """For an organiser: replace or drop a round that has not been seated."""
    if request.method == "DELETE":
        commands.drop_round(night_id, caller(request), round_id)
    else:
        changed = programme.new_round(**read(requests.RoundRequest, request))
        commands.change_round(night_id, caller(request), round_id, changed)
    return _night(request, night_id)


@extend_schema(request=requests.PlayerRequest, responses=wire.Night)
@api_view(["PATCH"])
def player(request: Request, night_id: str, username: str) -> Response:
    """For an organiser: sit someone out, remove them, let them back, or share the job with them."""
    asked = read(requests.PlayerRequest, request)
    commands.change_player(night_id, caller(request), find_user(username), **asked)
    return _night(request, night_id)


@extend_schema(methods=["GET"], responses=wire.OrganisersLink)
@extend_schema(methods=["POST"], request=requests.KeyRequest, responses=wire.Night)
@api_view(["GET", "POST"])
def organisers(request: Request, night_id: str) -> Response:
    """For an organiser, the link that shares the job; or become one, with that link's key."""
    if request.method in SAFE_METHODS:
        commands.require_organiser(found := find_night(night_id), signed_in(request))
        link = shared_origin(request) + found.get_organisers_url()
        return answer(wire.OrganisersLink(found.organiser_key, link))
    commands.become_organiser(night_id, caller(request), read(requests.KeyRequest, request)["key"])
    return _night(request, night_id)
