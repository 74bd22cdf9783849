import msgspec
from django.utils.translation import gettext_noop as N_
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from config.lanes import LONG_READS, Lane
from config.limits import Limit, client_address
from games.analysis import hints, reports
from games.matches import reader

LOOKS = Limit("looks at analyses", 12_000, 60, N_("Too many looks at analyses."))
# In embedded mode hints share their processes with the hard bots, who must not queue behind many.
ADVICE = Lane(2)


@LONG_READS
@gzip_page
@extend_schema(request=None, responses=reports.Progress)
@api_view(["GET", "POST"])
@permission_classes([AllowAny])
def analysis(request: Request, match_id: str) -> Response:
    """A finished match's analysis. POST asks for it; GET follows its progress."""
    address = client_address(request)
    LOOKS.spend(address)
    snapshot = reader.load(match_id)
    if request.method == "POST":
        found = reports.ask_for(snapshot, address, request.user.pk)
    else:
        found = reports.progress_of(snapshot, request.user.pk)
    return Response(msgspec.to_builtins(found), headers={"Cache-Control": "no-store"})


@ADVICE
@extend_schema(request=None, responses=hints.Hint)
@api_view(["POST"])
def hint(request: Request, match_id: str) -> Response:
    """The best choices for the caller's turn, at a table whose other seats are all house bots."""
    assert isinstance(request.user, User)
    found = hints.hint_for(reader.load(match_id), request.user.pk, client_address(request))
    return Response(msgspec.to_builtins(found))
