"""Saved rules over HTTP."""

from typing import Any

from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit
from config.rest.parsing import read
from games.engine.options import DEFAULT_PRESET
from games.matches.api.requests import game_at
from games.saved_rules import saving
from games.saved_rules.models import MAX_NAME

SAVES = RateLimit("saved rules", 120, 60, N_("Too many rules saved."))


class Mix(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    game = serializers.CharField(max_length=30)
    name = serializers.CharField(max_length=MAX_NAME)
    preset = serializers.CharField(default=DEFAULT_PRESET, max_length=30)
    rules = serializers.DictField(default=dict, help_text="Options that differ from the preset.")

    def validate_name(self, name: str) -> str:
        return " ".join(name.split())


class Mixes(serializers.Serializer[Any]):
    results = Mix(many=True)


@extend_schema(methods=["GET"], operation_id="mixes_list", responses=Mixes)
@extend_schema(methods=["POST"], request=Mix, responses={201: Mix})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def mixes(request: Request) -> Response:
    """The caller's saved rules; or save some, in place of any of the same name for that game."""
    user = signed_in(request)
    if request.method == "POST":
        SAVES.spend(user.pk)
        asked = read(Mix, request)
        return Response(Mix(saving.save(user, game_at(asked.pop("game").lower()), **asked)).data, 201)
    return Response(Mixes({"results": user.saved_rules.all()}).data, headers={"Cache-Control": "no-store"})


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def delete(request: Request, mix_id: int) -> Response:
    """Deleting twice is harmless."""
    signed_in(request).saved_rules.filter(pk=mix_id).delete()
    return Response(status=204)
