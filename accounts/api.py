from typing import Any

from django.contrib.auth import login
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.guests import create_guest
from accounts.tokens import issue_token
from config.limits import Limit, client_address

NEW_GUESTS = Limit("new guests", 600, 3600)


class NewGuest(serializers.Serializer[Any]):
    nickname = serializers.CharField(default="", allow_blank=True, max_length=20, write_only=True)
    session = serializers.BooleanField(default=False, write_only=True)
    username = serializers.CharField(read_only=True)
    token = serializers.CharField(read_only=True)


@extend_schema(request=NewGuest, responses={201: NewGuest})
@api_view(["POST"])
@permission_classes([AllowAny])
def guests(request: Request) -> Response:
    asked = NewGuest(data=request.data)
    asked.is_valid(raise_exception=True)
    if asked.validated_data["session"]:
        SessionAuthentication().enforce_csrf(request)
    NEW_GUESTS.spend(client_address(request))
    guest = create_guest(asked.validated_data["nickname"])
    if asked.validated_data["session"]:
        login(request._request, guest)
    return Response({"username": guest.username, "token": issue_token(guest)}, 201)
