from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from config.batches import batched
from games.matches import endings
from games.matches.models import OVER, Match
from games.nights.models import Night, Scorecard
from games.nights.tournaments import review_trophies
from games.operations.rebuilding import Unreadable, dealt_matches, rebuild_match, rebuild_scorecard
from games.ratings.rebuilding import Progress, rebuild as rebuild_ratings


class Command(BaseCommand):
    help = "Work out every result, rating and trophy again from the logs, and report what differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; exit with 1 if any differ")

    def handle(self, *, check: bool, **options: Any) -> None:
        progress = partial(tqdm, disable=None, leave=False)
        match_ids = dealt_matches()
        differences, unreadable = 0, 0
        card_ids = list(Scorecard.objects.order_by("pk").values_list("pk", flat=True))
        for rebuild, keys, label in (
            (rebuild_match, match_ids, "Matches"),
            (rebuild_scorecard, card_ids, "Scorecards"),
        ):
            for key in progress(keys, label):
                try:
                    differences += self._report(rebuild(key, check=check))
                except Unreadable as error:
                    unreadable += self._report([error])
        if unreadable:
            raise CommandError(f"Logs that do not replay: {unreadable:,}. Ratings were left as they are.")
        if check and differences:
            self.stdout.write("Ratings rest on those rows, so they were not checked.")
        else:
            differences += self._report(rebuild_ratings(check=check, progress=progress))
            differences += self._report(review_trophies(Night.objects.all(), check=check))
        if not check:
            self._replay_endings(progress)
        if not differences:
            self.stdout.write(f"Everything agrees with the log. Matches replayed: {len(match_ids):,}.")
        elif check:
            raise CommandError(f"Differences from the log: {differences:,}. Nothing was changed.")
        else:
            self.stdout.write(f"Differences put right: {differences:,}.")

    def _replay_endings(self, progress: Progress) -> None:
        ended = list(Match.objects.filter(status__in=OVER).order_by("ended_at").values_list("pk", flat=True))
        failures = sum(map(endings.replay, progress(batched(ended, endings.BATCH), "Endings")))
        if failures:
            raise CommandError(f"An end handler failed {failures:,} times; the log says which, and why.")

    def _report(self, findings: list[Any]) -> int:
        for finding in findings:
            self.stdout.write(str(finding))
        return len(findings)
