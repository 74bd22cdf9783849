import pytest

from games.analysis.models import Analysis
from games.engine import referee
from games.matches import endings, moves, play
from games.matches.log import reader
from games.matches.models import Match
from games.matches.setup import leaving
from games.practice import ladder
from games.ratings.models import PlayerRating
from tests.analysis.test_hints import with_turn
from tests.analysis.test_jobs import work_through
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, at_table, browser_for, let_the_clock_play, play_on, start_match
from tests.support.openapi import check_against


def mia_practice(user):
    found = api_for(user).get("/api/v1/practice/").json()
    check_against("Practice", found)
    return next(each for each in found["results"] if each["game"] == "mia")


def of_match(user, match_id):
    return api_for(user).get(f"/api/v1/matches/{match_id}/practice/").json()


def ended(user, *others, won, **terms):
    """The loser resigns."""
    snapshot = start_match(user, *others, game="mia", **{"rules": {}, **terms})
    own = snapshot.seat_of(user.pk)
    for seat in range(len(others) + 1):
        if (seat == own) != won and not snapshot.over:
            move = referee.act(snapshot.position.match_state, seat, referee.Resign(), snapshot.chance())
            snapshot = moves.after(snapshot, move)
            assert play.store(snapshot)
    return snapshot.header.id


def test_a_win_over_a_stronger_bot_is_worth_more_and_the_record_is_by_level(host, stranger):
    assert (mia_practice(host)["rating"], mia_practice(None)["rungs"]) == (None, mia_practice(host)["rungs"])
    ended(host, "hard", won=True), ended(stranger, "easy", won=True)
    assert mia_practice(host)["rating"] > mia_practice(stranger)["rating"] > ladder.START
    last = ended(host, "medium", won=False)
    own = mia_practice(host)
    assert [(rung["won"], rung["lost"]) for rung in own["rungs"]] == [(0, 0), (0, 1), (1, 0)]
    assert own["recent"][0]["rating_after"] == own["recent"][1]["rating_before"] > own["rating"]
    assert of_match(host, last) == {"counts": True, "hinted": False, "bout": own["recent"][1]}


def test_it_never_touches_the_ranked_ladder(host):
    ended(host, "hard", won=True)
    endings.settle()
    assert PlayerRating.objects.get(user=host).rated_matches == 0


def test_leaving_is_a_loss_whether_by_resigning_or_by_the_clock(host):
    leaving.leave(start_match(host, "medium", game="mia", rules={}).header.id, host)
    let_the_clock_play(start_match(host, "medium", game="mia", rules={}), host)
    assert [bout["score"] for bout in mia_practice(host)["recent"]] == [0, 0]


def test_a_match_with_a_hint_does_not_count(host, thinking_here):
    snapshot = with_turn(host, "easy")
    assert of_match(host, snapshot.header.id)["counts"]
    assert at_table(host, snapshot.header.id, "hint").status_code == 200
    play_on(snapshot)
    assert of_match(host, snapshot.header.id) == {"counts": False, "hinted": True, "bout": None}
    assert mia_practice(host)["recent"] == []


def test_a_hint_that_comes_after_the_end_is_refused_and_undoes_no_loss(host, monkeypatch):
    match_id = with_turn(host, "easy").header.id
    monkeypatch.setattr(
        "games.analysis.hints.in_another_process", lambda *_: leaving.leave(match_id, host) and []
    )
    assert at_table(host, match_id, "hint").status_code == 409
    assert of_match(host, match_id)["bout"]["score"] == 0


def test_only_one_bot_under_the_measured_rules_counts(host, stranger):
    ended(host, "easy", "easy", won=True)
    ended(host, stranger, won=True)
    ended(host, "easy", won=True, rules={"lives": 1})
    ended(host, "easy", won=True, preset="maexchen")
    Match.objects.filter(pk=ended(host, "easy", won=True)).update(hinted=None)
    Match.objects.filter(pk=ended(host, "easy", won=True)).update(restored=True)
    void([ended(host, "easy", won=True)])
    play.abort(start_match(host, "easy", game="mia", rules={}).header.id, "moderator")
    assert mia_practice(host)["recent"] == []


def test_accuracy_is_worked_out_for_someone_who_comes_to_look(host):
    match_id = play_on(start_match(host, "easy", game="mia", rules={})).header.id
    assert browser_for(host).get("/practice/").status_code == 200
    assert not Analysis.objects.exists()
    asked = [api_for(host).post("/api/v1/practice/analyses/").json() for _ in range(2)]
    assert [(each["analysing"], each["to_analyse"]) for each in asked] == [(1, 0)] * 2
    work_through()
    report = api_for(host).get(f"/api/v1/matches/{match_id}/analysis/").json()["report"]
    Analysis.objects.all().delete()
    assert api_for(host).post("/api/v1/practice/analyses/").json()["analysing"] == 0
    own = report["players"][reader.load(match_id).seat_of(host.pk)]
    assert mia_practice(host)["recent"][0]["accuracy"] == pytest.approx(own["accuracy"])
