import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in, viewer_of
from games.notifications import banners


@extend_schema(operation_id="calls_list", responses=banners.Calls)
@api_view()
@permission_classes([AllowAny])
def calls(request: Request) -> Response:
    """Who the caller is, and what needs them now. The socket at /ws/me/ says when to ask again."""
    return Response(
        msgspec.to_builtins(banners.calls_for(viewer_of(request))), headers={"Cache-Control": "no-store"}
    )


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def dismiss(request: Request, call_id: str) -> Response:
    banners.dismiss(signed_in(request), call_id)
    return Response(status=204)
