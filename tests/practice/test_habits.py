from random import Random

import pytest

from games.analysis.models import Analysis
from games.engine import referee
from games.matches import moves, play
from games.moderation.export import data_of
from games.rules import find_game
from tests.analysis.test_jobs import work_through
from tests.benchmarks.habits import PLANTED, habits_found, with_habit
from tests.support.cast import api_for, browser_for, dealing_from, refusal, start_match
from tests.support.openapi import check_against

PATH = "/api/v1/practice/habits/tenthousand/"


def bank_at_once(user, matches):
    """The user plays the default action, which banks whatever it can."""
    for number in range(matches):
        with dealing_from(bytes([number]) * 32):
            snapshot = start_match(user, "medium", game="tenthousand", rules={"target": 3000})
        while not snapshot.over:
            now = snapshot.position.match_state
            seat = now.to_act[0]
            view = now.game.view(now.state, seat)
            own = seat == snapshot.seat_of(user.pk)
            action = now.game.default_action(view) if own else now.game.bot(view, "medium", Random(0))
            snapshot = moves.after(snapshot, referee.act(now, seat, action, snapshot.chance()))
            assert play.store(snapshot)


def test_a_habit_is_named_once_the_matches_are_analysed_and_can_be_drilled(host, stranger, thinking_here):
    bank_at_once(host, 6)
    assert api_for(host).get(PATH).json() == {"results": [], "matches": 0, "to_analyse": 6}
    while api_for(host).post(PATH).json()["to_analyse"]:
        assert 0 < Analysis.objects.filter(status="working").count() <= 5
        work_through()
    Analysis.objects.all().delete()  # as after 90 days

    found = api_for(host).get(PATH).json()
    check_against("Habits", found)
    first = found["results"][0]
    assert (found["matches"], first["text"][:18]) == (6, "You bank too early")
    assert (
        "Du sicherst zu früh"
        in api_for(host).get(PATH, headers={"accept-language": "de"}).json()["results"][0]["text"]
    )
    assert first["text"] in browser_for(host).get("/practice/tenthousand/habits/").text

    drill = api_for(host).get(f"{PATH}{first['key']}/").json()["results"]
    assert len({each["match"] for each in drill}) > 1
    assert all(each["played"].startswith("banking") for each in drill)
    rolling = next(action for action in drill[0]["legal"] if action["then"] == "roll")
    again = api_for(host).post(
        f"/api/v1/matches/{drill[0]['match']}/mistakes/{drill[0]['seq']}/", {"action": rolling}
    )
    assert again.json()["best"]["then"] == "roll"

    assert len(data_of(host)["analysed_matches"]) == 6
    assert api_for(stranger).get(PATH).json() == {"results": [], "matches": 0, "to_analyse": 0}
    assert api_for(stranger).get(f"{PATH}{first['key']}/").json() == {"results": []}


def test_an_unknown_habit_is_not_found_and_a_visitor_has_none(host):
    assert refusal(api_for(host).get(f"{PATH}humming/")) == (404, "not_found")
    assert api_for().get(PATH).status_code == 401
    pages = ("/practice/mia/habits/", "/practice/mia/habits/humming/", "/coach/mia/", "/coach/mia/chart/")
    assert [browser_for().get(each).status_code for each in pages] == [200, 404, 200, 404]


@pytest.mark.long
@pytest.mark.parametrize("key", ["mia", "tenthousand"])
def test_a_planted_habit_is_named_first_and_the_hard_bot_has_none(key):
    game, (planted, tempting) = find_game(key), next(iter(PLANTED[key].items()))
    assert habits_found(game, with_habit(game, tempting), 0, 20)[0] == planted
    assert habits_found(game, with_habit(game, None), 0, 20) == []
