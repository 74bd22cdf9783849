"""The push services that the site will talk to. An endpoint is an address that a user supplies."""

import re

from django.conf import settings

BUILT_IN_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",  # Chromium, and Chrome outside its stable channel
    "*.push.apple.com",
    "*.notify.windows.com",
    "updates.push.services.mozilla.com",
)

_LABELS = r"(?:[a-z0-9-]{1,63}\.){1,8}"


def service_of(endpoint: str) -> str | None:
    """The entry that allows it. The whole address is matched, so that no two parsers can disagree on it."""
    for entry in (*BUILT_IN_SERVICES, *settings.TAPROOM_PUSH_SERVICES):
        origin = re.escape(entry if "://" in entry else f"https://{entry}").replace(r"\*\.", _LABELS)
        port = "" if "://" in entry or ":" in entry else "(?::443)?"
        if re.fullmatch(rf"{origin}{port}/[!-~]*", endpoint, re.IGNORECASE | re.ASCII):
            return entry
    return None
