from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.matches.clocks import heartbeats
from games.matches.models import MAX_FAILURES, Match
from tests.support.cast import play_on, start_match

TOKEN = "a token for the scraper"


@pytest.fixture
def scrape(client, settings):
    settings.TAPROOM_METRICS_TOKEN = TOKEN

    def scrape():
        text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return {" ".join([name, *labels.values()]): value for name, labels, value, *_ in samples}

    return scrape


def test_there_are_no_metrics_until_a_token_is_set(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"])
def test_only_the_token_opens_them(client, scrape, header):
    response = client.get("/metrics", headers={"Authorization": header})
    assert (response.status_code, response.json()["code"]) == (401, "not_authenticated")


def test_they_count_what_is_happening(scrape, host, visitor):
    finished = play_on(start_match(host, visitor, game="mia"))
    stuck, late = (start_match(host, visitor, game="mia").header.id for _ in range(2))
    Match.objects.filter(pk=stuck).update(failures=MAX_FAILURES, wake_at=None)
    Match.objects.filter(pk=late).update(wake_at=timezone.now() - timedelta(hours=1))
    heartbeats.record_heartbeat(heartbeats.Role.THINKING)
    figures = scrape()
    assert figures["taproom_matches mia playing"] == 2
    assert figures["taproom_matches mia finished"] == figures["taproom_matches_unsettled"] == 1
    assert figures["taproom_matches shithead finished"] == 0
    assert figures["taproom_steps_total mia"] == finished.seq + 2
    assert figures["taproom_matches_set_aside"] == 1
    assert figures["taproom_overdue_seconds clock"] >= 3600
    assert figures["taproom_overdue_seconds bot"] == figures["taproom_working clock"] == 0
    assert figures["taproom_working database"] == 1


def test_a_missing_database_is_a_figure_and_not_an_error(scrape, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(heartbeats, "health", away)
    assert scrape() == {f"taproom_working {part}": 0 for part in ("database", "clock", "thinking")}
