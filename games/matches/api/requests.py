"""The serializers that read requests about matches."""

from typing import Any

from django.utils.translation import gettext as _, gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty

from accounts.names.titles import clean_title
from config.refusal import NotFound
from config.rest.openapi import reference
from games.engine.contract import LEVELS, AnyGame
from games.engine.options import DEFAULT_PRESET
from games.matches.models import MAX_RULES_NAME
from games.matches.setup.terms import DEFAULT_CLOCK, MAX_CLOCK, MIN_CLOCK, read_entropy
from games.rules import all_games

MAX_CHAIRS = 16
NAMED_SEAT = "user:"
CHOOSE_FROM = gettext_lazy("Choose from {choices}.")
GROWS = "Add a seat whenever the last is taken, until the host starts or the game can seat no more."
HOLD = "Do not deal until the caller has sent `join/`, with which they can add entropy."
RANKED = "A rated match between two accounts, on the ranked terms."
AWAY = "For a browser: on a live clock, deal only once its socket is at the table."


class RulesRequest(serializers.Serializer[Any]):
    preset = serializers.CharField(default=DEFAULT_PRESET, max_length=30)
    rules = serializers.DictField(default=dict, help_text="Options that differ from the preset.")


class SummaryRequest(RulesRequest):
    players = serializers.IntegerField(default=2, min_value=0, max_value=MAX_CHAIRS)


class RulesName(serializers.CharField):
    """The name of a set of house rules, which other players read."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_RULES_NAME, **options)

    def run_validation(self, data: Any = empty) -> Any:
        return clean_title(super().run_validation(data), MAX_RULES_NAME)


class NewMatchRequest(RulesRequest):
    game = serializers.CharField(max_length=30)
    rules_name = RulesName(default="", allow_blank=True, help_text="What those rules are called.")
    seats = serializers.ListField(
        child=serializers.RegexField(
            rf"^(me|open|bot:({'|'.join(LEVELS)})|{NAMED_SEAT}.+)$",
            max_length=100,
            error_messages=dict.fromkeys(
                ("invalid", "blank"),
                gettext_lazy("A seat is me, open, user: and a name, or bot: and one of easy, medium, hard."),
            ),
        ),
        max_length=MAX_CHAIRS,
    )
    clock = serializers.IntegerField(
        default=DEFAULT_CLOCK,
        min_value=MIN_CLOCK,
        max_value=MAX_CLOCK,
        help_text="Seconds for each action.",
    )
    private = serializers.BooleanField(default=False)
    grows = serializers.BooleanField(default=False, help_text=GROWS)
    hold = serializers.BooleanField(default=False, help_text=HOLD)
    ranked = serializers.BooleanField(default=False, help_text=RANKED)

    def validate_seats(self, seats: list[str]) -> list[str]:
        if seats.count("me") != 1:
            raise serializers.ValidationError(_("Exactly one seat must be 'me'."))
        return seats


@extend_schema_field(reference("AnyAction"))
class _ActionField(serializers.DictField):
    """An action, as any JSON object. The game itself validates it."""


class SeatRequest(serializers.Serializer[Any]):
    seat = serializers.IntegerField(
        default=None, allow_null=True, help_text="On a shared phone, one of the frame's `seats`."
    )


class ActionRequest(SeatRequest):
    prompt = serializers.IntegerField(
        allow_null=True, help_text="The `prompt` of the frame that this answers."
    )
    action = _ActionField()


class AnswerRequest(serializers.Serializer[Any]):
    action = _ActionField()


class StartRequest(serializers.Serializer[Any]):
    fill = serializers.ChoiceField(
        LEVELS, default=None, allow_null=True, help_text="Bots for the empty seats; null starts without them."
    )


class SeatsRequest(serializers.Serializer[Any]):
    seats = serializers.IntegerField(
        default=None, min_value=0, max_value=MAX_CHAIRS, help_text="How many in all."
    )
    grows = serializers.BooleanField(default=None, allow_null=True, help_text=GROWS)


class RemoveRequest(serializers.Serializer[Any]):
    chair = serializers.IntegerField()
    name = serializers.CharField(
        default=None, help_text="If given, nobody else who has the chair is removed."
    )


class JoinRequest(serializers.Serializer[Any]):
    entropy = serializers.CharField(
        default="",
        allow_blank=True,
        allow_null=True,
        help_text="Up to 64 random hexadecimal digits, chosen after seeing the `commitment`.",
    )
    away = serializers.BooleanField(default=False, help_text=AWAY)

    def validate_entropy(self, entropy: str | None) -> str:
        return read_entropy(entropy)


class RematchRequest(serializers.Serializer[Any]):
    away = serializers.BooleanField(default=False, help_text=AWAY)
    hold = serializers.BooleanField(default=False, help_text=HOLD)
    ranked = serializers.BooleanField(default=False, help_text=f"{RANKED} Both must ask for it.")


class SeenRequest(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, max_value=2**31 - 1)


def game_at(key: str) -> AnyGame:
    """Return the game whose key is in a URL, in any letter case, or raise a 404 Refusal."""
    if (key := key.lower()) not in all_games():
        raise NotFound(
            "not_found",
            _("There is no such game; choose from {choices}.").format(choices=", ".join(all_games())),
        )
    return all_games()[key]
