"""Which build of the front end is installed."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings


@cache
def build_id() -> str:
    """It goes in the scripts' addresses, so that no cache can answer with an earlier release's."""
    bundle = Path(settings.BASE_DIR, "frontend", "static", "bundle")
    files = sorted(file for file in bundle.rglob("*") if file.suffix in (".js", ".css"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
