"""Django's `dbshell` command, made safe to run beside a server that uses SQLite."""

from typing import Any

from django.conf import settings
from django.core.management.commands import dbshell


class Command(dbshell.Command):
    def handle(self, **options: Any) -> None:
        """Turn off the SQLite shell's automatic checkpoints. `checkpoints.py` says why they are unsafe."""
        safely = ["-cmd", "PRAGMA wal_autocheckpoint=0"] if settings.TAPROOM_EMBEDDED else []
        super().handle(**options | {"parameters": [*safely, *options["parameters"]]})
