from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from msgspec.structs import asdict

from games.operations.health import PARTS, check_parts


class Command(BaseCommand):
    help = "Say what /healthz would, without asking a web process. Exit with 1 if a part is not working."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("part", nargs="?", choices=PARTS, help="the only part to ask about")

    def handle(self, *, part: str | None, **options: Any) -> None:
        asked = {name: works for name, works in asdict(check_parts()).items() if part in (None, name)}
        if stopped := [name for name, works in asked.items() if not works]:
            raise CommandError(f"Not working: {', '.join(stopped)}.")
        self.stdout.write(f"Working: {', '.join(asked)}.")
