"""What a night does with nobody asking."""

from datetime import timedelta

import pytest

from config import clock
from games.matches.clocks import heartbeats
from games.matches.clocks.outages import record_outage
from games.matches.models import Match
from games.nights.models import Night
from games.nights.night import rounds, timers
from tests.nights.evenings import MIA, ok, open_night, sit
from tests.support.cast import api_for

pytestmark = pytest.mark.django_db


def kinds(user):
    return [call["kind"] for call in api_for(user).get("/api/v1/calls/").json()["results"]]


def test_an_automatic_night_seats_each_later_round_after_a_break(host, visitor, time_machine):
    night = open_night(host, host, visitor, automatic=True)
    time_machine.shift(3600)
    assert night.run_timers()["round"] == 0
    night.play_round(1)
    time_machine.shift(28)
    assert (night.run_timers()["round"], night.get()["next_at"] is not None) == (1, True)
    time_machine.shift(3)
    assert night.run_timers()["round"] == 2
    night.play_round(2)
    night.run_timers()
    assert Night.objects.filter(wake_at=None).exclude(finished_at=None).exists()


def test_it_waits_for_a_second_player_and_by_hand_for_its_organiser(host, visitor, time_machine):
    automatic, by_hand = open_night(host, host, visitor, automatic=True), open_night(host, host, visitor)
    for night in (automatic, by_hand):
        night.play_round(1)
    ok(automatic.post(visitor, "rest"))
    time_machine.shift(600)
    assert [(each["round"], each["next_at"]) for each in (automatic.run_timers(), by_hand.run_timers())] == [
        (1, None)
    ] * 2
    assert automatic.join(visitor).run_timers()["round"] == 2


def test_last_orders_warn_the_tables_and_end_them_a_minute_later(host, visitor, time_machine):
    night = open_night(host, host, visitor, clock=600)
    sit(*night.seat(1))
    ends_at = ok(night.post(host, "time", round=1))["ends_at"]
    assert "last_orders" in kinds(visitor)
    time_machine.shift(58)
    assert ok(night.post(host, "time", round=1))["ends_at"] == ends_at
    assert night.run_timers()["in_play"]
    time_machine.shift(3)
    assert (night.run_timers()["in_play"], Match.objects.get().reason, kinds(visitor)) == (
        False,
        "time_called",
        [],
    )


def test_a_time_limit_calls_last_orders_by_itself(host, visitor, time_machine):
    night = open_night(host, host, visitor, clock=600, round_minutes=5)
    sit(*night.seat(1))
    for seconds, warned, in_play in ((235, False, True), (6, True, True), (61, False, False)):
        time_machine.shift(seconds)
        assert (night.run_timers()["in_play"], "last_orders" in kinds(visitor)) == (in_play, warned)


def test_an_outage_gives_the_break_back(host, visitor, time_machine):
    night = open_night(host, host, visitor, automatic=True)
    night.play_round(1)
    night.run_timers()
    began_at = clock.now()
    time_machine.shift(900)
    timers.run_nights()
    assert night.get()["round"] == 1, "No web process was working."
    record_outage("a server stopped", began_at, clock.now())
    heartbeats.record_heartbeat(heartbeats.Role.WEB)
    timers.run_nights()
    assert night.get()["round"] == 1
    time_machine.shift(31)
    heartbeats.record_heartbeat(heartbeats.Role.WEB)
    timers.run_nights()
    assert night.get()["round"] == 2


def test_a_forgotten_night_ends_by_itself(host, visitor, time_machine):
    played, unstarted = open_night(host, host, visitor), open_night(host)
    played.play_round(1)
    time_machine.shift(timedelta(hours=13))
    assert [each.run_timers()["status"] for each in (played, unstarted)] == ["finished", "open"]
    time_machine.shift(timedelta(days=30))
    assert unstarted.run_timers()["status"] == "finished"


def test_a_seating_that_fails_half_way_leaves_nothing_and_holds_up_no_other_night(
    host, visitor, time_machine, monkeypatch
):
    broken, sound = (open_night(host, host, visitor, rounds=[MIA] * 2, automatic=True) for _ in range(2))
    for night in (broken, sound):
        night.play_round(1)
    time_machine.shift(31)
    monkeypatch.setattr(rounds.tournaments, "schedule_next_week", lambda night: 1 / (night.pk != broken.id))
    heartbeats.record_heartbeat(heartbeats.Role.WEB)
    timers.run_nights()
    assert (broken.get()["round"], sound.get()["round"], Match.objects.count()) == (1, 2, 3)
