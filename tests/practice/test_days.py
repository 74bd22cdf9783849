"""Daily puzzles and streaks follow the player's own days."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.practice.models import Attempt
from tests.practice.test_puzzles import daily, in_zone, next_one, record, solve
from tests.support.cast import api_for

pytestmark = pytest.mark.usefixtures("db", "thinking_here", "easy_dailies")

LOS_ANGELES, SYDNEY = in_zone("America/Los_Angeles"), in_zone("Australia/Sydney")


def at(day, hour):
    return time_machine.travel(datetime(2030, 1, day, hour, tzinfo=UTC), tick=False)


def play_at(day, hour, user, **zone):
    with at(day, hour):
        return solve(user, daily(**zone), **zone)["streak"]


def test_an_afternoon_and_the_next_evening_in_los_angeles_are_two_days_in_a_row(host):
    assert [play_at(1, 22, host, **LOS_ANGELES), play_at(3, 3, host, **LOS_ANGELES)] == [1, 2]


def test_each_player_gets_the_puzzle_of_their_own_date_and_is_told_when_it_ends():
    with at(2, 14):
        shown = [daily(**zone) for zone in (LOS_ANGELES, {}, SYDNEY)]
        practice = api_for().get("/api/v1/practice/", headers=SYDNEY).json()
    assert [(each["day"], each["ends_at"]) for each in shown] == [
        ("2030-01-02", "2030-01-03T08:00:00Z"),
        ("2030-01-02", "2030-01-03T00:00:00Z"),
        ("2030-01-03", "2030-01-03T13:00:00Z"),
    ]
    assert shown[0]["id"] == shown[1]["id"] != shown[2]["id"]
    assert practice["next_puzzles_at"] == shown[2]["ends_at"]


def test_a_missed_day_still_ends_a_streak(host):
    assert [play_at(day, 1, host, **SYDNEY) for day in (1, 2, 4)] == [1, 2, 1]


def test_tomorrows_puzzle_from_a_friend_further_east_does_not_cost_the_streak(host):
    play_at(2, 20, host, **LOS_ANGELES)
    with at(2, 21):
        solve(host, daily(**SYDNEY), **LOS_ANGELES)
    assert play_at(4, 20, host, **LOS_ANGELES) == 3


def test_a_puzzle_joins_the_endless_supply_only_when_its_day_is_over_everywhere():
    with at(1, 12):
        first = daily()
    with at(2, 11):
        assert next_one()["id"] != first["id"]
    with at(2, 12):
        assert next_one()["id"] == first["id"]


@pytest.mark.parametrize(
    ("zone", "hour", "next_day"), [(SYDNEY, 21, 3), (LOS_ANGELES, 3, 4)], ids=["east", "west"]
)
def test_a_streak_from_days_of_utc_goes_on_in_the_players_zone(host, zone, hour, next_day):
    """In the east the player's date is ahead of the puzzles they solved, and in the west it is behind."""
    assert [play_at(day, hour, host) for day in (1, 2)] == [1, 2]
    with at(3, hour):
        assert record(host, **zone)["streak"] == 2
    assert play_at(next_day, hour, host, **zone) == 3


@pytest.mark.long
def test_the_migration_keeps_the_answers_that_counted(transactional_db, host):
    play_at(1, 23, host)
    with at(2, 23):
        late = daily()
    with at(3, 0):
        solve(host, late), solve(host, next_one(after=late["id"]))
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    executor.migrate([("practice", "0001_initial")])
    MigrationExecutor(connection).migrate(latest)
    assert list(Attempt.objects.order_by("pk").values_list("in_time", flat=True)) == [True, False, False]
