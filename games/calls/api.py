from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in, viewer_of
from games.calls import gathering


class Caller(serializers.Serializer[Any]):
    username = serializers.CharField()
    nickname = serializers.CharField()
    guest = serializers.BooleanField()


class Call(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()
    action = serializers.CharField(help_text="The label of the link to `url`.")
    match = serializers.CharField(allow_null=True)
    urgent = serializers.BooleanField(help_text="A clock is running, or others are waiting.")
    until = serializers.DateTimeField(allow_null=True, help_text="When it will end by itself.")
    acknowledges = serializers.IntegerField(
        allow_null=True, help_text="The sanction that dismissing it acknowledges."
    )
    dismissed = serializers.BooleanField()


class Announcement(serializers.Serializer[Any]):
    id = serializers.CharField()
    text = serializers.CharField()
    until = serializers.DateTimeField()


class Calls(serializers.Serializer[Any]):
    now = serializers.DateTimeField(help_text="The server's time.")
    me = Caller(allow_null=True)
    queued = serializers.BooleanField(help_text="The caller has a ticket, which `GET queue/` keeps alive.")
    results = Call(many=True)
    announcement = Announcement(allow_null=True, help_text="The host's, to everyone.")


@extend_schema(operation_id="calls_list", responses=Calls)
@api_view()
@permission_classes([AllowAny])
def calls(request: Request) -> Response:
    """Who the caller is, and what needs them now. The socket at /ws/me/ says when to ask again."""
    return Response(
        Calls(gathering.calls_for(viewer_of(request))).data, headers={"Cache-Control": "no-store"}
    )


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def dismiss(request: Request, call_id: str) -> Response:
    gathering.dismiss(signed_in(request), call_id)
    return Response(status=204)
