"""A year of made-up ranked results, with no logs behind them. It runs in the site's own Django."""

from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match, Seat
from games.ratings import totals
from games.ratings.calculation import calculate
from games.ratings.changes import store
from games.ratings.models import Result
from games.rules import all_games
from tests.support.cast import browser_for, person

PLAYERS = 1000
YEAR = timedelta(days=365)


def fill(count):
    """The first player is in one match in ten. Returns a superuser's session."""
    rng, start = Random(1), timezone.now() - YEAR - timedelta(hours=1)
    users = User.objects.bulk_create(User(username=f"regular{number}") for number in range(PLAYERS))
    for first in range(0, count, 2000):
        rows = [_match(rng, users, start + YEAR * n / count) for n in range(first, min(count, first + 2000))]
        with transaction.atomic():
            for model, lists in zip((Match, Seat, Result), zip(*rows, strict=True), strict=True):
                model.objects.bulk_create(row for each in lists for row in each)
            for game in all_games():
                store(calculate(game, rows[0][0][0].ended_at).changes)
    for first in range(0, PLAYERS, 50):
        store(totals.changes_from_recount([user.pk for user in users[first : first + 50]]))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over a year
    return browser_for(person("landlord", is_staff=True, is_superuser=True)).cookies["sessionid"].value


def _match(rng, users, at):
    seated = [users[0] if rng.random() < 0.1 else rng.choice(users[1:500]), rng.choice(users[500:])]
    rng.shuffle(seated)
    game, forfeit = rng.choice(list(all_games())), "resigned" * (rng.random() < 0.05)
    match = Match(game=game, rules={}, clock=30, join_within=20, ranked=True, status="finished", settled=True)
    match.created_at = match.started_at = match.ended_at = at
    seats, results = [], []
    for number, user in enumerate(seated):
        common = {"match": match, "user": user, "place": number + 1}
        seats.append(Seat(chair=number, number=number, present=True, forfeit=forfeit * number, **common))
        opponents = [[seated[1 - number].pk, 2 - number]]
        facts = {"game": game, "ended_at": at, "ranked": True, "private": False, "players": 2, "tally": {}}
        results.append(Result(seat=number, opponents=opponents, **facts, **common))
    return [match], seats, results
