"""A night from its opening to its podium, through the API."""

import pytest

from accounts.guests.users import create_guest
from accounts.models import Block
from games.engine import analysis
from games.engine.verify import verify
from games.matches import endings
from games.matches.log import reader
from games.matches.models import Match
from games.matches.presenters import replays
from games.matches.setup import leaving
from games.nights.models import Night
from tests.engine.judging import judge_steps
from tests.nights.counting import count_points
from tests.nights.evenings import MIA, SHITHEAD, ok, open_night, people, seated_at, sit
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, at_table, browser_for, play_on, refusal
from tests.support.players import SHORT_RULES

pytestmark = pytest.mark.django_db

EACH_GAME = [{"game": game, "rules": rules} for game, rules in SHORT_RULES.items()]


def test_fourteen_play_all_three_games_and_the_standings_add_up(host):
    players = [*people(12), create_guest("Gus"), create_guest("Gus")]
    night, frames = open_night(host, *players, rounds=EACH_GAME), []
    assert (night.get()["status"], night.get()["round"], night.get()["tables"]) == ("open", 0, [])
    for number, game in enumerate(SHORT_RULES, 1):
        tables = night.seat(number)
        assert [len(seated_at(each)) for each in tables] == [4, 4, 3, 3]
        assert (night.get()["status"], night.get(host)["my_match"]) == ("playing", None)
        for user in players:
            assert at_table(user, night.get(user)["my_match"], "join").json()["game"] == game
        for match_id in tables:
            play_on(reader.load(match_id))
            frame = api_for().get(f"/api/v1/matches/{match_id}/").json()
            in_seats = [
                user.username
                for user in sorted(
                    seated_at(match_id), key=lambda user: user.seats.get(match=match_id).number
                )
            ]
            frames.append(frame | {"players": [{"name": name} for name in in_seats]})
    endings.settle()
    shown = night.get()
    assert (shown["status"], shown["round"]) == ("finished", 3)
    assert night.points() == pytest.approx(count_points(frames))
    assert [row["points"] for row in shown["standings"]] == sorted(night.points().values(), reverse=True)
    assert {row["played"] for row in shown["standings"]} == {3}
    assert {"Gus", "Gus 2"} < {row["name"] for row in shown["standings"]}
    assert shown["loser"]["title"] == "shithead"
    best_turns = [
        each.tally["best_turn"]
        for match in Match.objects.filter(game="tenthousand")
        for each in match.results.all()
    ]
    assert [each["value"] for each in shown["moments"] if each["label"] == "Best turn"] == [max(best_turns)]
    assert not Match.objects.exclude(origin="night", private=True, ranked=False, host=None).exists()


def test_a_round_is_seated_once_and_only_in_its_turn(host, visitor, stranger):
    night = open_night(host, visitor, rounds=[MIA] * 3)
    assert refusal(night.post(host, "next", round=1)) == (409, "too_few_players")
    night.join(stranger)
    assert refusal(night.post(visitor, "next", round=1)) == (403, "not_organiser")
    assert refusal(night.post(host, "next", round=2)) == (409, "not_next_round")
    assert refusal(night.post(host, "next")) == (400, "invalid")
    assert night.seat(1) == night.seat(1) == [Match.objects.get().pk]
    assert refusal(night.post(host, "next", round=2)) == (409, "round_in_play")
    night.play_round(1)
    assert night.play_round(2) == night.seat(1)
    night.play_round(3)
    assert refusal(night.post(host, "next", round=4)) == (409, "night_over")
    assert refusal(night.post(host, "join")) == (409, "night_over")


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"rounds": []}, 400, "rounds"),
        ({"rounds": [MIA] * 31}, 400, "30"),
        ({"rounds": [{"game": "chess"}]}, 422, "no game 'chess'"),
        ({"rounds": [{"game": "mia", "rules": {"livs": 1}}]}, 422, "livs"),
        ({"rounds": [MIA, SHITHEAD | {"rules": {"packs": 1}}], "table_size": 8}, 422, "Round 2: "),
        ({"table_size": 1}, 400, "table_size"),
        ({"seating": "swiss"}, 400, "seating"),
        ({"name": "?!"}, 400, "a letter or a digit"),
        ({"name": "Quiz\u202enight"}, 400, "invisible"),
        ({"name": "x" * 61}, 400, "60"),
        ({"club": "nonesuch"}, 404, "no club"),
    ],
)
def test_a_night_that_cannot_be_is_refused_in_words(host, body, status, words):
    answer = api_for(host).post("/api/v1/nights/", {"name": "Thursday", "rounds": [MIA], **body})
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.json()
    assert not Night.objects.exists()


def test_mix_brings_strangers_together_and_keeps_a_blocked_pair_apart(host):
    players = people(9)
    Block.objects.create(blocker=players[0], blocked=players[1])
    night = open_night(host, *players, rounds=[MIA] * 2, table_size=3)
    first, second = ([set(seated_at(each)) for each in night.play_round(number)] for number in (1, 2))
    assert max(len(one & other) for one in first for other in second) == 1
    assert not any({players[0], players[1]} <= table for table in first + second)


def test_by_standings_the_leaders_meet_at_the_first_table(host):
    players = people(8)
    night = open_night(host, *players, seating="standings")
    night.play_round(1, *players)
    leaders = {row["username"] for row in night.get()["standings"][:4]}
    assert {user.username for user in seated_at(night.seat(2)[0])} == leaders


def test_the_standings_say_who_has_moved_and_who_is_last(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger)
    night.play_round(1, host, visitor, stranger)
    assert night.get()["loser"] is None
    night.play_round(2, visitor, stranger, host)
    shown = night.get()
    assert [(row["name"], row["moved"]) for row in shown["standings"]] == [
        ("visitor", 1),
        ("host", -1),
        ("stranger", 0),
    ]
    assert shown["loser"] == {"username": "stranger", "name": "stranger", "title": None}


@pytest.mark.parametrize("played", EACH_GAME, ids=list(SHORT_RULES))
def test_calling_time_ends_tables_on_their_standings_with_records_that_verify(host, played):
    night = open_night(host, *people(7), rounds=[played | {"rules": {}}, MIA])
    slow, undealt = night.seat(1)
    sit(slow)
    play_on(reader.load(slow), 8 if played["game"] == "mia" else 40)  # too few for anyone to be out
    quitter = seated_at(slow)[0]
    table = leaving.leave(slow, quitter).position.match_state
    standings, gone = table.game.standings(table.state), table.forfeited[0]
    assert ok(night.post(host, "time", round=2, now=True))["in_play"], "Another round's call ends nothing."
    for _ in range(2):
        assert not ok(night.post(host, "time", round=1, now=True))["in_play"]
    ended = reader.load(slow)
    record = replays.record(ended)
    ahead = [sum(other < own for seat, other in enumerate(standings) if seat != gone) for own in standings]
    assert record["places"] == [4 if seat == gone else count + 1 for seat, count in enumerate(ahead)]
    assert (record["reason"], verify(ended.header.game, record).ok) == ("time_called", True)
    assert (night.points()[quitter.username], Match.objects.get(pk=undealt).reason) == (0, "round_over")
    assert len(night.seat(2)) == 2, "Those whose table was never dealt are still in."


def test_a_table_whose_rules_raise_does_not_keep_the_round_from_ending(host, visitor, monkeypatch):
    night = open_night(host, host, visitor)
    sit(*night.seat(1))
    monkeypatch.setattr(type(reader.load(*night.seat(1)).header.game), "standings", None)
    assert not ok(night.post(host, "time", round=1, now=True))["in_play"]
    assert set(night.points().values()) == {0}


def test_rounds_are_added_changed_and_dropped_until_they_are_seated(host, visitor):
    night = open_night(host, host, visitor)
    first, second = (each["id"] for each in night.get()["rounds"])
    night.play_round(1)
    assert refusal(night.patch(host, f"rounds/{first}", **SHITHEAD)) == (409, "round_seated")
    assert refusal(night.patch(visitor, f"rounds/{second}", **SHITHEAD)) == (403, "not_organiser")
    ok(night.patch(host, f"rounds/{second}", game="tenthousand", preset="Zilch", rules={"target": 2000}))
    third = ok(night.post(host, "rounds", **SHITHEAD))["rounds"][2]["id"]
    for _ in range(2):
        assert len(ok(api_for(host).delete(f"{night.path}rounds/{third}/"))["rounds"]) == 2
    assert refusal(night.patch(host, f"rounds/{third}", **MIA)) == (404, "no_such_round")
    ok(night.patch(host, clock=15, name="  Quiz \n night "))
    match = Match.objects.get(pk=night.seat(2)[0])
    assert (match.game, match.preset, match.rules["target"], match.clock) == (
        "tenthousand",
        "zilch",
        2000,
        15,
    )
    assert night.get()["name"] == "Quiz night"


def test_a_larger_table_is_refused_if_a_round_to_come_could_not_seat_it(host):
    night = open_night(host, rounds=[SHITHEAD | {"rules": {"packs": 1}}])
    assert refusal(night.patch(host, table_size=8)) == (422, "bad_rules")
    assert night.get()["table_size"] == 4


def test_one_more_round_opens_a_night_again_but_not_the_next_day(host, visitor, time_machine):
    night = open_night(host, host, visitor, rounds=[MIA])
    night.play_round(1)
    assert night.run_timers()["status"] == "finished"
    assert ok(night.post(host, "rounds", **MIA))["status"] == "playing"
    night.play_round(2)
    night.run_timers()
    time_machine.shift(13 * 3600)
    assert not night.get()["may_add_round"]
    assert refusal(night.post(host, "rounds", **MIA)) == (409, "night_over")


def test_ending_a_night_early_keeps_what_was_played(host, visitor):
    night = open_night(host, host, visitor, rounds=[MIA] * 4)
    night.play_round(1, visitor, host)
    sit(*night.seat(2))
    for _ in range(2):
        shown = ok(night.post(host, "finish"))
    assert (shown["status"], len(shown["rounds"]), night.points()) == (
        "finished",
        2,
        {"visitor": 18, "host": 6},
    )


def test_a_voided_match_leaves_the_standings(host, visitor):
    night = open_night(host, host, visitor)
    void(night.play_round(1, visitor, host))
    night.play_round(2, host, visitor)
    assert [(row["name"], row["points"], row["played"]) for row in night.get()["standings"]] == [
        ("host", 12, 1),
        ("visitor", 0, 1),
    ]


def test_a_tables_link_leads_to_its_night_only_for_those_who_are_at_it(host, visitor, stranger):
    night = open_night(host, host, visitor)
    [match_id] = night.seat(1)
    assert night.id in browser_for(visitor).get(f"/m/{match_id}/").text
    assert night.id not in browser_for(stranger).get(f"/m/{match_id}/").text
    assert match_id not in api_for(stranger).get("/api/v1/tables/").text
    assert api_for(stranger).get("/api/v1/nights/").json() == {"tournaments": [], "mine": []}
    assert [each["id"] for each in api_for(visitor).get("/api/v1/nights/").json()["mine"]] == [night.id]


def test_a_nights_link_survives_a_chat_app_and_stays_out_of_search_and_previews(host):
    night = open_night(host)
    page = browser_for().get(f"/N/{night.id.upper()}/).", follow=True)
    assert (page.request["PATH_INFO"], page["X-Robots-Tag"]) == (f"/n/{night.id}/", "noindex")
    assert '<meta property="og:title" content="A games night at Taproom">' in page.text
    assert browser_for().get(f"/n/{'a' * 16}/").status_code == 404


def test_a_match_on_which_time_was_called_has_a_replay_and_an_analysis(host, visitor):
    night = open_night(host, host, visitor, rounds=[{"game": "tenthousand"}])
    sit(match_id := night.seat(1)[0])
    play_on(reader.load(match_id), 6)
    ok(night.post(host, "finish"))
    ended = reader.load(match_id)
    steps = reader.read_steps(ended.header.game, match_id, 0, ended.seq)
    report = analysis.summarise(ended.position.match_state, list(judge_steps(ended.header.game, steps)))
    assert sum(report.moments[-1].chances) == 1
    assert ok(api_for().get(f"/api/v1/matches/{match_id}/replay/?as=all"))["steps"][-1]["source"] == "house"
