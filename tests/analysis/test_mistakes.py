import pytest

from games.analysis.models import Accuracy, Analysis
from tests.analysis.test_jobs import ask, look, work_through
from tests.support.cast import api_for, play_on, refusal, start_match
from tests.support.openapi import check_against

pytestmark = pytest.mark.usefixtures("thinking_here")


@pytest.fixture
def analysed(host):
    """The path of the host's mistakes, and those that the report lists."""
    while True:
        snapshot = play_on(start_match(host, "easy", game="mia", rules={"lives": 4}))
        ask(snapshot.header.id)
        work_through()
        faults = {
            moment["seq"]: moment["decision"]
            for moment in look(snapshot.header.id)["report"]["moments"]
            if moment["seat"] == snapshot.seat_of(host.pk) and (moment["decision"] or {}).get("better")
        }
        if faults:
            return f"/api/v1/matches/{snapshot.header.id}/mistakes/", faults


def test_each_own_fault_can_be_tried_again_and_gets_the_analysiss_grade(host, analysed):
    path, faults = analysed
    listed = api_for(host).get(path).json()
    check_against("Mistakes", listed)
    assert [(each["seq"], each["played"]) for each in listed["results"]] == [
        (seq, decision["played"]) for seq, decision in faults.items()
    ]
    mistake = listed["results"][0]
    fault = faults[mistake["seq"]]
    verdicts = [
        (action, api_for(host).post(f"{path}{mistake['seq']}/", {"action": action}).json())
        for action in [*mistake["legal"][:12], fault["better"]]
    ]
    check_against("MoveVerdict", verdicts[0][1])
    assert all(verdict["correct"] for action, verdict in verdicts if action == fault["better"])
    assert all(verdict["best"] == fault["better"] for _, verdict in verdicts if not verdict["correct"])


def test_only_ones_own_faults_are_on_offer_and_only_legal_moves_are_graded(host, stranger, analysed):
    path, faults = analysed
    again = f"{path}{min(faults)}/"
    assert refusal(api_for(stranger).get(path)) == (403, "not_seated")
    assert refusal(api_for(host).post(f"{path}1/", {"action": {"type": "roll"}})) == (404, "not_found")
    for action in ({"type": "concede"}, {"type": "resign"}, {}):
        assert refusal(api_for(host).post(again, {"action": action})) == (422, "illegal_action")
    Analysis.objects.all().delete()
    assert len(api_for(host).get(path).json()["results"]) == len(faults)
    Accuracy.objects.update(faults=None)
    assert refusal(api_for(host).get(path)) == (409, "not_analysed")


def test_it_gives_no_advice_on_a_live_match(host, stranger):
    match_id = play_on(start_match(host, stranger, game="mia"), steps=2).header.id
    response = api_for(host).post(f"/api/v1/matches/{match_id}/mistakes/3/", {"action": {"type": "roll"}})
    assert refusal(response) == (409, "match_not_over")
