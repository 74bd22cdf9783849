"""Reading the environment, with a clear message for whatever is wrong in it."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_YES, _NO = {"on", "true", "yes", "1"}, {"off", "false", "no", "0"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _YES | _NO:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in _YES if value else default


def number(name: str, default: float, minimum: float = 0) -> float:
    with suppress(ValueError):
        value = float(text(name, str(default)))
        if minimum <= value < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number, {minimum:g} or more, not {text(name)!r}.")


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    # The value is left out, as it may hold a password.
    raise ImproperlyConfigured(f"{name} must be a valid address that starts with {schemes[0]}://.")


def data_folder() -> Path:
    folder = Path(text("TAPROOM_DATA") or user_data_path("taproom")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"TAPROOM_DATA: cannot use {folder} ({error.strerror}).") from None
    return folder


def stored_secret(path: Path) -> str:
    """The secret in that file, made on first use. Processes that start together agree on one."""
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                path.hardlink_to(draft.name)
        return path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error.strerror}).") from None
