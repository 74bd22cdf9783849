"""The push services that the site may send to.

A user supplies the address of a push endpoint. Without this list, they could make the server call any host.
"""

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
    """Return the entry of the list that allows this endpoint, or None.

    The pattern covers the whole address, so that no URL parser can read another host from it.
    """
    for entry in (*BUILT_IN_SERVICES, *settings.TAPROOM_PUSH_SERVICES):
        origin = re.escape(entry if "://" in entry else f"https://{entry}").replace(r"\*\.", _LABELS)
        port = "" if "://" in entry or ":" in entry else "(?::443)?"
        if re.fullmatch(rf"{origin}{port}/[!-~]*", endpoint, re.IGNORECASE | re.ASCII):
            return entry
    return None
