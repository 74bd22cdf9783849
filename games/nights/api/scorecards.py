"""The API views for scorecards."""

import re
from typing import Any

from django.utils.translation import gettext as _, gettext_lazy, gettext_noop as N_
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read, read_query
from games.engine.scorekeeper import Entry
from games.nights.api.nights import NIGHT_READS
from games.nights.models import Scorecard
from games.nights.models.scorecards import MAX_KEY
from games.nights.night.state import find_night
from games.nights.scorecards import commands, presenter
from games.nights.scorecards.log import find_card, read_log

ENTRIES = RateLimit("entries in scorecards", 600, 60, N_("Too many entries."))

_GROUPED = re.compile(r"\d{1,3}(?:[.,'’\s]\d{3})+")
# An entry has fields from exactly one of these groups. The game's own may add a `seat` or a `rule`.
_FOR_THE_GAME = ({"points"}, {"lives"}, {"dice", "keep"})
_KINDS = ({"undo"}, {"places"}, {"abandon"}, {"starts"}, {"leaves"}, *_FOR_THE_GAME)


class Points(serializers.IntegerField):
    """A whole number, which may be a text with its thousands set apart, as in "1,500", "1.500" or "1 500"."""

    default_error_messages = {"invalid": gettext_lazy("Points are a whole number, such as 350 or 1,500.")}

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str) and _GROUPED.fullmatch(data.strip()):
            data = re.sub(r"\D", "", data)
        return super().to_internal_value(data)


def _numbers(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(), required=False, max_length=16, help_text=help_text
    )


class AfterRequest(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        default=-1, min_value=-1, help_text="Leave the entries up to this `seq` out of `log`."
    )


class EntryRequest(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="The scorecard's current `seq`.")
    key = serializers.RegexField(
        r"^[\w-]+$",
        default="",
        max_length=MAX_KEY,
        help_text="A repeat with the same key is not entered again.",
    )
    points = Points(required=False, help_text="10,000: the player to act banks that much. 0 is a bust.")
    dice = _numbers("10,000: a throw, as the dice fell.")
    keep = _numbers("10,000: the dice kept from the last throw. With no `dice`, the player banks.")
    seat = serializers.IntegerField(required=False, help_text="Whose entry it is.")
    lives = serializers.IntegerField(required=False, help_text="Mia: -1 or -2.")
    rule = serializers.CharField(required=False, max_length=30, help_text="The house rule that it invokes.")
    places = _numbers("The result, by seat.")
    starts = serializers.IntegerField(required=False, help_text="The seat that starts.")
    leaves = serializers.IntegerField(
        required=False, help_text="A seat that leaves the game, and comes last."
    )
    abandon = serializers.BooleanField(required=False, help_text="End the game with no result.")
    undo = serializers.BooleanField(required=False, help_text="Take back the latest entry that still stands.")

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        given = {name for name, value in asked.items() if value is not False} - {"seq", "key"}
        allowed = (kind | {"seat", "rule"} if kind in _FOR_THE_GAME else kind for kind in _KINDS)
        if given <= {"seat"} or not any(given <= each for each in allowed):
            fields = ", ".join(min(kind) for kind in _KINDS)
            raise serializers.ValidationError(
                _("An entry has exactly one of these: {fields}.").format(fields=fields)
            )
        return {name: tuple(value) if isinstance(value, list) else value for name, value in asked.items()}


@extend_schema(parameters=[AfterRequest], responses=presenter.Scorecard)
@api_view()
@permission_classes([AllowAny])
def scorecard(request: Request, card_id: str) -> Response:
    """Read a scorecard. Its night's socket sends `scorecard_changed` after each entry."""
    NIGHT_READS.spend(client_address(request))
    after = read_query(AfterRequest, request)["after"]
    return Response(presenter.show(read_log(find_card(card_id)), request.user.pk, after))


@extend_schema(parameters=[AfterRequest], request=EntryRequest, responses=presenter.Scorecard)
@api_view(["POST"])
def enter(request: Request, card_id: str) -> Response:
    """Make an entry. The status is 409 if `seq` is stale, and 422 if the rules forbid the entry."""
    ENTRIES.spend(request.user.pk)
    after, asked = read_query(AfterRequest, request)["after"], read(EntryRequest, request)
    seq, key = asked.pop("seq"), asked.pop("key")
    log = commands.enter(card_id, signed_in(request), seq, Entry(**asked), key)
    return Response(presenter.show(log, request.user.pk, after))


@extend_schema(responses=presenter.Scorecards)
@api_view()
@permission_classes([AllowAny])
def of_night(request: Request, night_id: str) -> Response:
    """List the night's latest 200 scorecards."""
    NIGHT_READS.spend(client_address(request))
    cards = Scorecard.objects.filter(round__night=find_night(night_id))
    return Response(presenter.Scorecards(presenter.listings(cards)))
