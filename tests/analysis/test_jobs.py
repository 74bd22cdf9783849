from datetime import timedelta

import pytest
from django.utils import timezone

from games.analysis import jobs, reports
from games.analysis.models import Accuracy, Analysis
from games.engine.analysis import examine_steps
from games.matches import play
from games.matches.log import reader
from games.rules import find_game
from tests.support.cast import api_for, play_on, start_match
from tests.support.openapi import check_against


@pytest.fixture
def finished(host):
    return lambda: play_on(start_match(host, "easy", game="mia", rules={"lives": 2})).header.id


@pytest.fixture
def a_step_a_slice(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 0)


def ask(match_id):
    return api_for().post(f"/api/v1/matches/{match_id}/analysis/")


def look(match_id):
    return api_for().get(f"/api/v1/matches/{match_id}/analysis/").json()


def work_through():
    while claimed := jobs.claim_waiting(jobs.SLICES_AT_ONCE):
        for match_id in claimed:
            jobs.run(match_id)


def let_claims_lapse():
    Analysis.objects.update(claimed_until=timezone.now())


def test_an_analysis_is_asked_for_makes_progress_and_is_kept(finished, a_step_a_slice):
    match_id = finished()
    steps = reader.load(match_id).seq
    assert look(match_id) == {"status": "none", "progress": 0, "report": None}
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == []
    assert ask(match_id).json()["status"] == "working"
    jobs.run(*jobs.claim_waiting(jobs.SLICES_AT_ONCE))
    assert look(match_id) == {"status": "working", "progress": 1 / steps, "report": None}
    work_through()
    done = look(match_id)
    assert [moment["seq"] for moment in done["report"]["moments"]] == list(range(1, steps + 1))
    check_against("AnalysisProgress", done)
    assert ask(match_id).json() == done
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == []


def test_the_result_does_not_depend_on_how_the_work_was_sliced(finished, monkeypatch):
    match_id, results = finished(), []
    for seconds in (0, 1000):
        monkeypatch.setattr(jobs, "SLICE_SECONDS", seconds)
        Analysis.objects.all().delete()
        ask(match_id)
        work_through()
        results.append(look(match_id)["report"])
    assert results[0] == results[1] is not None


def test_a_live_match_is_never_analysed(host):
    match_id = play_on(start_match(host, "easy", game="mia"), steps=1).header.id
    for method in (api_for(host).get, api_for(host).post):
        response = method(f"/api/v1/matches/{match_id}/analysis/")
        assert (response.status_code, response.json()["code"]) == (409, "match_not_over")
    assert not Analysis.objects.exists()


def test_an_aborted_match_has_no_analysis(host):
    match_id = start_match(host, "easy", game="mia").header.id
    play.abort(match_id, "abandoned")
    assert ask(match_id).json()["code"] == "no_analysis"


def test_a_lost_job_is_claimed_again_when_its_lease_ends(finished):
    ask(match_id := finished())
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == [match_id]
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == []
    let_claims_lapse()
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == [match_id]


def test_a_slice_that_is_overtaken_stores_nothing(finished, a_step_a_slice, monkeypatch):
    ask(match_id := finished())

    def overtaken(*arguments):
        monkeypatch.setattr(jobs, "examine_steps", examine_steps)
        jobs.run(match_id)
        jobs.run(match_id)
        return examine_steps(*arguments)

    monkeypatch.setattr(jobs, "examine_steps", overtaken)
    jobs.run(match_id)
    assert [moment["seq"] for moment in Analysis.objects.get().moments] == [1, 2]


def test_running_a_finished_or_unknown_job_does_nothing(finished):
    ask(match_id := finished())
    work_through()
    before = look(match_id)
    jobs.run(match_id)
    jobs.run("a" * 16)
    assert look(match_id) == before


def test_analyses_take_turns_and_only_two_hold_a_worker_at_once(finished, a_step_a_slice):
    first, second, third = (finished() for _ in range(3))
    for match_id in (first, second, third):
        ask(match_id)
    assert jobs.claim_waiting(10) == [first, second]
    assert jobs.claim_waiting(10) == []
    jobs.run(first)
    assert jobs.claim_waiting(10) == [third]


def test_a_job_that_raises_fails_and_can_be_asked_for_again(finished, monkeypatch, caplog):
    ask(match_id := finished())
    with monkeypatch.context() as broken:
        broken.setattr(type(find_game("mia").coach()), "win_chances", lambda *arguments: 1 / 0)
        work_through()
    assert look(match_id)["status"] == "failed"
    assert match_id in caplog.text
    ask(match_id)
    work_through()
    assert look(match_id)["status"] == "done"


def test_a_job_that_keeps_getting_lost_is_given_up(finished):
    ask(match_id := finished())
    for _ in range(jobs.CLAIMS_BEFORE_GIVING_UP):
        assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == [match_id]
        let_claims_lapse()
    assert jobs.claim_waiting(jobs.SLICES_AT_ONCE) == []
    assert look(match_id)["status"] == "failed"


@pytest.mark.parametrize(
    ("setting", "value", "code"),
    [("QUEUE_LENGTH", 1, "busy"), ("ANALYSES", reports.RateLimit("analyses", 1, 10**9), "rate_limited")],
)
def test_new_jobs_are_limited_and_known_ones_are_not(finished, monkeypatch, setting, value, code):
    monkeypatch.setattr(reports, setting, value)
    ask(known := finished())
    refused = ask(finished())
    assert (refused.status_code, refused.json()["code"], Analysis.objects.count()) == (429, code, 1)
    assert ask(known).status_code == 200


def test_old_analyses_are_forgotten(finished):
    old, new = finished(), finished()
    ask(old), ask(new)
    work_through()
    Analysis.objects.filter(pk=old).update(worked_at=timezone.now() - timedelta(days=91))
    reports.forget_old()
    assert (look(old)["status"], look(new)["status"]) == ("none", "done")


def test_findings_can_be_read_as_they_are_worked_out(finished, a_step_a_slice):
    ask(match_id := finished())
    for _ in range(3):
        jobs.run(*jobs.claim_waiting(jobs.SLICES_AT_ONCE))
    path = f"/api/v1/matches/{match_id}/analysis/"
    early = api_for().get(path, {"after": 1}).json()
    check_against("AnalysisProgress", early)
    assert api_for().get(path, {"after": 3}).json()["so_far"] == []
    assert api_for().get(path, {"after": "soon"}).status_code == 400
    work_through()
    assert early["so_far"] == look(match_id)["report"]["moments"][1:3]


def test_accuracy_outlasts_the_analysis(finished):
    ask(match_id := finished())
    work_through()
    reported = [player["accuracy"] for player in look(match_id)["report"]["players"]]
    Analysis.objects.all().delete()
    assert list(Accuracy.objects.order_by("seat").values_list("value", flat=True)) == pytest.approx(reported)
