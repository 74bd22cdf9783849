"""The routes of banners (`calls/`) and of the inbox (`notifications/`)."""

from typing import Any, ClassVar

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in, viewer_of
from config.rest import parsing
from games.notifications import banners, checks, inbox


class Notifications(msgspec.Struct, frozen=True):
    schema_names: ClassVar = {"InboxItem": "Entry"}

    results: list[inbox.InboxItem]


class ReadRequest(serializers.Serializer[Any]):
    match = serializers.SlugField(required=False, max_length=100, help_text="Only those about this match.")
    up_to = serializers.IntegerField(
        required=False, min_value=0, max_value=2**63 - 1, help_text="Only this id and those before it."
    )


@extend_schema(operation_id="calls_list", responses=banners.Calls)
@api_view()
@permission_classes([AllowAny])
def calls(request: Request) -> Response:
    """Who the caller is, and what needs them now. The socket at /ws/me/ says when to ask again."""
    return Response(banners.calls_for(viewer_of(request)))


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def dismiss(request: Request, call_id: str) -> Response:
    banners.dismiss(signed_in(request), call_id)
    return Response(status=204)


@extend_schema(operation_id="notifications_list", responses=Notifications)
@api_view()
@permission_classes([IsAuthenticated])
def notifications(request: Request) -> Response:
    """The caller's inbox, the newest first. The socket at /ws/me/ sends each one as it comes."""
    user = signed_in(request)
    checks.wait_for_checks(user)
    return Response(Notifications(inbox.inbox_of(user)))


@extend_schema(request=ReadRequest, responses={204: None})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def read(request: Request) -> Response:
    """Mark notifications as read, by default all. A push or a mail that has yet to go is then not sent."""
    asked = parsing.read(ReadRequest, request)
    lookups = {"match": "match", "up_to": "pk__lte"}
    inbox.mark_read(signed_in(request), **{lookups[name]: value for name, value in asked.items()})
    return Response(status=204)
