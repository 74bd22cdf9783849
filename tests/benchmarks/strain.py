"""What SQLite's checkpoints, a long night, many outages and abandoned requests cost, on SQLite."""

import argparse
import socket
import time
from contextlib import ExitStack
from statistics import median

import psutil

from tests.benchmarks.load import add_against, contenders
from tests.support.sites import EmbeddedSite

CHECKPOINTS = """
import time
from django.conf import settings
due, settings.TAPROOM_WAL_BYTES = settings.TAPROOM_WAL_BYTES, 2**40  # so that only this script runs them
from django.db import connection
from games.operations.checkpoints import checkpoint
from tests.support.cast import play_on, start_match
result, log = [], connection.settings_dict["NAME"].with_name("taproom.sqlite3-wal")
connection.cursor().execute("PRAGMA journal_size_limit=0")
while len(result) < 20:
    play_on(start_match("easy", "easy", game="mia"), 20)
    if log.stat().st_size > due:
        began = time.perf_counter()
        checkpoint()
        result.append(time.perf_counter() - began)
"""

NIGHT = """
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from accounts.auth.tokens import issue_token
from games.matches.models import Match, NotificationCheck, Seat
from games.nights.night import commands, programme
from tests.nights.evenings import people
with transaction.atomic():
    players = people(250, "night{rounds}_")
    night = commands.open_night(players[0], "Thursday", [programme.new_round("mia") for _ in range(30)])
    night.attendees.update(state="in")
    for player in players[1:]:
        night.attendees.create(user=player, state="in")
    for number in range({rounds}):
        commands.seat_round(night.pk, players[0], number + 1)
        Seat.objects.filter(match__status="open").update(present=True, place=F("chair") + 1)
        Match.objects.filter(status="open").update(status="finished", settled=True, ended_at=timezone.now())
    NotificationCheck.objects.all().delete()
result = night.pk, issue_token(players[1])
"""

SLOW_MATCHES = """
from django.test import Client
from tests.support.cast import person, start_match
host, visitor, browser = person("host"), person("visitor"), Client()
for _ in range(99):
    start_match(host, visitor, game="mia", clock=7 * 86400)
browser.force_login(host)
result = "sessionid=" + browser.cookies["sessionid"].value
"""

OUTAGES = """
from datetime import timedelta
from django.utils import timezone
from games.matches.models import Outage
starts = (timezone.now() + timedelta(milliseconds=2 * number) for number in range(1000))
Outage.objects.bulk_create(Outage(began_at=at, ended_at=at + timedelta(milliseconds=1)) for at in starts)
"""


def milliseconds(request):
    """The median of 21, after one that warms the caches."""
    seconds = []
    for _ in range(22):
        began = time.perf_counter()
        request().raise_for_status()
        seconds.append(time.perf_counter() - began)
    return f"{1000 * median(seconds[1:]):.0f} ms"


def checkpoints(site):
    site.web.stop()
    pauses = site.python(CHECKPOINTS)
    yield f"A checkpoint: {1000 * median(pauses):.0f} ms, and at most {1000 * max(pauses):.0f} ms"


def rounds(site):
    for played in (1, 10, 29):
        night, token = site.python(NIGHT.format(rounds=played))
        player, path = site.player(token), f"nights/{night}/"
        read = milliseconds(lambda player=player, path=path: player.get(path))
        back = milliseconds(
            lambda player=player, path=path: player.post(f"{path}rest/") and player.post(f"{path}join/")
        )
        yield f"250 players after {played} rounds: reading {read}, sitting out and coming back {back}"


def outages(site):
    cookie, visitor = {"Cookie": site.python(SLOW_MATCHES)}, site.player()
    time.sleep(5)  # for their notifications
    yield f"A home page with 99 slow matches: {milliseconds(lambda: visitor.get('/', cookie))}"
    site.python(OUTAGES)
    yield f"The same, each through 1,000 outages: {milliseconds(lambda: visitor.get('/', cookie))}"


def abandoned(site):
    night, _token = site.python(NIGHT.format(rounds=2))
    server = psutil.Process(site.web.pid)
    before = sum(server.cpu_times()[:2])
    with ExitStack() as connections:
        for _ in range(200):
            client = connections.enter_context(socket.create_connection(("127.0.0.1", site.web.port)))
            client.sendall(f"GET /api/v1/nights/{night}/ HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        time.sleep(0.3)
    site.player().get("/")  # it queues behind them
    yield f"200 requests that are closed after 0.3 s: {sum(server.cpu_times()[:2]) - before:.1f} s of CPU"


if __name__ == "__main__":
    scenarios = {each.__name__: each for each in (checkpoints, rounds, outages, abandoned)}
    parser = argparse.ArgumentParser("python -m tests.benchmarks.strain", description=__doc__)
    parser.add_argument("scenario", choices=scenarios)
    add_against(parser)
    options = parser.parse_args()
    for name, taproom in contenders(options).items():
        with EmbeddedSite(taproom=taproom) as running:
            for line in scenarios[options.scenario](running):
                print(f"{name}: {line}")
