"""Which build of the front end is installed, and what its pages load."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec
from django.conf import settings
from msgspec import Struct

BUILT = Path(settings.BASE_DIR, "frontend", "static", "bundle")


class Bundle(Struct, frozen=True):
    """Files' names, each after those that it needs."""

    scripts: list[str]
    styles: list[str]
    words: dict[str, str]  # by language


class Manifest(Struct, frozen=True):
    """As frontend/build.mjs writes it. Every name that it gives has a fingerprint."""

    bundles: dict[str, Bundle]
    files: dict[str, str]


def manifest() -> Manifest:
    return _read()[0]


def build_id() -> str:
    return _read()[1]


def _read() -> tuple[Manifest, str]:
    """While debugging, a new build needs no restart."""
    return _read_once.__wrapped__() if settings.DEBUG else _read_once()


@cache
def _read_once() -> tuple[Manifest, str]:
    text = (BUILT / "manifest.json").read_bytes()
    return msgspec.json.decode(text, type=Manifest), hashlib.sha256(text).hexdigest()[:12]
