"""When a process runs short of open files, spectators make way for players."""

import logging
import time

from django.utils.translation import gettext as _

from config.process import open_files
from config.refusal import Refusal

logger = logging.getLogger(__name__)

WARN_EVERY_SECONDS = 60

_quiet_until = 0.0


def no_room() -> Refusal:
    return Refusal("server_full", _("The server is too full for more spectators. Try again later."), 503)


def require_room_to_spare() -> None:
    """Refuse a socket that nobody needs in order to play, if open files are running short."""
    global _quiet_until
    if not open_files.running_short():
        return
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + WARN_EVERY_SECONDS
        logger.warning(
            "Near the limit of %d open files, so spectators are refused. Raise `ulimit -n`.",
            open_files.limit(),
        )
    raise no_room()
