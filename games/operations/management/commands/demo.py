from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from accounts.models import User
from config.db.connections import migrate
from games.matches import endings
from games.moderation.models import Report
from games.nights.models import Club
from games.operations.demo import matches, moderation, nights
from games.ratings.scale import PROVISIONAL_MATCHES

MOST_ROUNDS = 1000


class Command(BaseCommand):
    help = "Fill an empty site with demo accounts, matches played by bots, a club, a tournament and reports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--rounds",
            type=int,
            default=PROVISIONAL_MATCHES + 2,
            help="matches of each game for each account",
        )

    def handle(self, *, rounds: int, verbosity: int, **options: Any) -> None:
        if not 0 <= rounds <= MOST_ROUNDS:
            raise CommandError(f"--rounds is from 0 to {MOST_ROUNDS}.")
        migrate()
        _require_no_real_data()
        users, rng = matches.accounts(), Random()
        if not Report.objects.exists():
            moderation.create_cases(users, rng)
        if not Club.objects.exists():
            nights.create_nights(users, rng)
        fixtures = list(matches.fixtures(users, rounds, rng))
        for game, seated in tqdm(fixtures, unit=" matches", disable=None if verbosity else True):
            matches.play_match(game, seated, rng)
        endings.settle()
        self.stdout.write(f"{len(users)} demo accounts have played. See /leaderboard/, /nights/ and /admin/.")


def _require_no_real_data() -> None:
    """Stop if the site has real players. Staff are allowed, since someone must open the admin."""
    advice = "Point TAPROOM_DATA at a new folder to try the demo."
    real = User.objects.filter(is_demo=False)
    if real.filter(is_staff=False).exists() or real.filter(seats__isnull=False).exists():
        raise CommandError(f"This site has real players or matches, so nothing was added. {advice}")
    if real.filter(username__istartswith="demo-").exists():
        raise CommandError(f"A real account's name starts with demo-, so nothing was added. {advice}")
