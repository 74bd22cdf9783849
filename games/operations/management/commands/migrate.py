"""Django's `migrate` command, made safe to interrupt."""

from typing import Any

from django.core.management.commands import migrate

from config.process import interruptions


class Command(migrate.Command):
    def migration_progress_callback(self, action: str, *about: Any, **more: Any) -> None:
        """Hold back interruptions during each migration.

        Django records a migration after committing it. Stopping in between would break the next start.
        """
        if action in ("apply_start", "unapply_start"):
            interruptions.defer()
        super().migration_progress_callback(action, *about, **more)
        if action in ("apply_success", "unapply_success"):
            interruptions.allow()
