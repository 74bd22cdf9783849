import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.operations.backups.saving import CannotBackUp, back_up


class Command(BaseCommand):
    help = "Write the whole site to one file. It is safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, such as taproom.jsonl.gz, or - for standard output")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            if file != "-":
                self._save(Path(file).expanduser())
            elif sys.stdout.isatty():
                raise CommandError("A backup is not text. Name a file, or redirect the output.")
            else:
                back_up(sys.stdout.buffer)
        except CannotBackUp as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None

    def _save(self, path: Path) -> None:
        """The file appears whole or not at all, and only its owner may read it."""
        if path.exists():
            raise CommandError(f"{path} already exists. Name a new file.")
        with tempfile.TemporaryDirectory(prefix=".taproom-backup-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                back_up(file)
                os.fsync(file.fileno())
            draft.rename(path)
        self.stdout.write(f"Saved {path}. It holds the site's secrets, so keep it private.")
