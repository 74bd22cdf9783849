from typing import Any

from django.core.management import BaseCommand

from config.db.connections import migrate
from games.operations.backups.moving import reopen


class Command(BaseCommand):
    help = "Let this copy serve again after `backup --moving`. Matches under way carry on unrated."

    def handle(self, **options: Any) -> None:
        migrate()
        if reopen():
            self.stdout.write("This copy can serve again. Matches that were under way carry on unrated.")
        else:
            self.stdout.write("This site was not closed for a move, so nothing has changed.")
