from typing import Any

from django.conf import settings
from django.core.management.commands import dbshell


class Command(dbshell.Command):
    def handle(self, **options: Any) -> None:
        """SQLite's own shell would run checkpoints beside the server. `checkpoints.py` says why not to."""
        safely = ["-cmd", "PRAGMA wal_autocheckpoint=0"] if settings.TAPROOM_EMBEDDED else []
        super().handle(**options | {"parameters": [*safely, *options["parameters"]]})
