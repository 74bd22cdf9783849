"""The API's exception handler, which answers every error with a code and a sentence."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from config.db.connections import DATABASE_ERRORS
from config.refusal import NotFound, Refusal, unavailable

logger = logging.getLogger(__name__)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Return the error response for an expected exception, or None to let Django answer with a 500."""
    refusal = _as_refusal(error)
    if refusal is None:
        return None
    # The schema and its browser have renderers of their own, which cannot read a struct.
    response = Response(msgspec.to_builtins(refusal.as_error_for(context["request"])), status=refusal.status)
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
            return NotFound("not_found", _("There is nothing at this address."))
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
    """Flatten DRF's nested validation errors into sentences that each start with the field's name."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = "" if key == "non_field_errors" else str(key)
            yield from _sentences(inner, ".".join(filter(None, (field, name))))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield (f"{field}: {detail}" if field else str(detail))[:300]
