"""How deadlines follow from outages."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches.clocks import deadlines, heartbeats, outages
from games.matches.log import reader
from games.matches.log.snapshot import Downtime
from games.matches.models import Match, Outage
from games.matches.presenters import listing
from games.matches.presenters.frames import frame_for
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from tests.jobs.test_wake_ups import at_a_bots_turn, sources, tick
from tests.support.cast import play_on, start_match

START = datetime(2026, 1, 1, tzinfo=UTC)


def at(seconds):
    return None if seconds is None else START + timedelta(seconds=seconds)


def left(snapshot):
    return (frame_for(reader.load(snapshot.header.id), None).deadline - timezone.now()).total_seconds()


@pytest.mark.parametrize(
    ("clock", "breaks", "runs_out"),
    [
        (600, [], 600),
        (600, [(100, 110)], 610),
        (600, [(-50, -10)], 600),
        (600, [(-50, 10)], 610),
        (600, [(590, 595)], 655),
        (30, [(29, 31)], 61),
        (600, [(600, 700)], 600),
        (600, [(100, 200), (150, 250), (100, 200), (120, 130)], 750),
        (600, [(650, 660), (100, 200)], 720),
        (600, [(None, 1000)], 1600),
    ],
)
def test_only_lost_time_is_given_back_and_a_minute_or_the_clock_is_left(clock, breaks, runs_out):
    downtimes = [Downtime(at(began), at(ended)) for began, ended in breaks]
    assert deadlines.with_outages(START, timedelta(seconds=clock), downtimes) == at(runs_out)


def test_a_day_long_clock_runs_out_on_a_site_that_restarts_every_23_hours(host, visitor, wait):
    recorder = heartbeats.HeartbeatRecorder()
    recorder.beat(0, 0)
    snapshot = start_match(host, visitor, clock=86_400)
    wait(23 * 3600)
    recorder._beat_at, recorder._beat_monotonic = (
        timezone.now(),
        heartbeats.monotonic(),
    )  # it has been beating all along
    recorder.beat(0, 0)
    recorder.stop()
    wait(40)
    heartbeats.HeartbeatRecorder().beat(0, 0)
    assert left(snapshot) == 3600
    wait(3599)
    tick()
    assert sources() == []
    wait(1)
    tick()
    assert sources() == ["timeout"]


def test_recovery_touches_no_match(host, visitor, wait):
    heartbeats.HeartbeatRecorder().beat(0, 0)
    snapshot = start_match(host, visitor, clock=600)
    wait(100)
    with CaptureQueriesContext(connection) as queries:
        heartbeats.HeartbeatRecorder().beat(0, 0)
    assert not [query for query in queries if "matches_match" in query["sql"]]
    assert left(snapshot) == 600


def test_an_open_table_gets_the_time_back_too(host, wait):
    snapshot = seating.open_table(Terms("mia"), [host, None], host=host)
    wait(seating.JOIN_WITHIN + 100)
    outages.record_outage("a test", timezone.now() - timedelta(seconds=500), timezone.now())
    tick()
    assert (Match.objects.get().status, left(snapshot)) == ("open", 400)


def test_a_clock_runs_out_after_the_time_is_set_back(host, visitor, wait):
    snapshot = start_match(host, visitor, clock=30)
    wait(-3600)
    outages.correct_future_times()
    wait(10)
    outages.correct_future_times()
    tick()
    assert (left(snapshot), sources()) == (20, [])
    wait(20)
    tick()
    assert (left(snapshot), sources()) == (30, ["timeout"])


def test_matches_are_searched_for_future_times_only_after_a_jump(
    host, visitor, wait, django_assert_num_queries
):
    snapshot = start_match(host, visitor, clock=30)
    outages.look_for_time_set_back()
    wait(1)
    with django_assert_num_queries(0):
        outages.look_for_time_set_back()
    wait(-3600)
    outages.look_for_time_set_back()
    assert left(snapshot) == 30
    wait(outages.SETTLING_SECONDS)
    with django_assert_num_queries(0):
        outages.look_for_time_set_back()


def test_a_bot_plays_on_after_the_time_is_set_back(host, wait):
    seq = at_a_bots_turn(host).seq
    wait(-3600)
    outages.correct_future_times()
    tick()
    assert Match.objects.get().seq == seq + 1


def test_a_leap_forward_that_is_taken_back_leaves_no_clock_a_year_long(host, visitor, wait):
    recorder, year = heartbeats.HeartbeatRecorder(), 365 * 86_400
    recorder.beat(0, 0)
    snapshot = start_match(host, visitor, clock=30)
    for seconds in (year, -year):
        wait(seconds)
        recorder.beat(0, 0)
        outages.correct_future_times()
        tick()
    assert left(snapshot) == 30
    wait(30)
    tick()
    assert left(play_on(snapshot, steps=1)) == 30
    assert sources() == ["timeout", "player"]


def test_an_outage_is_forgotten_only_once_the_site_has_served_for_longer_than_any_clock(db):
    now, kept = timezone.now(), Outage.objects.order_by("pk").values_list("cause", flat=True)
    for cause, began, ended in (("old", 140, 139), ("just before the long one", 110, 105), ("long", 100, 2)):
        outages.record_outage(cause, now - timedelta(days=began), now - timedelta(days=ended))
    outages.forget_old_outages()
    assert list(kept.all()) == ["just before the long one", "long"]
    Outage.objects.update(began_at=None, ended_at=now - timedelta(days=200))
    outages.forget_old_outages()
    assert list(kept.all()) == ["long"]


def test_the_home_page_reads_slow_matches_and_outages_once_however_many_there_are(host, visitor):
    def listed(count):
        for _ in range(count):
            play_on(start_match(host, visitor, game="mia", rules={}, clock=86_400), 1)
        outages.record_outage("a restart", timezone.now(), timezone.now() + timedelta(seconds=1))
        with CaptureQueriesContext(connection) as queries:
            mine = [each for user in (host, visitor) for each in listing.tables_for(user.pk)["mine"]]
        turns = {each.id: each.deadline for each in mine if each.my_turn}
        assert turns == {pk: frame_for(reader.load(pk), None).deadline for pk in {each.id for each in mine}}
        return len(queries)

    assert listed(1) <= listed(reader.FEW) == listed(6)
