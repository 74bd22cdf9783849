"""Serving a link as a QR code."""

import segno
from django.http import HttpResponse


def code_response(link: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    segno.make_qr(link).save(response, kind="svg", omitsize=True, light="#fff")  # type: ignore[arg-type]
    return response
