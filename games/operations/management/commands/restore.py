import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.jobs.startup import claim_data_folder
from games.matches.models import Match, Status
from games.operations.backups.archive import BadBackup
from games.operations.backups.restoring import restore


class Command(BaseCommand):
    help = "Fill a new site from a backup, whichever database or earlier release it was made on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="what `taproom backup` wrote, or - for standard input")
        parser.add_argument("--abort-live", action="store_true", help="abort the matches that were under way")

    def handle(self, *, file: str, abort_live: bool, **options: Any) -> None:
        try:
            source = nullcontext(sys.stdin.buffer) if file == "-" else Path(file).expanduser().open("rb")
            with source as backup, claim_data_folder():
                header = restore(backup, abort_live=abort_live)
        except BadBackup as error:
            raise CommandError(f"Cannot restore {file}. {error}") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored the site as it was at {header.made_at:%Y-%m-%d %H:%M:%S} UTC.")
        self._adopt(header.secret_key)
        if abort_live:
            self.stdout.write("The matches that were under way are aborted.")
        elif header.moving:
            self.stdout.write("It was backed up for a move, so its matches carry on as they were.")
        elif unrated := Match.objects.filter(status=Status.PLAYING).count():
            self.stdout.write(f"Matches that carry on unrated, as their cards may be known: {unrated:,}.")

    def _adopt(self, secret_key: str) -> None:
        if settings.TAPROOM_SECRET_KEY_FILE:
            settings.TAPROOM_SECRET_KEY_FILE.write_text(secret_key, encoding="utf-8")
        elif secret_key != settings.SECRET_KEY:
            self.stderr.write(
                "TAPROOM_SECRET_KEY is not the old site's key, so everyone is signed out, and guests lose "
                'their seats. The old key is "secret_key" in the first line of the unzipped backup.'
            )
