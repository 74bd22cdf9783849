"""A night on real processes, which race and are killed."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import pytest

from tests.nights.counting import count_points
from tests.nights.evenings import MIA
from tests.support.players import is_over
from tests.support.processes import wait_until
from tests.support.sites import EmbeddedSite, ProductionSite

pytestmark = pytest.mark.long

BOOKS = """
from games.matches.models import Match, Seat
from games.nights.models import Fixture
result = [Match.objects.count(), Fixture.objects.count(), Seat.objects.count()]
"""


def gather(site, players, rounds, **terms):
    """Two organisers, on different web processes if there are two, the night's path and its players."""
    first, second, *others = site.accounts(
        "first", "second", *(f"player{number}" for number in range(players))
    )
    club = first.post("clubs/", name="Ours").json()["id"]
    night = first.post("nights/", name="Ours", rounds=[MIA] * rounds, clock=600, club=club, **terms).json()
    path = f"nights/{night['id']}/"
    second.post(f"{path}organisers/", key=first.get(f"{path}organisers/").json()["key"]).raise_for_status()
    for player in others:
        player.post(f"{path}join/").raise_for_status()
    return first, second, path, others


def sit_down(players, path):
    seats = [(player, player.get(path).json()["my_match"]) for player in players]
    for player, match_id in seats:
        player.join(match_id)
    return seats


def play_out(seats):
    """Returns each table's last frame."""
    last = {}
    while unfinished := [(player, match_id) for player, match_id in seats if match_id not in last]:
        for player, match_id in unfinished:
            while (frame := player.frame(match_id))["prompt"] is not None:
                player.act(frame)
            if is_over(frame):
                last[match_id] = frame
    return list(last.values())


def points(player, path):
    return {row["name"]: row["points"] for row in player.get(path).json()["standings"] if row["played"]}


def test_two_organisers_on_two_processes_and_the_timer_seat_each_round_once(start, postgres):
    site = start(ProductionSite(postgres=postgres))
    first, second, path, players = gather(site, 12, rounds=4, automatic=True)
    for number in (1, 2, 3):
        with ThreadPoolExecutor(8) as taps:
            answers = list(
                taps.map(lambda each, n=number: each.post(f"{path}next/", round=n), [first, second] * 4)
            )
            assert {(each.status_code, *each.json()["tables"]) for each in answers} == {
                (200, *answers[0].json()["tables"])
            }
            sit_down(players, path)
            calls = taps.map(
                lambda each, n=number: each.post(f"{path}time/", round=n, now=True), [first, second] * 4
            )
            assert {each.status_code for each in calls} == {200}
    screen = site.player(web=1).socket(path=f"/ws/{path}")
    while screen.message("night")["round"] < 4:  # which a worker seats
        pass
    assert site.python(BOOKS) == [12, 12, 48]
    assert "Traceback" not in site.output


@pytest.mark.parametrize("mode", ["embedded", "production"])
def test_a_night_survives_kill_9_while_it_seats_plays_and_calls_time(start, postgres, mode):
    site = start(EmbeddedSite() if mode == "embedded" else ProductionSite(1, postgres))
    first, _, path, players = gather(site, 8, rounds=4)
    rng, frames = Random(16), []

    def crash_during(route, **body):
        """Whatever was acknowledged is there afterwards, and asking again is harmless."""
        with ThreadPoolExecutor(1) as phone:
            sent = phone.submit(first.post, path + route, **body)
            time.sleep(rng.uniform(0, 0.06))
            for process in site.processes:
                process.kill()
        for process in site.processes:
            process.start(wait=False)
        for process in site.processes:
            process.wait_ready()
        with suppress(httpx.TransportError):
            assert sent.result().json()["tables"] == first.get(path).json()["tables"]
        return first.post(path + route, **body).raise_for_status().json()

    for number in (1, 2, 3, 4):
        tables = crash_during("next/", round=number)["tables"]
        seats = sit_down(players, path)
        if number % 2:
            assert not crash_during("time/", round=number, now=True)["in_play"]
        frames += play_out(seats)
        assert {frame["id"] for frame in frames[-2:]} == set(tables)
    wait_until(lambda: first.get("nights/").json()["mine"] == [], "the night to be marked as finished")
    league = f"clubs/{first.get(path).json()['club']['id']}/"
    assert points(first, path) == points(first, league) == pytest.approx(count_points(frames))
    assert all(first.get(f"matches/{frame['id']}/check/").json()["ok"] for frame in frames)
    assert site.python(BOOKS) == [8, 8, 32]
    site.taproom("rebuild", "--check")


def test_a_backup_taken_in_mid_round_goes_on_in_the_other_database(start, postgres, tmp_path):
    before = start(EmbeddedSite())
    first, _, path, players = gather(before, 4, rounds=3)
    first.post(f"{path}next/", round=1).raise_for_status()
    frames = play_out(sit_down(players, path))
    first.post(f"{path}next/", round=2).raise_for_status()
    seats, shown = sit_down(players, path), first.get(path).json()
    before.taproom("backup", tmp_path / "night.gz")
    before.web.kill()

    after = start(ProductionSite(1, postgres, restore=tmp_path / "night.gz"))
    first, *players = (after.player(each.token) for each in (first, *players))
    assert first.get(path).json() == shown
    frames += play_out([(player, match_id) for player, (_, match_id) in zip(players, seats, strict=True)])
    first.post(f"{path}next/", round=3).raise_for_status()
    frames += play_out(sit_down(players, path))
    assert points(first, f"clubs/{shown['club']['id']}/") == pytest.approx(count_points(frames))
