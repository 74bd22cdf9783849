from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from games.matches.clocks import heartbeats
from games.matches.models import Heartbeat
from tests.support.processes import wait_until


def test_a_site_whose_parts_all_work_is_healthy(client, db):
    heartbeats.record_heartbeat(heartbeats.Role.CLOCK, heartbeats.Role.THINKING)
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (
        200,
        {"database": True, "clock": True, "thinking": True},
    )


def test_a_stopped_clock_is_named(client, db):
    heartbeats.record_heartbeat(heartbeats.Role.CLOCK, heartbeats.Role.THINKING)
    Heartbeat.objects.filter(role="clock").update(beat_at=timezone.now() - timedelta(minutes=1))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["clock"]) == (503, False)


def test_a_missing_database_is_named(client, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(heartbeats, "health", away)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)


def test_an_embedded_site_is_healthy(embedded_site):
    spectator = embedded_site.player()
    answer = wait_until(lambda: (answer := spectator.get("/healthz")).is_success and answer, "health")
    assert answer.json() == {"database": True, "clock": True, "thinking": True}


def test_the_command_asks_about_one_part_or_all(db, capsys):
    heartbeats.record_heartbeat(heartbeats.Role.THINKING)
    call_command("health", "thinking")
    assert capsys.readouterr().out == "Working: thinking.\n"
    with pytest.raises(CommandError, match=r"Not working: clock\."):
        call_command("health")
