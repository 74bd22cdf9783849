"""The API's routes that read a match's rules, log, replay and record."""

from django.utils.translation import gettext_noop as N_
from django.views.decorators.gzip import gzip_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.http.queues import LONG_READS
from config.http.rate_limits import RateLimit, client_address
from games.engine.verify import Verdict, verify
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.presenters import replays, wording

WHOLE_LOGS = RateLimit("replays and records", 1200, 60, N_("Too many replays and records."))


def _for_whole_log(request: Request, match_id: str) -> Snapshot:
    WHOLE_LOGS.spend(client_address(request))
    return reader.load(match_id)


@extend_schema(responses=wording.RulesSummary)
@api_view()
@permission_classes([AllowAny])
def rules(request: Request, match_id: str) -> Response:
    """Get the match's rules, as options and in plain words."""
    return Response(wording.rules_at(reader.load(match_id).header))


@extend_schema(responses=replays.Log)
@api_view()
@permission_classes([AllowAny])
def log(request: Request, match_id: str) -> Response:
    """Get the last 200 steps in words, as you saw them."""
    snapshot = reader.load(match_id)
    seat = snapshot.viewer_for(request.user.pk)
    return Response(replays.Log(replays.log_in_words(snapshot, seat, you=seat)))


@LONG_READS
@gzip_page
@extend_schema(
    parameters=[OpenApiParameter("as", description="A seat number, `spectator` or `all`.")],
    responses=replays.Replay,
)
@api_view()
@permission_classes([AllowAny])
def replay(request: Request, match_id: str) -> Response:
    """Get the view after each step. Until the end, only your own view or a spectator's is available."""
    snapshot = _for_whole_log(request, match_id)
    viewer = replays.choose_viewer(snapshot, request.user.pk, request.query_params.get("as"))
    steps = replays.replay_steps(snapshot, viewer, you=snapshot.viewer_for(request.user.pk))
    return Response(replays.Replay(steps))


@LONG_READS
@gzip_page
@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view()
@permission_classes([AllowAny])
def record(request: Request, match_id: str) -> Response:
    """Download a finished match's record, for `taproom verify` and `taproom referee`.

    The status is 409 until the match is over.
    """
    snapshot = _for_whole_log(request, match_id)
    disposition = f'attachment; filename="taproom-{snapshot.header.id}.json"'
    return Response(replays.record(snapshot), headers={"Content-Disposition": disposition})


@LONG_READS
@extend_schema(responses=Verdict)
@api_view()
@permission_classes([AllowAny])
def check(request: Request, match_id: str) -> Response:
    """Have the server verify the match's record, as `taproom verify` would."""
    snapshot = _for_whole_log(request, match_id)
    return Response(verify(snapshot.header.game, replays.record(snapshot)))
