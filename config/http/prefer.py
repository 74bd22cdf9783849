"""Reads the `Prefer` header, with which a client asks for optional behaviour (RFC 7240)."""

from django.http import HttpRequest


def prefers(request: HttpRequest, preference: str) -> bool:
    return preference in (each.strip() for each in request.headers.get("Prefer", "").split(","))
