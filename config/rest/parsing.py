"""How the API reads requests, and answers every error with a code and a sentence."""

import logging
from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from config.db.connections import DATABASE_ERRORS
from config.refusal import Refusal, unavailable
from config.rest.strict_json import MAX_BODY_BYTES, read_object

logger = logging.getLogger(__name__)


class StrictJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        return read_object(stream.read(MAX_BODY_BYTES + 1))


class OptionalJSONParser(StrictJSONParser):
    """A parser for a route whose body is optional. It reads `null` and `[]` as an empty object."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        raw = stream.read(MAX_BODY_BYTES + 1)
        return read_object(raw) if b"{" in raw else {}


def read(serializer: type[Serializer[Any]], request: Request, *, partial: bool = False) -> dict[str, Any]:
    return _validated(serializer(data=request.data, partial=partial))


def read_query(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    return _validated(serializer(data=request.query_params))


def read_if_any(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    """Validate an optional body. One that is not JSON is ignored."""
    is_json = request.content_type.startswith("application/json")
    return read(serializer, request) if is_json else {}


def _validated(bound: Serializer[Any]) -> dict[str, Any]:
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> Response | None:
    refusal = _as_refusal(error)
    if refusal is None:
        return None
    response = Response(refusal.as_json_for(context["request"]), status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after:
        response["Retry-After"] = str(refusal.retry_after)
    return response


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case Http404():
            return Refusal("not_found", _("There is nothing at this address."), 404)
        case PermissionDenied():
            return Refusal("permission_denied", _("You may not do that."), 403)
        case exceptions.NotAuthenticated():
            detail = _("You are not signed in. A program sends 'Authorization: Bearer TOKEN'.")
            return Refusal("not_authenticated", detail, 401, plain=_("You are no longer signed in."))
        case exceptions.PermissionDenied() if str(error.detail).startswith("CSRF"):
            plain = _("This page is out of date, or cookies are blocked. Reload it and try again.")
            return Refusal("permission_denied", str(error.detail), 403, plain=plain)
        case exceptions.ValidationError():
            return Refusal("invalid", " ".join(list(_sentences(error.detail))[:5]))
        case exceptions.APIException():
            code = getattr(error.detail, "code", None) or error.default_code
            return Refusal(code, str(error.detail), error.status_code)
        case _ if isinstance(error, DATABASE_ERRORS):
            logger.error("The database failed a request: %s", error)
            return unavailable()
    return None


def _sentences(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = "" if key == "non_field_errors" else str(key)
            yield from _sentences(inner, ".".join(filter(None, (field, name))))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield (f"{field}: {detail}" if field else str(detail))[:300]
