"""The routes for advice on a position, for playing on from it, and for a chart."""

import pytest

from accounts.guests.users import create_guest
from games.engine.verify import verify_any
from games.matches import endings
from games.matches.log import reader
from games.matches.models import Match
from games.matches.setup import leaving
from games.moderation.export import data_of
from games.ratings.models import Result
from games.rules import all_games, find_game
from tests.analysis import test_jobs
from tests.support.cast import api_for, at_table, play_on, refusal, start_match
from tests.support.openapi import check_against

pytestmark = pytest.mark.usefixtures("db", "thinking_here")

POSITIONS = {
    "tenthousand": {"scores": [3000, 4500], "turn_points": 350, "roll": [1, 5, 2]},
    "mia": {"lives": [2, 1, 3], "turns": [{"claim": 54}, {"claim": 65}]},
    "shithead": {"players": [{"hand": ["4c", "K♣"]}, {"hidden": 1, "blind": 1}], "pile": ["3D"]},
}


def ask(user, game="tenthousand", route="advice", headers=None, **body):
    return api_for(user).post(
        f"/api/v1/games/{game}/{route}/", {"position": POSITIONS[game], **body}, headers=headers
    )


def test_a_visitor_gets_the_choices_in_a_roll_with_their_chances_and_reasons():
    found = ask(None).json()
    check_against("PositionAdvice", found)
    best, *_, worst = found["advice"]
    assert (found["exact"], best["action"], best["grade"]) == (
        True,
        {"type": "keep", "dice": [1, 5], "then": "bank"},
        "best",
    )
    assert best["win"] > worst["win"] + 0.01
    assert worst["reason"] == "There was 500 to bank, and rolling two dice goes bust 44% of the time."
    assert "Fehlwurf" in ask(None, headers={"accept-language": "de"}).json()["advice"][-1]["reason"]


def test_with_no_roll_the_turn_is_about_to_start():
    [only] = ask(None, position={"scores": [0, 0]}).json()["advice"]
    assert (only["action"], only["win"]) == ({"type": "roll"}, pytest.approx(0.53, abs=0.01))


def test_the_rules_change_the_advice_and_bad_input_names_its_cause():
    assert not ask(None, preset="zilch").json()["exact"]
    assert (
        refusal(ask(None, rules={"target": 7}))
        == refusal(ask(None, position={"scores": [0]}))
        == (422, "bad_rules")
    )
    impossible = ask(None, position={"scores": [0, 0], "turn_points": 50, "roll": [2, 3]})
    assert (*refusal(impossible), impossible.json()["detail"][:13]) == (422, "bad_position", "2 3 is a bust")
    assert ask(None, position=[1]).status_code == 400


@pytest.mark.parametrize("route", ["advice", "play-on"])
@pytest.mark.parametrize("clock", [30, 86_400])
def test_it_is_refused_only_while_one_plays_that_game_against_people(host, stranger, route, clock):
    start_match(host, "easy", game="tenthousand")
    start_match(host, stranger, game="mia", clock=clock)
    assert ask(host, route=route).status_code < 300
    match_id = start_match(host, stranger, "easy", game="tenthousand", clock=clock).header.id
    assert refusal(ask(host, route=route)) == (403, "in_a_match")
    leaving.leave(match_id, host)
    assert ask(host, route=route).status_code < 300
    assert refusal(ask(stranger, route=route)) == (403, "in_a_match")


def test_it_is_refused_to_whoever_holds_the_phone_of_someone_who_plays(host, stranger):
    child = create_guest()
    start_match(child, stranger, game="tenthousand")
    type(child).objects.filter(pk=child.pk).update(managed_by=host)
    assert refusal(ask(host)) == (403, "in_a_match")


@pytest.mark.parametrize("game", all_games())
def test_playing_on_makes_a_private_match_that_verifies_and_counts_for_nothing(host, game):
    frame = ask(host, game, "play-on", level="easy").json()
    check_against("Frame", frame)
    assert (frame["status"], frame["seat"], frame["to_act"], frame["private"]) == ("playing", 0, [0], True)
    assert frame["legal"] == [
        each["action"]
        for each in sorted(
            ask(host, game).json()["advice"], key=lambda each: frame["legal"].index(each["action"])
        )
    ]
    assert frame["view"].get("dice") is None
    assert "unseen" not in Match.objects.get().position

    play_on(reader.load(frame["id"]))
    endings.wait_for_matches_of(host.pk)
    assert verify_any(api_for(host).get(f"/api/v1/matches/{frame['id']}/record/").json(), find_game).ok
    assert not Result.objects.exists()
    assert data_of(host)["matches"][0]["position"] == Match.objects.get().position
    assert [each["rating"] for each in api_for(host).get("/api/v1/practice/").json()["results"]] == [None] * 3

    test_jobs.ask(frame["id"])
    test_jobs.work_through()
    assert test_jobs.look(frame["id"])["status"] == "done"

    again = at_table(host, frame["id"], "rematch", hold=True).json()
    assert (again["status"], again["view"]) == ("playing", frame["view"])


@pytest.mark.parametrize("game", all_games())
def test_each_step_of_a_finished_match_gives_a_position_and_no_step_of_a_live_one_does(host, game):
    snapshot = start_match(host, "easy", game=game)
    path = f"/api/v1/matches/{snapshot.header.id}/positions/"
    assert refusal(api_for(host).get(f"{path}1/")) == (409, "match_not_over")
    last = play_on(snapshot).seq
    for seq in (1, last // 2, last - 1):
        question = api_for().get(f"{path}{seq}/").json()
        check_against("Question", question)
        assert api_for().post(f"/api/v1/games/{game}/advice/", question).json()["advice"]
    assert {refusal(api_for().get(f"{path}{seq}/")) for seq in (0, last)} == {(404, "not_found")}


def chart(game="tenthousand", **rules):
    return api_for().post(f"/api/v1/games/{game}/chart/", {"rules": rules})


def test_the_chart_follows_the_rules_and_only_ten_thousand_has_one():
    classic, five = chart().json(), chart(dice_count=5, hot_dice="must_roll").json()
    check_against("Chart", classic)
    assert [len(each["tables"][0]["heading"]) for each in (classic, five)] == [7, 6]
    assert {row[-1] for table in five["tables"] for row in table["rows"]} == {"–"}
    assert ("exact" in classic["notes"][-1], "estimate" in five["notes"][-1]) == (True, True)
    assert (refusal(chart("mia")), refusal(chart(target=7))) == ((404, "not_found"), (422, "bad_rules"))
