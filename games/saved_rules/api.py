"""The API's routes for saved rules. The API calls a set of saved rules a mix."""

from typing import Annotated, Any

from django.utils.translation import gettext_noop as N_
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit
from config.rest.parsing import read
from config.rest.rendering import from_row
from games.engine.options import DEFAULT_PRESET
from games.matches.api.requests import RulesName, game_at
from games.saved_rules import saving

SAVES = RateLimit("saved rules", 120, 60, N_("Too many rules saved."))


class MixSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(max_length=30)
    name = RulesName()
    preset = serializers.CharField(default=DEFAULT_PRESET, max_length=30)
    rules = serializers.DictField(default=dict, help_text="Options that differ from the preset.")


class Mix(Struct, frozen=True):
    id: int
    game: str
    name: str
    preset: str
    rules: Annotated[dict[str, Any], Meta(description="Options that differ from the preset.")]


class Mixes(Struct, frozen=True):
    results: list[Mix]


@extend_schema(methods=["GET"], operation_id="mixes_list", responses=Mixes)
@extend_schema(methods=["POST"], request=MixSerializer, responses={201: Mix})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def mixes(request: Request) -> Response:
    """GET lists your saved rules. POST saves a set, and replaces any of the same name for that game."""
    user = signed_in(request)
    if request.method == "POST":
        SAVES.spend(user.pk)
        asked = read(MixSerializer, request)
        return Response(from_row(Mix, saving.save(user, game_at(asked.pop("game")), **asked)), 201)
    results = [from_row(Mix, saved) for saved in user.saved_rules.all()]
    return Response(Mixes(results))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def delete(request: Request, mix_id: int) -> Response:
    """Delete a set of your saved rules. Deleting it twice is harmless."""
    signed_in(request).saved_rules.filter(pk=mix_id).delete()
    return Response(status=204)
