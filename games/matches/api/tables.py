"""The API's routes for finding a table, sitting down and playing."""

from dataclasses import replace
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import sanctions
from accounts.auth.authentication import (
    BearerAuthentication,
    BrowserWithoutCsrfAuthentication,
    is_from_browser,
)
from accounts.models import User
from accounts.names.validation import find_user
from accounts.permissions import MaySit, signed_in
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read, read_query
from games.engine.contract import Level
from games.matches import moves, play, read_marks
from games.matches.api import requests
from games.matches.clocks import pausing
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Origin
from games.matches.presenters import listing, wording
from games.matches.presenters.frames import Frame, frame_for
from games.matches.setup import challenges, leaving, rematches, seating, waiting_room
from games.matches.setup.terms import Terms, read_rules
from games.rules import all_games

ACTIONS = RateLimit("actions", 2000, 10, N_("Too many actions."))


def _player(request: Request) -> User:
    """Return the signed-in user, and count the request against their limit of actions."""
    ACTIONS.spend(request.user.pk)
    return signed_in(request)


def _frame(request: Request, snapshot: Snapshot, status: int = 200, seat: int | None = None) -> Response:
    return Response(frame_for(snapshot, request.user.pk, seat=seat), status)


@extend_schema(operation_id="games_list", responses=wording.Games)
@api_view()
@permission_classes([AllowAny])
def games(request: Request) -> Response:
    """List the games, with their presets and options."""
    return Response(wording.Games([*map(wording.describe_game, all_games().values())]))


@extend_schema(
    request=requests.SummaryRequest,
    responses=wording.RulesSummary,
    auth=[{"token": []}, {"cookieAuth": []}, {}],  # type: ignore[list-item]
)
@api_view(["POST"])
@authentication_classes([BearerAuthentication, BrowserWithoutCsrfAuthentication])
@permission_classes([AllowAny])
def summary(request: Request, game: str) -> Response:
    """Check a set of options, and describe it in plain words. Nothing is stored."""
    key, asked = requests.game_at(game).key, read(requests.SummaryRequest, request)
    found, rules = read_rules(Terms(key, asked["preset"], asked["rules"]), asked["players"])
    return Response(wording.rules_summary(found, asked["preset"], rules, asked["players"]))


@extend_schema(responses=listing.Tables)
@api_view()
@permission_classes([AllowAny])
def tables(request: Request) -> Response:
    """List the public tables that are open or playing, and your own unfinished matches."""
    return Response(listing.Tables(**listing.tables_for(request.user.pk)))


@extend_schema(request=requests.NewMatchRequest, responses={201: Frame})
@api_view(["POST"])
@permission_classes([MaySit])
def create(request: Request) -> Response:
    """Open a table. The match starts when the last seat is taken.

    A seat given as `user:NAME` challenges that player. Sending the same challenge again returns the first.
    """
    return _frame(request, open_requested_table(request), 201)


def open_requested_table(request: Request, among: QuerySet[Match] | None = None, **fixed: Any) -> Snapshot:
    """Open the table that the request describes, unless the same one is waiting `among` these matches.

    `fixed` overrides fields of the request's body.
    """
    host, asked = _player(request), read(requests.NewMatchRequest, request) | fixed
    seats = asked.pop("seats")
    chairs = [_chair(seat, host) for seat in seats]
    grows, hold, rated = asked.pop("grows") and None in chairs, asked.pop("hold"), asked.pop("ranked")
    if asked["rules_name"] and ((host.is_guest and not asked["private"]) or not sanctions.may_write(host)):
        asked["rules_name"] = ""  # they could not type it into this table's chat either
    terms = Terms(**asked)
    is_challenge = any(seat.startswith(requests.NAMED_SEAT) for seat in seats)
    if is_challenge:  # only a challenge can be rated
        given = {name: value for name, value in asked.items() if name in request.data}
        terms = (
            challenges.rated_terms(terms.game, given) if rated else replace(terms, origin=Origin.CHALLENGE)
        )

    # A program may want several open tables that are alike, but nobody wants the same challenge twice.
    if not is_challenge and not (None in chairs and is_from_browser(request)):
        return seating.open_table(terms, chairs, host=host, grows=grows, hold=hold)
    with transaction.atomic():
        if among is None:
            among = Match.objects.filter(fixture=None)  # the tables of no club
        if waiting := seating.already_waiting(host, terms, chairs, among, grows=grows):
            return waiting
        if is_challenge:
            challenges.FROM_ONE_ADDRESS.spend(client_address(request))
            return challenges.challenge(host, terms, chairs, grows=grows, hold=hold)
        return seating.open_table(terms, chairs, host=host, grows=grows, hold=hold)


def _chair(seat: str, host: User) -> seating.Chair:
    kind, _, which = seat.partition(":")
    if kind == "user":
        return find_user(which, quoted=True)
    return cast(Level, which) if kind == "bot" else host if kind == "me" else None


@extend_schema(parameters=[requests.SeatRequest], responses=Frame)
@api_view()
@permission_classes([AllowAny])
def frame(request: Request, match_id: str) -> Response:
    """Get your frame of the match. If you have no seat, you get a spectator's frame.

    If you share your phone, ask for the frame of one of your `seats`. Any other seat is 403.
    """
    snapshot = reader.load(match_id)
    seat = read_query(requests.SeatRequest, request)["seat"] if request.query_params else None
    if seat is not None:
        moves.seat_for(snapshot, request.user.pk, seat)
    return _frame(request, snapshot, seat=seat)


@extend_schema(request=requests.JoinRequest, responses=Frame)
@api_view(["POST"])
@permission_classes([MaySit])
def join(request: Request, match_id: str) -> Response:
    """Take a seat, and those of the players whom you look after. Joining twice is harmless.

    Only the first entropy that you send before the deal is used.
    """
    asked = read(requests.JoinRequest, request)
    return _frame(request, seating.join(match_id, _player(request), **asked))


@extend_schema(request=None, responses=Frame)
@api_view(["POST"])
def decline(request: Request, match_id: str) -> Response:
    """Turn down a challenge or a rematch. A table with nobody left to wait for closes."""
    return _frame(request, challenges.decline(match_id, _player(request)))


@extend_schema(request=requests.StartRequest, responses=Frame)
@api_view(["POST"])
def start(request: Request, match_id: str) -> Response:
    """Start the match, with bots in the empty seats or with only those present. Only the host may."""
    fill = read(requests.StartRequest, request)["fill"]
    return _frame(request, seating.start_now(match_id, _player(request), fill))


@extend_schema(request=None, responses=Frame)
@api_view(["POST"])
def leave(request: Request, match_id: str) -> Response:
    """Give up your seat before the deal. After the deal, the status is 409.

    If you are the host, a player who stays becomes the host.
    """
    return _frame(request, waiting_room.give_up_seat(match_id, _player(request)))


@extend_schema(request=None, responses=Frame)
@api_view(["POST"])
def close(request: Request, match_id: str) -> Response:
    """Close the table for everyone. Only the host may. After the deal, the status is 409."""
    return _frame(request, waiting_room.close(match_id, _player(request)))


@extend_schema(request=requests.SeatsRequest, responses=Frame)
@api_view(["POST"])
def seats(request: Request, match_id: str) -> Response:
    """Add seats, or take free seats away. Only the host may. If the table is then full, the match starts."""
    asked = read(requests.SeatsRequest, request)
    return _frame(request, waiting_room.arrange(match_id, _player(request), **asked))


@extend_schema(request=requests.RemoveRequest, responses=Frame)
@api_view(["POST"])
def remove(request: Request, match_id: str) -> Response:
    """Free a chair. Only the host may.

    A person who was removed cannot sit down again, unless the table is private.
    """
    asked = read(requests.RemoveRequest, request)
    return _frame(request, waiting_room.remove_player(match_id, _player(request), **asked))


@extend_schema(request=requests.ActionRequest, responses=Frame)
@api_view(["POST"])
def act(request: Request, match_id: str) -> Response:
    """Make a move. The server answers once the move is stored.

    A move is refused with 409 `stale_prompt` or 422 `illegal_action`.
    """
    user, asked = _player(request), read(requests.ActionRequest, request)
    move = moves.by_player(user.pk, asked["prompt"], asked["action"], asked["seat"])
    return _frame(request, play.play(match_id, move), seat=asked["seat"])


@extend_schema(request=requests.SeatRequest, responses=Frame)
@api_view(["POST"])
def resign(request: Request, match_id: str) -> Response:
    """Forfeit the match. Before the deal, this leaves the table, and closes it if you are the host."""
    user, seat = _player(request), read(requests.SeatRequest, request)["seat"]
    if seat is None:
        return _frame(request, leaving.leave(match_id, user))
    return _frame(request, play.play(match_id, moves.resignation(user.pk, seat)))


@extend_schema(request=requests.RematchRequest, responses=Frame)
@api_view(["POST"])
@permission_classes([MaySit])
def rematch(request: Request, match_id: str) -> Response:
    """Offer or accept a rematch. The answer is the new match's frame."""
    asked = read(requests.RematchRequest, request)
    terms = challenges.rated_terms(reader.find_row(match_id).game) if asked.pop("ranked", False) else None
    return _frame(request, rematches.rematch(match_id, _player(request), rated_terms=terms, **asked))


@extend_schema(request=None, responses=Frame)
@api_view(["POST"])
def pause(request: Request, match_id: str) -> Response:
    """Ask for a pause, or agree to one. An unrated match pauses once everyone still playing has agreed."""
    return _frame(request, pausing.ask_to_pause(match_id, _player(request)))


@extend_schema(request=None, responses=Frame)
@api_view(["POST"])
def resume(request: Request, match_id: str) -> Response:
    """End a pause, or turn down a request for one. On a live clock the others get two minutes' notice."""
    return _frame(request, pausing.ask_to_play_on(match_id, _player(request)))


@extend_schema(request=requests.SeenRequest, responses={204: None})
@api_view(["POST"])
def seen(request: Request, match_id: str) -> Response:
    """Say that you have seen the match up to this step, so that your next visit does not recap it."""
    seq = read(requests.SeenRequest, request)["seq"]
    read_marks.note_seen(reader.find_row(match_id), _player(request), seq)
    return Response(status=204)
