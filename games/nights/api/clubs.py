"""The API views for clubs. Nearly all of them respond with the club."""

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import SAFE_METHODS, AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.auth.authentication import is_from_browser
from accounts.names.validation import find_user
from accounts.permissions import MaySit, MaySitOrReadOnly
from config.http.queues import LONG_READS
from config.http.rate_limits import client_address
from config.refusal import Refusal
from config.rest.parsing import read, read_query
from games.matches.api.requests import NewMatchRequest, game_at
from games.matches.api.tables import open_requested_table
from games.matches.models import Match
from games.matches.presenters.frames import Frame, frame_for
from games.nights import listing, wire
from games.nights.api import requests
from games.nights.api.requests import caller
from games.nights.clubs import founding, membership, ownership
from games.nights.clubs.league import league_of
from games.nights.models import Club
from games.saved_rules.api import MixSerializer


def _find(request: Request, club_id: str) -> Club:
    membership.require_open(found := membership.find_club(club_id, request.user.pk))
    return found


def _club(request: Request, club: Club, status: int = 200) -> Response:
    try:
        club.refresh_from_db()
    except Club.DoesNotExist:
        raise membership.no_such_club() from None
    league = league_of(club, read_query(requests.LeagueRequest, request).get("season"))
    return Response(listing.show_club(club, league, request.user.pk), status)


@extend_schema(methods=["GET"], operation_id="clubs_list", responses=wire.Clubs)
@extend_schema(methods=["POST"], request=requests.NewClubRequest, responses={201: wire.Club})
@api_view(["GET", "POST"])
@permission_classes([MaySitOrReadOnly])
def all_clubs(request: Request) -> Response:
    """GET lists your clubs and the publicly listed ones. POST creates a club, which starts unlisted."""
    if request.method in SAFE_METHODS:
        return Response(listing.clubs_for(request.user.pk))
    requests.OPENINGS.spend(client_address(request))
    return _club(
        request,
        ownership.create(
            caller(request), **read(requests.NewClubRequest, request), once=is_from_browser(request)
        ),
        201,
    )


@extend_schema(request=requests.NewClubRequest, responses={201: wire.Club})
@api_view(["POST"])
@permission_classes([MaySit])
def found_from_night(request: Request, night_id: str) -> Response:
    """Start a club with the night's people and results.

    Only an organiser can, or any player at a friends' table.
    """
    requests.OPENINGS.spend(client_address(request))
    name = read(requests.NewClubRequest, request)["name"]
    return _club(request, founding.found_from(night_id, caller(request), name), 201)


@LONG_READS
@extend_schema(methods=["GET"], parameters=[requests.LeagueRequest], responses=wire.Club)
@extend_schema(methods=["PATCH"], request=requests.ClubChangeRequest, responses=wire.Club)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PATCH", "DELETE"])
@permission_classes([MaySitOrReadOnly])
def club(request: Request, club_id: str) -> Response:
    """Anyone with the club's id can read it. Its owner can rename it, list it or delete it."""
    found = _find(request, club_id)
    if request.method == "DELETE":
        ownership.delete(found, caller(request))
        return Response(status=204)
    if request.method == "PATCH":
        ownership.change(found, caller(request), **read(requests.ClubChangeRequest, request))
    return _club(request, found)


@extend_schema(request=None, responses=wire.Club)
@api_view(["POST"])
@permission_classes([MaySit])
def join(request: Request, club_id: str) -> Response:
    """Join the club. Joining twice is harmless."""
    membership.admit(found := _find(request, club_id), caller(request))
    return _club(request, found)


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def leave(request: Request, club_id: str) -> Response:
    """Leave the club. Your points stay.

    If you own the club, it passes to its longest-standing member, or is deleted if it has none.
    """
    membership.leave(membership.find_club(club_id, request.user.pk), caller(request))
    return Response(status=204)


@extend_schema(request=None, responses=wire.Club)
@api_view(["POST"])
def replace_link(request: Request, club_id: str) -> Response:
    """Give the club a new id. Only its owner can. The old id then works only for members."""
    ownership.replace_link(found := _find(request, club_id), caller(request), club_id)
    return _club(request, found)


@extend_schema(request=requests.MemberRequest, responses=wire.Club)
@api_view(["PATCH"])
def member(request: Request, club_id: str, username: str) -> Response:
    """Remove a member, let them join again, or pass the club on to them. Only its owner can."""
    found, asked = _find(request, club_id), read(requests.MemberRequest, request)
    ownership.change_member(found, caller(request), find_user(username), **asked)
    return _club(request, found)


@extend_schema(request=requests.SeasonRequest, responses=wire.Club)
@api_view(["POST"])
def seasons(request: Request, club_id: str) -> Response:
    """Start the given season. Only the club's owner can. Asking twice is harmless."""
    found = _find(request, club_id)
    ownership.start_season(found, caller(request), read(requests.SeasonRequest, request)["season"])
    return _club(request, found)


@extend_schema(request=MixSerializer, responses=wire.Club)
@api_view(["POST"])
def save_rules(request: Request, club_id: str) -> Response:
    """Save house rules, replacing any with the same name and game. Only the club's owner can."""
    found, asked = _find(request, club_id), read(MixSerializer, request)
    ownership.save_rules(found, caller(request), game_at(asked.pop("game")), **asked)
    return _club(request, found)


@extend_schema(responses={200: wire.Club})
@api_view(["DELETE"])
def delete_rules(request: Request, club_id: str, rules_id: int) -> Response:
    """Delete a set of house rules. Only the club's owner can. Deleting twice is harmless."""
    ownership.delete_rules(found := _find(request, club_id), caller(request), rules_id)
    return _club(request, found)


@extend_schema(request=NewMatchRequest, responses={201: Frame})
@api_view(["POST"])
@permission_classes([MaySit])
@transaction.atomic
def open_table(request: Request, club_id: str) -> Response:
    """Open a private, unrated table that counts in the league. Only a member can.

    The request is the same as for `POST matches/`.
    """
    membership.require_member(found := _find(request, club_id), caller(request))
    if read(NewMatchRequest, request)["ranked"]:
        raise Refusal("invalid", _("A club’s table is private, so it cannot be rated."))
    table = open_requested_table(request, Match.objects.filter(fixture__season__club=found), private=True)
    membership.count_table(found, table.header.id)
    return Response(frame_for(table, request.user.pk), 201)


@LONG_READS
@extend_schema(parameters=[requests.LeagueRequest], responses=wire.HeadToHeads)
@api_view()
@permission_classes([AllowAny])
def head_to_head(request: Request, club_id: str, username: str) -> Response:
    """Count how often the player finished ahead of, level with and behind each opponent in a season."""
    found = _find(request, club_id)
    league = league_of(found, read_query(requests.LeagueRequest, request).get("season"))
    return Response(wire.HeadToHeads(listing.rivalries_of(league, find_user(username).pk)))
