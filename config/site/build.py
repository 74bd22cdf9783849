"""Reading the front end's build manifest, which lists the files that each page loads."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec
from django.conf import settings
from msgspec import Struct

BUILT = Path(settings.BASE_DIR, "frontend", "static", "bundle")


class Bundle(Struct, frozen=True):
    """The names of a bundle's files, in the order in which they must be loaded."""

    scripts: list[str]
    styles: list[str]
    words: dict[str, str]  # the file of translations for each language


class Manifest(Struct, frozen=True):
    """The manifest that frontend/build.mjs writes. Each file name in it includes a hash of the contents."""

    bundles: dict[str, Bundle]
    files: dict[str, str]


def manifest() -> Manifest:
    return _read()[0]


def build_id() -> str:
    return _read()[1]


def _read() -> tuple[Manifest, str]:
    """Return the manifest and its hash. Debug mode reads it each time, so a new build needs no restart."""
    return _read_once.__wrapped__() if settings.DEBUG else _read_once()


@cache
def _read_once() -> tuple[Manifest, str]:
    text = (BUILT / "manifest.json").read_bytes()
    return msgspec.json.decode(text, type=Manifest), hashlib.sha256(text).hexdigest()[:12]
