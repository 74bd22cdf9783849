"""What callers get. These only describe it, for OpenAPI; a test holds `Frame` to the real one."""

from typing import Any, get_args

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField

from games.matches.models import Status
from games.matches.snapshot import Kind


def _numbers(**options: Any) -> ListField:
    return ListField(child=IntegerField(), **options)


def _lines() -> ListField:
    return ListField(child=CharField(), help_text="The step in words; `{2}` stands for seat 2.")


class Sitter(serializers.Serializer[Any]):
    name = CharField()
    kind = serializers.ChoiceField(get_args(Kind))
    level = CharField(allow_null=True)
    present = BooleanField()
    chair = IntegerField(help_text="Unlike the seat, it does not change at the deal.")


class Frame(serializers.Serializer[Any]):
    """Everything that one viewer may know."""

    type = serializers.ChoiceField(["frame"])
    id = CharField()
    game = CharField()
    status = serializers.ChoiceField(Status.values)
    seq = IntegerField(help_text="Rises by one with each stored step.")
    seat = IntegerField(allow_null=True, help_text="Null for a spectator, and before seats are drawn.")
    to_act = _numbers()
    prompt = IntegerField(allow_null=True, help_text="The `seq` at which this seat's decision opened.")
    deadline = serializers.DateTimeField(allow_null=True)
    view = DictField()
    events = ListField(child=DictField(), help_text="What this viewer saw happen in step `seq`.")
    legal = ListField(child=DictField(), help_text="At least one action for each different choice.")
    places = _numbers(allow_null=True)
    log = _lines()
    players = Sitter(many=True)
    me = IntegerField(allow_null=True, help_text="The viewer's index in `players`.")
    host = BooleanField()
    preset = CharField()
    clock = IntegerField()
    clock_reset = BooleanField(help_text="The running clock was given time back after an outage.")
    restored = BooleanField(help_text="It comes from a backup taken during play, so it is not rated.")
    ranked = BooleanField()
    private = BooleanField()
    forfeits = _numbers()
    reason = CharField(allow_null=True)
    reason_text = CharField(allow_null=True)
    commitment = CharField(help_text="SHA-256 of the seed.")
    seed = CharField(allow_null=True, help_text="Null until the match is over.")
    rematch = CharField(allow_null=True)
    house_rules = BooleanField(help_text="Some option differs from the preset.")
    hosted_by = IntegerField(allow_null=True, help_text="Until the deal, the host's index in `players`.")
    grows = BooleanField(help_text="Until the deal: a seat is added whenever the last is taken.")
    away = _numbers(help_text="Until the deal, those in `players` whose browser has left the table.")
    banned = _numbers(help_text="The seats that were forfeited by a ban.")
    timeouts = IntegerField(help_text="The viewer's, in a row.")
    timeouts_to_forfeit = IntegerField()


class Game(serializers.Serializer[Any]):
    key = CharField()
    title = CharField()
    also = ListField(child=CharField())
    loser = CharField(allow_null=True)
    blurb = CharField()
    min_seats = IntegerField()
    max_seats = IntegerField()
    options = ListField(child=DictField())
    presets = ListField(child=DictField())


class Games(serializers.Serializer[Any]):
    results = Game(many=True)


class RulesSummary(serializers.Serializer[Any]):
    preset = CharField()
    rules = DictField()
    summary = ListField(child=CharField())


class Listing(serializers.Serializer[Any]):
    id = CharField()
    game = CharField()
    title = CharField()
    preset = CharField()
    status = CharField()
    clock = IntegerField()
    ranked = BooleanField()
    house_rules = BooleanField()
    players = Sitter(many=True)
    my_turn = BooleanField()
    me = IntegerField(allow_null=True, help_text="The caller's index in `players`.")


class Tables(serializers.Serializer[Any]):
    open = Listing(many=True)
    live = Listing(many=True)
    mine = Listing(many=True)


class LogEntry(serializers.Serializer[Any]):
    seq = IntegerField()
    log = _lines()


class Log(serializers.Serializer[Any]):
    results = LogEntry(many=True)


class ReplayStep(LogEntry):
    actor = IntegerField(allow_null=True)
    source = CharField()  # type: ignore[assignment]
    at = serializers.DateTimeField()
    to_act = _numbers()
    view = DictField()
    events = ListField(child=DictField())


class Replay(serializers.Serializer[Any]):
    steps = ReplayStep(many=True)


class Verdict(serializers.Serializer[Any]):
    ok = BooleanField()
    detail = CharField()
