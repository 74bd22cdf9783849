"""The API's routes for puzzles, practice ratings and habits."""

from typing import Any

from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in, viewer_of
from config.http.queues import LONG_READS
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read, read_query
from games.analysis.mistakes import Mistakes
from games.engine.contract import LEVELS
from games.matches.api.requests import AnswerRequest, game_at
from games.matches.log import reader
from games.practice import habits, progress, solving, supply

REQUESTS = RateLimit("requests for practice", 3000, 60, N_("Too many requests for puzzles and practice."))


class NextQuery(serializers.Serializer[Any]):
    difficulty = serializers.ChoiceField(LEVELS, default="medium")
    after = serializers.SlugField(default="", max_length=30, help_text="The id of a puzzle to move on from.")


@extend_schema(responses=solving.PuzzlePosition)
@api_view(["GET"])
@permission_classes([AllowAny])
def daily(request: Request, game: str) -> Response:
    """Get today's puzzle. The day is that of the time zone in the `zone` cookie, or else of UTC."""
    return Response(solving.show(supply.daily(game_at(game), _count_request(request))))


@extend_schema(parameters=[NextQuery], responses=solving.PuzzlePosition)
@api_view(["GET"])
@permission_classes([AllowAny])
def next_puzzle(request: Request, game: str) -> Response:
    """Get a puzzle that you have not answered."""
    asked = read_query(NextQuery, request)
    found = supply.next_for(
        request.user.pk, game_at(game), asked["difficulty"], asked["after"], _count_request(request)
    )
    return Response(solving.show(found))


@extend_schema(responses=solving.PuzzlePosition)
@api_view(["GET"])
@permission_classes([AllowAny])
def puzzle(request: Request, puzzle_id: str) -> Response:
    """Get a puzzle by its id."""
    _count_request(request)
    return Response(solving.show(solving.find_puzzle(puzzle_id)))


@extend_schema(methods=["GET"], responses=solving.FirstAnswer)
@extend_schema(methods=["POST"], request=AnswerRequest, responses=solving.PuzzleVerdict)
@api_view(["GET", "POST"])
@permission_classes([AllowAny])
def answer(request: Request, puzzle_id: str) -> Response:
    """POST answers the puzzle, and only your first answer is kept. GET returns the verdict on that answer."""
    _count_request(request)
    found, user = solving.find_puzzle(puzzle_id), viewer_of(request)
    if request.method == "POST":
        return Response(solving.answer(found, user, read(AnswerRequest, request)["action"]))
    return Response(solving.first_answer(found, user))


@extend_schema(responses=progress.Practice)
@api_view(["GET"])
@permission_classes([AllowAny])
def practice(request: Request) -> Response:
    """Get your practice ratings and puzzle record. A visitor gets only the bots' ratings."""
    _count_request(request)
    return Response(progress.practice_of(request.user.pk))


@extend_schema(request=None, responses=progress.Practice)
@api_view(["POST"])
def analyse_recent(request: Request) -> Response:
    """Queue a few more of your recent practice matches for analysis, to find your accuracy in them."""
    _count_request(request)
    return Response(progress.analyse_recent(signed_in(request).pk))


@extend_schema(responses=progress.MatchPractice)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def of_match(request: Request, match_id: str) -> Response:
    """Get the effect of a match on your practice rating."""
    _count_request(request)
    return Response(progress.of_match(reader.load(match_id), signed_in(request).pk))


@extend_schema(request=None, responses=habits.Habits)
@api_view(["GET", "POST"])
def own_habits(request: Request, game: str) -> Response:
    """Get the kinds of fault that cost you most. POST also has a few more of your matches analysed."""
    _count_request(request)
    analyse = request.method == "POST"
    return Response(habits.habits_of(signed_in(request).pk, game_at(game), analyse=analyse))


@LONG_READS
@extend_schema(operation_id="practice_habits_drill", responses=Mistakes)
@api_view(["GET"])
def drill(request: Request, game: str, habit: str) -> Response:
    """List recent positions in which you made this kind of fault. Answer one as a mistake of its match."""
    _count_request(request)
    return Response(habits.drill(signed_in(request).pk, game_at(game), habit))


def _count_request(request: Request) -> str:
    """Count the request against the limit for the caller's address, and return that address."""
    address = client_address(request)
    REQUESTS.spend(address)
    return address
