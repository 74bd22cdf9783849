"""Drawing a link as a QR code."""

from typing import Any

import segno
from django.http import HttpResponse

_LOOK: dict[str, Any] = {"omitsize": True, "light": "#fff"}


def code_response(link: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    segno.make_qr(link).save(response, kind="svg", **_LOOK)  # type: ignore[arg-type]
    return response


def code_as_data_uri(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(**_LOOK)
