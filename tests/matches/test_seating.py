import pytest
from django.db import InternalError

from accounts.models import Block
from games.matches.log import reader
from games.matches.models import Match, Seed, Step
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.rules import all_games
from tests.support.cast import api_for, at_table, person, play_on, refusal, start_match


def open_table(user, *seats, **body):
    response = api_for(user).post("/api/v1/matches/", {"game": "shithead", "seats": seats, **body})
    assert response.status_code == 201, response.json()
    return response.json()


def post(user, match_id, route, body=None):
    return api_for(user).post(f"/api/v1/matches/{match_id}/{route}/", body or {})


@pytest.mark.parametrize("game", all_games())
def test_a_table_of_bots_is_dealt_at_once(host, game):
    frame = open_table(host, "me", "bot:easy", "bot:easy", game=game)
    assert (frame["status"], frame["seq"]) == ("playing", 1)
    assert frame["players"][frame["seat"]]["name"] == "host"
    assert sorted(player["name"] for player in frame["players"]) == ["Easy bot", "Easy bot 2", "host"]


def test_the_match_starts_when_the_last_seat_is_taken(host, visitor, stranger):
    frame = open_table(host, "me", "open", "open")
    assert (frame["status"], frame["seq"], frame["seat"], frame["view"]) == ("open", 0, None, {})
    assert post(visitor, frame["id"], "join").json()["status"] == "open"
    assert post(stranger, frame["id"], "join").json()["status"] == "playing"


def test_joining_twice_takes_one_seat(host, visitor):
    match_id = open_table(host, "me", "open", "open")["id"]
    post(visitor, match_id, "join")
    frame = post(visitor, match_id, "join").json()
    assert [player["kind"] for player in frame["players"]] == ["player", "player", "open"]


def test_a_full_table_turns_a_latecomer_away(host, visitor, stranger):
    response = post(stranger, start_match(host, visitor).header.id, "join")
    assert (response.status_code, response.json()["code"]) == (409, "table_full")


def test_a_reserved_seat_is_not_for_strangers(host, visitor, stranger):
    match_id = seating.open_table(
        Terms("mia", ranked=True, origin="queue", seats_reserved=True), [host, visitor]
    ).header.id
    assert post(stranger, match_id, "join").json()["code"] == "table_full"


def test_seats_are_drawn_and_every_match_has_its_own_seed(host, visitor):
    seats = {start_match(host, visitor, game="mia").seat_of(host.pk) for _ in range(25)}
    assert seats == {0, 1}
    assert Seed.objects.values("hex").distinct().count() == 25


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"game": "chess"}, 422, "chess"),
        ({"preset": "casino"}, 422, "casino"),
        ({"rules": {"jokers": True}}, 422, "jokers"),
        ({"rules": {"hand_size": 99}}, 422, "hand_size"),
        ({"rules": {"packs": 1}, "seats": ["me"] + ["open"] * 7}, 422, "cards"),
        ({"rules": []}, 400, "rules"),
        ({"seats": ["me"]}, 422, "2 to 8"),
        ({"seats": ["me"] + ["open"] * 8}, 422, "2 to 8"),
        ({"seats": ["me", "me"]}, 400, "one seat"),
        ({"seats": ["bot:easy", "bot:easy"]}, 400, "one seat"),
        ({"seats": ["me", "bot:genius"]}, 400, "easy, medium, hard"),
        ({"clock": 4}, 400, "clock"),
        ({"clock": 7 * 86_400 + 1}, 400, "clock"),
    ],
)
def test_an_impossible_table_is_refused_by_name_and_not_stored(host, body, status, named):
    response = api_for(host).post("/api/v1/matches/", {"game": "shithead", "seats": ["me", "open"], **body})
    assert response.status_code == status
    assert named in response.json()["detail"]
    assert not Match.objects.exists()


def test_the_host_may_fill_the_table_with_bots(host, visitor):
    match_id = open_table(host, "me", "open", "open")["id"]
    post(visitor, match_id, "join")
    assert post(visitor, match_id, "start", {"fill": "easy"}).json()["code"] == "not_host"
    frame = post(host, match_id, "start", {"fill": "medium"}).json()
    assert frame["status"] == "playing"
    assert {player["name"] for player in frame["players"]} == {"host", "visitor", "Medium bot"}


def test_the_host_may_start_with_those_present_but_not_alone(host, visitor):
    match_id = open_table(host, "me", "open", "open")["id"]
    assert post(host, match_id, "start").json()["code"] == "bad_rules"
    post(visitor, match_id, "join")
    frame = post(host, match_id, "start").json()
    assert (frame["status"], len(frame["players"])) == ("playing", 2)


def test_leaving_an_open_table_frees_the_seat_and_the_host_leaving_closes_it(host, visitor):
    match_id = open_table(host, "me", "open", "open")["id"]
    post(visitor, match_id, "join")
    assert post(visitor, match_id, "resign").json()["players"][1]["kind"] == "open"
    frame = post(host, match_id, "resign").json()
    assert (frame["status"], frame["reason"]) == ("aborted", "cancelled")
    assert post(visitor, match_id, "join").json()["code"] == "table_closed"
    assert not Step.objects.exists()


def test_a_rematch_has_the_same_people_and_house_rules(host, visitor, stranger):
    first = start_match(host, visitor, "easy", preset="school", rules={"force": True}, clock=77, ranked=True)
    assert post(host, first.header.id, "rematch").json()["code"] == "match_not_over"
    play_on(first)
    assert post(stranger, first.header.id, "rematch").status_code == 403

    offered = post(visitor, first.header.id, "rematch").json()
    assert offered["status"] == "open"
    assert reader.load(first.header.id).header.rematch_id == offered["id"]
    assert post(stranger, offered["id"], "join").json()["code"] == "table_full"
    assert post(host, first.header.id, "rematch").json()["status"] == "playing"

    second = reader.load(offered["id"]).header
    assert (second.rules, second.preset, second.clock) == (first.header.rules, "school", 77)
    assert set(second.players) == set(first.header.players)
    assert not second.ranked


def test_a_block_keeps_two_people_from_a_public_table_and_a_rematch(host, visitor):
    finished = play_on(start_match(host, visitor))
    Block.objects.create(blocker=host, blocked=visitor)
    public, private = open_table(host, "me", "open"), open_table(host, "me", "open", private=True)
    assert post(visitor, public["id"], "join").json()["code"] == "table_unavailable"
    assert post(visitor, finished.header.id, "rematch").json()["code"] == "table_unavailable"
    assert post(visitor, private["id"], "join").json()["status"] == "playing"


def test_open_tables_are_limited_unless_limits_are_off(host, settings):
    for _ in range(seating.MAX_OPEN_TABLES):
        open_table(host, "me", "open")
    response = api_for(host).post("/api/v1/matches/", {"game": "mia", "seats": ["me", "open"]})
    assert (response.status_code, response.json()["code"]) == (429, "too_many_tables")
    settings.TAPROOM_RATE_LIMITS = False
    open_table(host, "me", "open")


def test_private_tables_are_listed_only_for_those_at_them(host, visitor, stranger):
    public, private = open_table(host, "me", "open")["id"], open_table(host, "me", "open", private=True)["id"]
    live, hidden = start_match(host, visitor).header.id, start_match(host, visitor, private=True).header.id

    def listed(user):
        lists = api_for(user).get("/api/v1/tables/").json()
        return {name: {table["id"] for table in tables} for name, tables in lists.items()}

    assert listed(stranger) == listed(None) == {"open": {public}, "live": {live}, "mine": set()}
    assert listed(host)["mine"] == {public, private, live, hidden}


def test_public_tables_are_listed_in_a_fixed_number_of_queries(db, django_assert_num_queries):
    for index in range(5):
        seating.open_table(Terms("mia"), [user := person(f"host{index}"), None], host=user)
        start_match(user, "easy")
    with django_assert_num_queries(3):
        api_for().get("/api/v1/tables/")


def test_a_transaction_that_the_database_has_ended_is_told_as_unavailable(host, monkeypatch):
    def ended(match_id):
        raise InternalError("terminating connection due to idle-in-transaction timeout")

    monkeypatch.setattr("games.matches.play.lock", ended)
    assert refusal(at_table(host, "any", "join")) == (503, "unavailable")
