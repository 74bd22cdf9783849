from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.db.models import F

from accounts.guests.users import create_guest
from accounts.models import Block
from games.matches.log import reader
from games.matches.models import Seat
from games.matches.setup import waiting_room
from tests.matches.test_seating import open_table, post
from tests.support.cast import api_for, browser_for, forfeited_match, person, start_match
from tests.support.moderation import speak


def names(frame):
    return [player["name"] for player in frame["players"]]


def listed_for(user):
    return [table["id"] for table in api_for(user).get("/api/v1/tables/").json()["open"]]


def test_a_host_who_leaves_hands_the_table_on_and_the_last_to_leave_closes_it(host, visitor, stranger):
    match_id = open_table(host, "me", "bot:easy", "open", "open", "open")["id"]
    for friend in (visitor, stranger):
        post(friend, match_id, "join")
    left = post(host, match_id, "leave").json()
    assert (left["status"], left["me"], left["host"]) == ("open", None, False)
    assert names(left)[left["hosted_by"]] == "visitor"
    assert post(host, match_id, "leave").json()["code"] == "not_seated"

    assert post(visitor, match_id, "leave").json()["status"] == "open"
    assert post(stranger, match_id, "leave").json()["reason"] == "cancelled"


@pytest.mark.parametrize("route", ["leave", "close", "seats"])
def test_after_the_deal_nothing_of_the_waiting_room_touches_the_match(host, visitor, route):
    match_id = open_table(host, "me", "open")["id"]
    post(visitor, match_id, "join")
    refused = post(host, match_id, route)
    assert (refused.status_code, refused.json()["code"], reader.load(match_id).seq) == (
        409,
        "already_started",
        1,
    )


def test_the_host_adds_and_removes_seats_and_asking_twice_changes_nothing(host, visitor):
    match_id = open_table(host, "me", "open")["id"]
    assert [len(post(host, match_id, "seats", {"seats": 4}).json()["players"]) for _ in range(2)] == [4, 4]
    post(visitor, match_id, "join")
    assert names(post(host, match_id, "seats", {"seats": 3}).json()) == ["host", "visitor", "Open seat"]
    for route, body in [("seats", {"seats": 5}), ("remove", {"chair": 0}), ("close", {})]:
        assert post(visitor, match_id, route, body).json()["code"] == "not_host"
    assert post(host, match_id, "seats", {"seats": 2}).json()["status"] == "playing"


@pytest.mark.parametrize(
    ("seats", "cause"), [(9, "2 to 8"), (1, "2 to 8"), (6, "too few cards"), (2, "free seat")]
)
def test_a_number_of_seats_that_cannot_be_is_refused_with_its_cause(host, visitor, seats, cause):
    match_id = open_table(host, "me", "bot:easy", "open", "open", rules={"packs": 1})["id"]
    post(visitor, match_id, "join")
    assert cause in post(host, match_id, "seats", {"seats": seats}).json()["detail"]
    assert Seat.objects.count() == 4


def test_a_growing_table_keeps_a_seat_free_until_its_rules_can_seat_no_more(host):
    match_id = open_table(host, "me", "open", grows=True, rules={"packs": 1})["id"]
    frames = [post(person(f"friend{number}"), match_id, "join").json() for number in range(4)]
    assert [(frame["status"], len(frame["players"])) for frame in frames] == [
        ("open", 3),
        ("open", 4),
        ("open", 5),
        ("playing", 5),
    ]


def test_the_host_starts_a_growing_table(host, visitor):
    match_id = open_table(host, "me", "open")["id"]
    assert post(host, match_id, "seats", {"grows": True}).json()["grows"]
    post(visitor, match_id, "join")
    assert sorted(names(post(host, match_id, "start").json())) == ["host", "visitor"]


@pytest.mark.parametrize("private", [False, True])
def test_a_removed_player_is_told_and_may_come_back_only_to_a_private_table(host, visitor, private):
    match_id = open_table(host, "me", "open", "open", private=private)["id"]
    post(visitor, match_id, "join")
    for _ in range(2):
        assert (
            post(host, match_id, "remove", {"chair": 1, "name": "visitor"}).json()["players"][1]["kind"]
            == "open"
        )
    [call] = api_for(visitor).get("/api/v1/calls/").json()["results"]
    assert "The host has removed you" in call["text"]
    assert listed_for(visitor) == []
    assert post(visitor, match_id, "join").status_code == (200 if private else 403)


def test_a_stale_removal_spares_whoever_has_the_chair_now(host, stranger):
    match_id = open_table(host, "me", "open", "open")["id"]
    post(stranger, match_id, "join")
    assert post(host, match_id, "remove", {"chair": 1, "name": "visitor"}).json()["code"] == "seat_changed"
    assert [post(host, match_id, "remove", {"chair": chair}).status_code for chair in (0, 7)] == [400, 400]


def test_a_table_that_would_refuse_me_for_a_block_is_not_listed(host, visitor, stranger):
    theirs, mine = open_table(visitor, "me", "open")["id"], open_table(host, "me", "open")["id"]
    Block.objects.create(blocker=host, blocked=visitor)
    assert (listed_for(host), listed_for(visitor), listed_for(stranger)) == ([mine], [theirs], [mine, theirs])


def test_no_two_seats_have_one_name_at_the_table_or_in_its_chat(db):
    guests = [create_guest(name) for name in ("Bob", "bob", "Bob 2", "B\u200cob", "Ann")]
    match_id = start_match(*guests, person("ann"), game="mia", private=True).header.id
    players = sorted(reader.load(match_id).header.players, key=lambda player: player.chair)
    assert [player.name for player in players] == ["Bob", "bob 3", "Bob 2", "B\u200cob 4", "Ann 2", "ann"]
    speak(guests[1], match_id, "Hello!")
    assert api_for().get(f"/api/v1/matches/{match_id}/chat/").json()["results"][0]["name"] == "bob 3"


def test_a_host_who_stays_away_is_replaced_by_someone_who_is_there(host, visitor):
    match_id = open_table(host, "me", "open")["id"]
    waiting_room.note_away(match_id, host.pk, True)
    assert post(visitor, match_id, "join").json()["status"] == "open"
    waiting_room.replace_absent_hosts()
    assert post(visitor, match_id, "start").json()["code"] == "not_host"
    Seat.objects.update(away_since=F("away_since") - timedelta(minutes=4))
    waiting_room.replace_absent_hosts()
    assert post(visitor, match_id, "start").json()["status"] == "playing"


@pytest.mark.parametrize(
    ("clock", "away", "status"), [(30, True, "open"), (30, False, "playing"), (3600, True, "playing")]
)
def test_a_rematch_waits_only_for_a_browser_and_only_on_a_live_clock(host, visitor, clock, away, status):
    match_id = forfeited_match(host, visitor, ranked=False, clock=clock)
    post(host, match_id, "rematch", {"away": away})
    assert post(visitor, match_id, "rematch").json()["status"] == status


async def test_the_deal_waits_for_a_browser_that_has_left_but_not_for_its_second_tab(connect, host, visitor):
    match_id = (await sync_to_async(open_table)(host, "me", "open"))["id"]
    session = (await sync_to_async(browser_for)(host)).cookies["sessionid"].value
    page = {"cookie": f"sessionid={session}", "origin": "http://localhost", "host": "localhost"}
    watcher, first, second = (
        await connect(match_id),
        await connect(match_id, **page),
        await connect(match_id, **page),
    )
    for socket in (watcher, first, second):
        await socket.hear()
    await first.disconnect()
    assert await watcher.receive_nothing(0.2)
    await second.disconnect()
    assert (await watcher.hear())["away"] == [0]

    assert (await sync_to_async(post)(visitor, match_id, "join")).json()["status"] == "open"
    back = await connect(match_id, **page)
    assert [(await back.hear())["status"] for _ in range(2)] == ["open", "playing"]


async def test_a_programs_socket_may_come_and_go(connect, host, visitor):
    match_id = (await sync_to_async(open_table)(host, "me", "open"))["id"]
    watcher, socket = await connect(match_id), await connect(match_id, host)
    for each in (watcher, socket):
        await each.hear()
    await socket.disconnect()
    assert await watcher.receive_nothing(0.2)
    assert (await sync_to_async(post)(visitor, match_id, "join")).json()["status"] == "playing"
