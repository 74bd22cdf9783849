"""The serializers and rate limits for requests about nights and clubs."""

from typing import Any

from django.utils.translation import gettext as _, gettext_noop as N_
from rest_framework import serializers
from rest_framework.request import Request

from accounts.models import User
from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.engine.contract import LEVELS
from games.matches.api.requests import RulesName, RulesRequest
from games.matches.setup.terms import MAX_CLOCK, MIN_CLOCK
from games.nights.friends import lineup
from games.nights.models import Night
from games.nights.models.clubs import MAX_NAME
from games.nights.night import programme
from games.nights.night.attendance import MAX_AT_ONE_TABLE

CHANGES = RateLimit("changes to nights and clubs", 300, 60, N_("Too many changes to nights and clubs."))
# This limit is for each address. Limits for each user are not enough, since anyone can become a new guest.
OPENINGS = RateLimit(
    "new nights and clubs", 300, 3600, N_("Too many new nights and clubs from this address.")
)

_FROM_ONE = "Counting from 1."
_TO_CHANGE = "At a friends' table, this changes what is played."
_REAL = "It is played with real cards or dice, and its results are typed in."


class RoundRequest(RulesRequest):
    game = serializers.CharField(max_length=30)
    name = RulesName(default="", allow_blank=True, help_text="What those rules are called.")
    real = serializers.BooleanField(default=False, help_text=_REAL)


class NightTermsRequest(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=MAX_NAME)
    table_size = serializers.IntegerField(
        required=False, min_value=programme.MIN_TABLE_SIZE, max_value=programme.MAX_TABLE_SIZE
    )
    clock = serializers.IntegerField(required=False, min_value=MIN_CLOCK, max_value=MAX_CLOCK)
    always_timed = serializers.BooleanField(
        required=False, help_text="The clock also runs on a shared phone. Giving a `clock` turns this on."
    )
    seating = serializers.ChoiceField(Night.Seating.values, required=False)
    automatic = serializers.BooleanField(
        required=False, help_text="Seat each round after the first by itself."
    )
    round_minutes = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=programme.MIN_ROUND_MINUTES,
        max_value=programme.MAX_ROUND_MINUTES,
        help_text="Call time on a round after this long.",
    )
    bots = serializers.ListField(
        child=serializers.ChoiceField(LEVELS),
        required=False,
        max_length=lineup.MAX_BOTS,
        help_text="The level of each house bot at a friends' table.",
    )

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        return {"always_timed": True, **asked} if "clock" in asked else asked


class NewNightRequest(NightTermsRequest):
    name = serializers.CharField(
        required=False, max_length=MAX_NAME, help_text="Only a friends' table can do without one."
    )
    one_table = serializers.BooleanField(default=False, help_text="Open a friends' table, and join it.")
    rounds = serializers.ListField(child=RoundRequest(), min_length=1, max_length=programme.MAX_ROUNDS)
    club = serializers.CharField(default=None, allow_null=True, max_length=100)
    players = serializers.ListField(
        child=serializers.CharField(max_length=100),
        default=list,
        max_length=MAX_AT_ONE_TABLE,
        help_text="The names of players with no phone, to add at once.",
    )
    start = serializers.BooleanField(default=False, help_text="Seat the first round at once.")

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if not asked["one_table"] and "name" not in asked:
            raise serializers.ValidationError({"name": self.fields["name"].error_messages["required"]})
        return super().validate(asked)


class NextRequest(serializers.Serializer[Any]):
    round = serializers.IntegerField(min_value=1, help_text=_FROM_ONE)
    game = serializers.CharField(required=False, max_length=30, help_text=_TO_CHANGE)
    preset = serializers.CharField(required=False, max_length=30, help_text=_TO_CHANGE)
    rules = serializers.DictField(required=False, help_text=_TO_CHANGE)
    real = serializers.BooleanField(required=False, help_text=_TO_CHANGE)


class ForPlayerRequest(serializers.Serializer[Any]):
    player = serializers.CharField(
        default=None, max_length=100, help_text="Do it for this player with no phone, whom you look after."
    )


class TimeRequest(serializers.Serializer[Any]):
    round = serializers.IntegerField(min_value=1, help_text=_FROM_ONE)
    now = serializers.BooleanField(default=False, help_text="Without a minute's notice.")


class KeyRequest(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=100)


class PlayerRequest(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["resting", "removed", "left"],
        required=False,
        help_text="`left` lets someone who was removed join again.",
    )
    organises = serializers.BooleanField(default=None, allow_null=True)


class NewClubRequest(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME)


class ClubChangeRequest(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=MAX_NAME)
    listed = serializers.BooleanField(default=None, allow_null=True)


class MemberRequest(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["removed", "left"], required=False, help_text="`left` lets someone who was removed join again."
    )
    owns = serializers.BooleanField(default=False, help_text="Pass the club on to them.")


class SeasonRequest(serializers.Serializer[Any]):
    season = serializers.IntegerField(min_value=1, help_text=_FROM_ONE)


class LeagueRequest(serializers.Serializer[Any]):
    season = serializers.IntegerField(required=False, help_text="By default, the current one.")


def caller(request: Request) -> User:
    CHANGES.spend(request.user.pk)
    return signed_in(request)


def require_fitting(asked: dict[str, Any], *, one_table: bool) -> None:
    """Refuse the settings that this kind of night does not have."""
    if one_table and asked.get("automatic"):
        raise Refusal("invalid", _("automatic: A friends’ table deals only when one of its players asks."))
    if not one_table and asked.get("bots"):
        raise Refusal("invalid", _("bots: Only a friends’ table has bots."))
