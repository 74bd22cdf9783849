"""The API's routes for analyses, hints, mistakes, positions and charts."""

from typing import Any

from django.utils.translation import gettext_noop as N_
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import MaySit, signed_in
from config.http.queues import LONG_READS, RequestQueue
from config.http.rate_limits import RateLimit, client_address
from config.rest.openapi import reference
from config.rest.parsing import read, read_query
from games.analysis import charts, hints, mistakes, positions, reports
from games.analysis.exercises import MoveVerdict
from games.engine.coach import Chart
from games.engine.contract import LEVELS
from games.matches.api.requests import AnswerRequest, RulesRequest, game_at
from games.matches.log import reader
from games.matches.presenters.frames import Frame, frame_for

READS = RateLimit("looks at analyses", 12_000, 60, N_("Too many looks at analyses."))
# In embedded mode, hints share processes with the hard bots. This keeps a bot from waiting behind many hints.
HINT_QUEUE = RequestQueue(2)


class ProgressQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        default=None,
        min_value=0,
        max_value=2**31 - 1,
        help_text="Asks for `so_far`, from the step after this.",
    )


@extend_schema_field(reference("AnyPosition"))
class _PositionField(serializers.DictField):
    """A position, as any JSON object. The game itself validates it."""


class AdviceRequest(RulesRequest):
    position = _PositionField()


class PlayOnRequest(AdviceRequest):
    level = serializers.ChoiceField(LEVELS, default="hard", help_text="Of the bots in the other seats.")


class PositionQuery(serializers.Serializer[Any]):
    seat = serializers.IntegerField(default=None, help_text="Whose position, if several seats were to act.")


@LONG_READS
@gzip_page
@extend_schema(methods=["GET"], parameters=[ProgressQuery])
@extend_schema(request=None, responses=reports.AnalysisProgress)
@api_view(["GET", "POST"])
@permission_classes([AllowAny])
def analysis(request: Request, match_id: str) -> Response:
    """POST asks for a finished match's analysis. GET returns its progress, and in the end its report."""
    address = client_address(request)
    READS.spend(address)
    snapshot = reader.load(match_id)
    if request.method == "POST":
        found = reports.ask_for(snapshot, address, request.user.pk)
    else:
        found = reports.progress_of(snapshot, request.user.pk, read_query(ProgressQuery, request)["after"])
    return Response(found)


@HINT_QUEUE
@extend_schema(request=None, responses=hints.Hint)
@api_view(["POST"])
def hint(request: Request, match_id: str) -> Response:
    """Get the best choices for your turn. Hints are only given if all your opponents are house bots."""
    found = hints.hint_for(reader.load(match_id), signed_in(request).pk, client_address(request))
    return Response(found)


@LONG_READS
@extend_schema(operation_id="matches_mistakes_list", responses=mistakes.Mistakes)
@api_view(["GET"])
def own_mistakes(request: Request, match_id: str) -> Response:
    """List the positions in which you made a mistake. The match must have been analysed."""
    READS.spend(client_address(request))
    return Response(mistakes.mistakes_of(reader.load(match_id), signed_in(request).pk))


@HINT_QUEUE
@extend_schema(request=AnswerRequest, responses=MoveVerdict)
@api_view(["POST"])
def try_again(request: Request, match_id: str, seq: int) -> Response:
    """Have another action graded in place of one of your mistakes. Nothing is stored."""
    action, user_id = read(AnswerRequest, request)["action"], signed_in(request).pk
    verdict = mistakes.try_again(reader.load(match_id), user_id, client_address(request), seq, action)
    return Response(verdict)


@HINT_QUEUE
@extend_schema(request=AdviceRequest, responses=positions.PositionAdvice)
@api_view(["POST"])
@permission_classes([AllowAny])
def advice(request: Request, game: str) -> Response:
    """Get the choices in any position. It is refused while you are playing that game against people."""
    asked = read(AdviceRequest, request)
    return Response(positions.advice_on(game_at(game), asked, request.user.pk, client_address(request)))


@extend_schema(request=PlayOnRequest, responses={201: Frame})
@api_view(["POST"])
@permission_classes([MaySit])
def play_on(request: Request, game: str) -> Response:
    """Start a private match against bots from any position. It counts for no rating or statistic."""
    asked, user = read(PlayOnRequest, request), signed_in(request)
    return Response(frame_for(positions.play_on(game_at(game), asked, user, asked["level"]), user.pk), 201)


@LONG_READS
@extend_schema(parameters=[PositionQuery], responses=positions.Question)
@api_view(["GET"])
@permission_classes([AllowAny])
def position_at(request: Request, match_id: str, seq: int) -> Response:
    """Get the position after a step of a match that is over, ready to ask for advice on."""
    READS.spend(client_address(request))
    return Response(positions.at_step(reader.load(match_id), seq, read_query(PositionQuery, request)["seat"]))


@HINT_QUEUE
@extend_schema(request=RulesRequest, responses=Chart)
@api_view(["POST"])
@permission_classes([AllowAny])
def chart(request: Request, game: str) -> Response:
    """Get a chart of good play under these rules. Of the three games, only 10,000 has one."""
    asked = read(RulesRequest, request)
    return Response(charts.chart_for(game_at(game), asked, request.user.pk, client_address(request)))
