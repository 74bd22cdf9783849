"""The API's routes for reports, the caller's own sanctions and the export of their data."""

from typing import Annotated, Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_noop as N_
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models.sanction import Kind
from accounts.names.validation import find_user
from accounts.permissions import signed_in
from config.http.queues import LONG_READS
from config.http.rate_limits import RateLimit, client_address
from config.rest.openapi import AwareDatetime, one_of
from config.rest.parsing import read
from config.rest.rendering import from_row
from games.matches.api.requests import CHOOSE_FROM
from games.moderation import discipline, export
from games.moderation.models import MAX_STATEMENT, Appeal, Report
from games.moderation.reports import file_report, responsible_for
from games.nights.clubs.membership import find_club
from games.nights.night.state import find_night

# This applies as well as each account's own limit, because anyone can create more guests.
REPORTS_FROM_ONE_ADDRESS = RateLimit(
    "reports from this address", 120, 3600, N_("Too many reports from this address.")
)
EXPORTS = RateLimit("copies of your data", 10, 3600, N_("Too many copies of your data."))

_INSTEAD = "Its id, in place of `username`."


class NewReportSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100, required=False)
    club = serializers.CharField(max_length=100, required=False, help_text=_INSTEAD)
    night = serializers.CharField(max_length=100, required=False, help_text=_INSTEAD)
    reason = serializers.ChoiceField(
        Report.Reason.choices,
        error_messages={"invalid_choice": format_lazy(CHOOSE_FROM, choices=", ".join(Report.Reason.values))},
    )
    match = serializers.CharField(max_length=100, default=None, allow_null=True)
    message = serializers.IntegerField(default=None, allow_null=True, help_text="The id of a chat line.")
    text = serializers.CharField(max_length=MAX_STATEMENT, default="", allow_blank=True, allow_null=True)

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if not asked.keys() & {"username", "club", "night"}:
            raise serializers.ValidationError(
                {"username": self.fields["username"].error_messages["required"]}
            )
        return asked


class NewReport(Struct, frozen=True):
    id: int
    reason: Annotated[str, one_of(Report.Reason.values)]
    text: str


class OwnAppealSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_STATEMENT)


class OwnAppeal(Struct, frozen=True):
    text: str
    status: Annotated[str, one_of(Appeal.Status.values)]
    answer: str


class OwnSanction(Struct, frozen=True):
    id: int
    kind: Annotated[str, one_of(Kind.values)]
    reason: str
    state: Annotated[str, one_of(["in_force", "acknowledged", "expired", "lifted"])]
    created_at: AwareDatetime
    expires_at: AwareDatetime | None
    appeal: OwnAppeal | None = None


class OwnSanctions(Struct, frozen=True):
    results: list[OwnSanction]


@extend_schema(request=NewReportSerializer, responses={201: NewReport})
@api_view(["POST"])
def reports(request: Request) -> Response:
    """Report a player, a club or a night. A report about a player may name a match or a chat line."""
    asked = read(NewReportSerializer, request)
    club = find_club(asked["club"], request.user.pk) if "club" in asked else None
    about = find_night(asked["night"]) if "night" in asked else club
    REPORTS_FROM_ONE_ADDRESS.spend(client_address(request))
    report = file_report(
        signed_in(request),
        responsible_for(about) if about else find_user(asked["username"]),
        asked["reason"],
        match_id=asked["match"],
        line_id=asked["message"],
        text=asked["text"] or "",
        about=about,
    )
    return Response(from_row(NewReport, report), 201)


@extend_schema(operation_id="sanctions_list", responses=OwnSanctions)
@api_view()
@permission_classes([IsAuthenticated])
def sanctions(request: Request) -> Response:
    """List your sanctions, the latest first."""
    own = signed_in(request).sanctions.select_related("appeal")
    return Response(OwnSanctions([from_row(OwnSanction, sanction) for sanction in own]))


@extend_schema(request=None, responses=OwnSanction)
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def acknowledge(request: Request, sanction_id: int) -> Response:
    """Confirm that you have read a warning, or the notice that your name was changed."""
    return Response(from_row(OwnSanction, discipline.acknowledge(signed_in(request), sanction_id)))


@extend_schema(request=OwnAppealSerializer, responses={201: OwnSanction})
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def appeal(request: Request, sanction_id: int) -> Response:
    """Appeal against one of your sanctions. Each sanction may be appealed once."""
    sanction = discipline.appeal(signed_in(request), sanction_id, read(OwnAppealSerializer, request)["text"])
    return Response(from_row(OwnSanction, sanction), 201)


@LONG_READS
@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view()
@permission_classes([IsAuthenticated])
def export_data(request: Request) -> Response:
    """Download a copy of your data."""
    EXPORTS.spend(request.user.pk)
    headers = {"Content-Disposition": 'attachment; filename="taproom-data.json"'}
    return Response(export.data_of(signed_in(request)), headers=headers)
