from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.ratings.rebuilding import rebuild

LISTED = 50


class Command(BaseCommand):
    help = "Work out every rating and statistic again from the log. It is safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; exit with 1 if any differ")

    def handle(self, *, check: bool, verbosity: int, **options: Any) -> None:
        differences = rebuild(check=check, progress=partial(tqdm, unit=" batches", disable=not verbosity))
        for difference in differences if verbosity > 1 else differences[:LISTED]:
            self.stdout.write(difference)
        if not differences:
            self.stdout.write("Every rating and statistic agrees with the log.")
        elif check:
            raise CommandError(f"Differences from the log: {len(differences):,}. Nothing was changed.")
        else:
            self.stdout.write(f"Differences put right: {len(differences):,}.")
