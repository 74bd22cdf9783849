"""Reading the environment, with a clear message for whatever is wrong in it."""

import math
import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_YES, _NO = {"on", "true", "yes", "1"}, {"off", "false", "no", "0"}

# This collects the name of every variable that the settings have read.
KNOWN: set[str] = set()


def text(name: str, default: str = "") -> str:
    """Return a variable's value without quotes, which `docker run --env-file` and Windows leave in."""
    KNOWN.add(name)
    value = os.environ.get(name, "").strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        value = value[1:-1].strip()
    return value or default


def misspelt() -> dict[str, str]:
    """Return the variables that look like misspelt settings, each with the name that was probably meant."""
    unknown = [name for name in os.environ if name.upper().startswith("TAPROOM_") and name not in KNOWN]
    guesses = {name: get_close_matches(name.upper(), KNOWN, 1, cutoff=0.85) for name in unknown}
    return {name: meant[0] for name, meant in guesses.items() if meant}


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


def networks(name: str) -> list[str]:
    for item in items(name):
        try:
            if item != "*":
                ip_network(item)
        except ValueError:
            raise ImproperlyConfigured(
                f"{name} must list addresses or networks, like 127.0.0.1 or 10.0.0.0/8, not {item!r}."
            ) from None
    return items(name)


def hosts(name: str) -> list[str]:
    found = [item.lower().rstrip("/") for item in items(name)]
    for item in found:
        if not re.fullmatch(r"(https?://)?(\*\.)?[a-z0-9.-]{1,253}(:\d{1,5})?", item):
            raise ImproperlyConfigured(
                f"{name} must list hosts, like push.example.org or *.example.org, not {item!r}."
            )
    return found


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    # The value is left out, as it may hold a password.
    hint = " In a password, write / as %2F, # as %23 and ? as %3F." if "@" in text(name) else ""
    raise ImproperlyConfigured(f"{name} must be a valid address that starts with {schemes[0]}://.{hint}")


def data_folder() -> Path:
    folder = Path(text("TAPROOM_DATA") or user_data_path("taproom")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"TAPROOM_DATA: cannot use {folder} ({error.strerror}).") from None
    return folder


def stored_secret(path: Path) -> str:
    """Return the secret in that file, creating it on first use. Processes that race get the same one."""
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                path.hardlink_to(draft.name)
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error.strerror}).") from None
