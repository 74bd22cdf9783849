"""Each handler hears of each ending, and of each voiding, until it has dealt with it."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext

from games.matches import endings
from games.matches.log import reader
from games.matches.models import Match, Receipt
from games.matches.setup import leaving
from games.ratings.models import Result
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, browser_for, forfeited_match, start_match

heard, poisoned = [], set()


def hear(name):
    def handle(matches):
        if name == "first" and poisoned & {match.pk for match in matches}:
            raise RuntimeError("A fault in a handler.")
        heard.extend((name, match.pk) for match in matches)

    return endings.EndHandler(name, handle)


FIRST, SECOND = hear("first"), hear("second")


@pytest.fixture(autouse=True)
def _listening(settings):
    heard.clear()
    poisoned.clear()
    settings.MATCH_END_HANDLERS = [f"{__name__}.FIRST", *settings.MATCH_END_HANDLERS, f"{__name__}.SECOND"]


def test_finished_and_aborted_matches_reach_each_handler_once_and_in_order(host, visitor):
    live = start_match(host, visitor).header.id
    finished = forfeited_match(host, visitor)
    closed = api_for(host).post("/api/v1/matches/", {"game": "mia", "seats": ["me", "open"]}).json()["id"]
    leaving.leave(closed, host)
    for _ in range(2):
        endings.settle_ended_matches()
    assert heard == [("first", finished), ("first", closed), ("second", finished), ("second", closed)]
    assert [match.pk for match in Match.objects.filter(settled=False)] == [live]


def test_a_failing_handler_holds_up_no_other_match_or_handler_and_is_tried_again(host, visitor, caplog):
    bad, good = forfeited_match(host, visitor), forfeited_match(host, visitor)
    poisoned.add(bad)
    endings.settle_ended_matches()
    assert heard == [("first", good), ("second", bad), ("second", good)]
    assert f"'first' failed on match {bad}" in caplog.text
    assert [match.pk for match in endings.unsettled()] == [bad]

    poisoned.clear()
    endings.settle_ended_matches()
    assert heard[3:] == [("first", bad)]
    assert not endings.unsettled().exists()


def test_a_voiding_is_heard_as_an_ending_is(host, visitor):
    voided, kept = forfeited_match(host, visitor), forfeited_match(host, visitor)
    endings.settle()
    heard.clear()
    void([voided])
    assert heard == [("first", voided), ("second", voided)]
    assert set(Result.objects.filter(void=False).values_list("match", flat=True)) == {kept}
    assert not endings.unsettled().exists()


def test_a_voiding_in_the_middle_of_a_hand_over_is_not_lost(host, visitor, monkeypatch):
    match_id, store = forfeited_match(host, visitor), endings._store
    with monkeypatch.context() as patch:
        patch.setattr(endings, "_store", lambda *given: (endings.unsettle([match_id]), store(*given)))
        endings.settle()
    endings.settle()
    assert heard.count(("second", match_id)) == 2


def test_rebuild_replays_every_ending_and_a_check_replays_none(host, visitor):
    match_id, quiet = forfeited_match(host, visitor), {"stdout": StringIO(), "stderr": StringIO()}
    endings.settle()
    rating = api_for().get("/api/v1/players/host/").json()
    call_command("rebuild", "--check", **quiet)
    assert len(heard) == 2
    call_command("rebuild", **quiet)
    assert heard[2:] == [("first", match_id), ("second", match_id)]
    assert api_for().get("/api/v1/players/host/").json() == rating

    poisoned.add(match_id)
    with pytest.raises(CommandError, match="An end handler failed"):
        call_command("rebuild", **quiet)


def test_no_page_writes_to_catch_up(host, visitor):
    match_id, api = forfeited_match(host, visitor), api_for(host)
    with CaptureQueriesContext(connection) as queries:
        for path in ("players/host/", "players/host/matches/", f"matches/{match_id}/ratings/", "me/export/"):
            assert api.get(f"/api/v1/{path}").status_code == 200
        assert browser_for().get("/players/host/").status_code == 200
    assert [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE"))] == []
    assert not Receipt.objects.exists()


def test_a_page_waits_for_a_match_that_has_just_ended(transactional_db, host, visitor, monkeypatch):
    forfeited_match(host, visitor)
    monkeypatch.setattr("time.sleep", lambda seconds: endings.settle_ended_matches())
    assert api_for().get("/api/v1/players/host/").json()["ratings"]["mia"]["matches"] == 1


@pytest.mark.long
def test_a_ranked_match_of_the_first_release_came_from_the_queue(transactional_db, host, visitor):
    match_ids = [start_match(host, visitor, ranked=ranked).header.id for ranked in (True, False)]
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    executor.migrate([key for key in executor.loader.graph.nodes if key[0] == "matches" and "0003" in key[1]])
    MigrationExecutor(connection).migrate(latest)
    rows = map(reader.find_row, match_ids)
    assert [(row.origin, row.seats_reserved) for row in rows] == [("queue", True), ("table", False)]
