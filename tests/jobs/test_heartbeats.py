"""What counts as an outage, with heartbeats driven by hand."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.matches.clocks import heartbeats
from games.matches.models import Outage
from tests.support.cast import start_match
from tests.support.ticks import claim_due


@pytest.fixture
def live_for(wait):
    def live_for(seconds, recorders, ticking=True):
        for _ in range(int(seconds * 2)):
            wait(0.5)
            for recorder in recorders:
                recorder.beat(3, 2)
            if ticking:
                heartbeats.heard_until()

    return live_for


@pytest.fixture
def webs(db, settings, live_for):
    """Two web processes and a ticking clock, just started."""
    settings.TAPROOM_EMBEDDED = False
    recorders = [heartbeats.HeartbeatRecorder(), heartbeats.HeartbeatRecorder()]
    live_for(1, recorders)
    Outage.objects.all().delete()
    return recorders


def outages():
    return [(each.cause, (each.ended_at - each.began_at).total_seconds()) for each in Outage.objects.all()]


def test_a_healthy_site_has_no_outages(webs, live_for):
    assert (heartbeats.health().web_processes, heartbeats.health().sockets) == (2, 6)
    live_for(20, webs)
    assert (outages(), heartbeats.heard_until(), heartbeats.health().clock_ok) == ([], timezone.now(), True)


def test_clocks_wait_for_a_silent_process_once_and_then_go_on_without_it(webs, live_for, host, visitor):
    start_match(host, visitor, clock=5)
    live_for(4, webs)
    live_for(3, webs[:1])
    assert claim_due(heartbeats.heard_until()) == []
    live_for(60, webs[:1])
    assert heartbeats.heard_until() == timezone.now()
    live_for(5, webs)
    assert outages() == [("a server stopped", 6.5)]


def test_a_process_that_froze_in_mid_beat_costs_no_second_outage(webs, live_for, monkeypatch):
    def freeze(*others):
        live_for(60, webs[:1])
        return False

    with monkeypatch.context() as patch:
        patch.setattr(webs[1], "_check_if_gone", freeze)
        webs[1].beat(0, 0)
    live_for(5, webs)
    assert (outages(), heartbeats.health().web_processes) == ([("a server stopped", 6.5)], 2)


def test_a_rolling_restart_is_no_outage(webs, live_for):
    for _ in webs:
        webs.pop(0).stop()
        live_for(1, webs)
        assert heartbeats.heard_until() < timezone.now(), "its players are on their way to the other"
        live_for(9, webs)
        webs.append(heartbeats.HeartbeatRecorder())
        live_for(0.5, webs)
    assert (outages(), heartbeats.heard_until(), heartbeats.health().web_processes) == ([], timezone.now(), 2)


@pytest.mark.parametrize("apart", [0, 1])
def test_stopping_every_process_is_an_outage_from_the_last_stop(webs, live_for, apart):
    webs[0].stop()
    live_for(apart, webs[1:])
    webs[1].stop()
    live_for(100, [])
    assert heartbeats.heard_until() is None
    live_for(5, [heartbeats.HeartbeatRecorder(), heartbeats.HeartbeatRecorder()])
    assert set(outages()) == {("a server restarted", 100.5)}


def test_a_killed_process_that_comes_straight_back_costs_only_its_absence(webs, live_for):
    live_for(3, [])
    live_for(10, [heartbeats.HeartbeatRecorder()])
    assert set(outages()) == {("a server stopped", 3.5)}


def test_a_short_stall_is_an_outage_before_any_timeout_can_fire(webs, live_for):
    before = timezone.now()
    live_for(3, webs[:1])
    assert heartbeats.heard_until() == before
    live_for(0.5, webs)
    assert outages() == [("a server stalled", 3.5)]


def test_after_a_hiccup_timeouts_wait_for_the_moves_that_queued_behind_it(webs, live_for):
    before = timezone.now()
    live_for(1, [])
    live_for(1, webs)
    assert heartbeats.heard_until() == before
    live_for(2, webs)
    assert (outages(), heartbeats.heard_until()) == ([], timezone.now())


def test_a_process_that_keeps_stalling_stops_being_waited_for(webs, live_for):
    for _ in range(3 * heartbeats.MAX_LONE_STALLS):
        live_for(3, webs[:1])
        live_for(1, webs)
    live_for(3, webs[:1])
    assert (len(outages()), heartbeats.heard_until()) == (heartbeats.MAX_LONE_STALLS - 1, timezone.now())


def test_the_only_process_is_waited_for_however_often_it_stalls(webs, live_for):
    webs.pop().stop()
    live_for(5, webs)
    for _ in range(10):
        live_for(3, [])
        live_for(1, webs)
    assert outages() == [("a server stalled", 3.5)] * 10


def test_a_gap_in_the_ticks_is_an_outage(webs, live_for):
    live_for(10, webs, ticking=False)
    assert not heartbeats.health().clock_ok
    live_for(3, webs)
    assert [cause for cause, _ in outages()] == ["the clock stopped"]


def test_a_missed_heartbeat_is_an_outage_however_short(webs, monkeypatch, wait):
    def fail(*beats):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(heartbeats.HeartbeatRecorder, "_store", fail)
        with pytest.raises(OperationalError):
            webs[0].beat(0, 0)
    assert webs[0].heard_until() is None
    wait(0.25)
    webs[0].beat(0, 0)
    assert outages() == [("the database was away", 0.25)]


def test_a_stall_is_not_hidden_by_the_time_going_back_meanwhile(webs, wait):
    wait(-8)
    wait(8)
    webs[0].beat(0, 0)
    assert outages() == [("a server stalled", 8)]


def test_a_machine_that_slept_gives_the_time_back(db, wait):
    recorder = heartbeats.HeartbeatRecorder()
    recorder.beat(0, 0)
    wait(3600)
    assert recorder.heard_until() is None
    recorder.beat(0, 0)
    assert Outage.objects.latest("pk").began_at == timezone.now() - timedelta(hours=1)
