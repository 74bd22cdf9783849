"""What callers get. These only describe it, for OpenAPI; a test holds them to the real answers."""

from typing import Any, get_args

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
    Serializer,
)

from games.analysis.models import Analysis
from games.analysis.reports import NOT_ASKED
from games.engine.grading import Grade


class AnalysisMethod(Serializer[Any]):
    exact = BooleanField()
    note = CharField()


class GradedDecision(Serializer[Any]):
    played = CharField()
    grade = ChoiceField(get_args(Grade))
    cost = FloatField(help_text="Win chance given away; 0 when the shortfall may be noise.")
    text = CharField()


class Moment(Serializer[Any]):
    seq = IntegerField()
    seat = IntegerField(allow_null=True)
    timed_out = BooleanField()
    forfeit = BooleanField()
    chances = ListField(child=FloatField(), help_text="By seat, after the step, with hindsight.")
    log = CharField(help_text="`{2}` stands for seat 2.")
    decision = GradedDecision(allow_null=True)
    remark = CharField(allow_null=True)


class TurningPoint(Serializer[Any]):
    seq = IntegerField()
    swing = FloatField()


class Performance(Serializer[Any]):
    accuracy = FloatField(allow_null=True)
    grades = DictField(child=IntegerField())
    worst = IntegerField(allow_null=True, help_text="The `seq` of the costliest decision.")
    turning_points = TurningPoint(many=True)
    result = FloatField()
    luck = FloatField()
    skill = FloatField()
    forfeits = FloatField()


class AnalysisReport(Serializer[Any]):
    method = AnalysisMethod()
    moments = Moment(many=True)
    players = Performance(many=True)


class AnalysisProgress(Serializer[Any]):
    status = ChoiceField([NOT_ASKED, *Analysis.Status.values])
    progress = FloatField(help_text="From 0 to 1.")
    report = AnalysisReport(allow_null=True)


class HintChoice(Serializer[Any]):
    action = DictField()
    phrase = CharField()
    win = FloatField()
    as_good = BooleanField(help_text="The best choice, or too close to it to tell.")


class Hint(Serializer[Any]):
    prompt = IntegerField()
    method = AnalysisMethod()
    choices = HintChoice(many=True)
