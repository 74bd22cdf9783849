from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from games.matches import uptime
from games.matches.models import Heartbeat


def test_a_site_whose_parts_all_work_is_healthy(client, db):
    uptime.note_working(uptime.Role.CLOCK, uptime.Role.THINKING)
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (
        200,
        {"database": True, "clock": True, "thinking": True},
    )


def test_a_stopped_clock_is_named(client, db):
    uptime.note_working(uptime.Role.CLOCK, uptime.Role.THINKING)
    Heartbeat.objects.filter(role="clock").update(beat_at=timezone.now() - timedelta(minutes=1))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["clock"]) == (503, False)


def test_a_missing_database_is_named(client, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(uptime, "health", away)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)


def test_an_embedded_site_is_healthy_as_soon_as_it_answers(embedded_site):
    assert embedded_site.player().get("/healthz").status_code == 200
