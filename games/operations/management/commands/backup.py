import os
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.operations.backups.moving import closing_for_a_move
from games.operations.backups.saving import back_up


class Command(BaseCommand):
    help = "Write the whole site to one file. It is safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, such as taproom.jsonl.gz, or - for standard output")
        parser.add_argument(
            "--moving",
            action="store_true",
            help="for a stopped site that is moving: its matches stay rated, and this copy stops serving",
        )

    def handle(self, *, file: str, moving: bool, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Name a file, or redirect the output.")
        try:
            with closing_for_a_move() if moving else nullcontext():
                if file == "-":
                    back_up(sys.stdout.buffer, moving=moving)
                else:
                    _save(Path(file).expanduser(), moving)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        if file != "-":
            self.stdout.write(f"Saved {file}. It holds the site's secrets, so keep it private.")
            if moving:
                self.stdout.write("This copy no longer serves. `taproom reopen` calls the move off.")


def _save(path: Path, moving: bool) -> None:
    """Write the backup to a new file, which appears whole or not at all. Only its owner may read it."""
    if path.exists():
        raise CommandError(f"{path} already exists. Name a new file.")
    with tempfile.TemporaryDirectory(prefix=".taproom-backup-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            back_up(file, moving=moving)
            os.fsync(file.fileno())
        draft.rename(path)
