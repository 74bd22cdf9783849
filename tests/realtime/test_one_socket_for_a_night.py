"""A phone joins a night, takes its seats and plays, all over the night's socket."""

import asyncio

from asgiref.sync import sync_to_async as in_thread
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models.sanction import Kind
from config.process import open_files
from games.matches.models import Seat
from games.matches.setup import seating
from games.nights.clubs import membership, ownership
from games.nights.night import attendance
from tests.nights.evenings import end_in_order, ok, open_night, people, sit
from tests.realtime.test_updates import heard, next_of
from tests.support.cast import api_for, browser_for

ENTROPY = "c0ffee"


async def at_night(connect, night, user):
    socket = await connect(None, user, path=f"/ws/nights/{night.id}/?with=updates")
    await next_of(socket, "night")
    return socket


async def until(socket, kind, holds):
    while not holds(message := await next_of(socket, kind)):
        pass
    return message


async def at_table(connect, night, user, match_id):
    socket = await at_night(connect, night, user)
    await socket.send_json_to({"type": "watch_table", "match": match_id, "play": True})
    await next_of(socket, "frame")
    return socket


async def test_players_come_sit_down_and_move_and_asking_twice_is_harmless(connect, host):
    night, players = await in_thread(open_night)(host), await in_thread(people)(3)
    sockets = [await at_night(connect, night, player) for player in players]
    for socket in sockets * 2:
        await socket.send_json_to({"type": "attend"})
    for socket in sockets:
        await until(socket, "night", lambda shown: len(shown["standings"]) == 3)

    [match_id] = await in_thread(night.seat)(1)
    for socket in sockets:
        await socket.send_json_to({"type": "watch_table", "match": match_id, "play": True})
        for entropy in (ENTROPY.upper(), "ff"):
            await socket.send_json_to({"type": "join", "match": match_id, "entropy": entropy})
    frames = [await until(socket, "frame", lambda frame: frame["seq"]) for socket in sockets]
    assert sorted(frame["seat"] for frame in frames) == [0, 1, 2]
    assert {frame["own_entropy"] for frame in frames} == {ENTROPY}

    socket, frame = next(each for each in zip(sockets, frames, strict=True) if each[1]["prompt"])
    await socket.send_json_to({"type": "act", "match": match_id, "prompt": 1, "action": frame["legal"][0]})
    assert await until(socket, "frame", lambda frame: frame["seq"] == 2)


async def test_the_night_is_held_back_while_a_player_is_at_their_table(connect, host, visitor):
    players = await in_thread(people)(2)
    night = await in_thread(open_night)(host, *players)
    [match_id] = await in_thread(night.seat)(1)
    playing, watching = (
        await at_table(connect, night, players[0], match_id),
        await at_night(connect, night, host),
    )
    await in_thread(night.join)(visitor)
    await until(watching, "night", lambda shown: len(shown["standings"]) == 3)
    assert "night" not in [message["type"] for message in await heard(playing)]
    await playing.send_json_to({"type": "watch_table", "match": None, "play": True})
    assert len((await next_of(playing, "night"))["standings"]) == 3


async def test_a_player_who_still_looks_at_their_last_table_hears_of_the_next(connect, host):
    players = await in_thread(people)(2)
    night = await in_thread(open_night)(host, *players)
    [first] = await in_thread(night.seat)(1)
    socket = await at_table(connect, night, players[0], first)

    @transaction.atomic  # so that the night is never read between the rounds
    def go_on():
        sit(first)
        end_in_order(first, players)
        return night.seat(2)

    [second] = await in_thread(go_on)()
    assert await until(socket, "night", lambda shown: shown["my_match"] == second)


async def test_when_open_files_run_short_only_a_seated_player_gets_the_nights_socket(
    connect, host, monkeypatch
):
    players = await in_thread(people)(2)
    night = await in_thread(open_night)(host, *players)
    await in_thread(night.seat)(1)
    monkeypatch.setattr(open_files, "running_short", lambda: True)
    first = [
        await (await connect(None, user, path=f"/ws/nights/{night.id}/")).hear()
        for user in (players[0], host, None)
    ]
    assert first[0]["type"] == "night"
    assert [message["code"] for message in first[1:]] == ["server_full", "server_full"]


async def test_each_refusal_goes_to_its_own_player_and_holds_up_nobody_else(connect, host, visitor):
    warned, welcome = players = await in_thread(people)(2)
    night = await in_thread(open_night)(host, *players)
    [match_id] = await in_thread(night.seat)(1)
    sockets = [await at_table(connect, night, user, match_id) for user in (warned, visitor, None, welcome)]
    await in_thread(warned.sanctions.create)(kind=Kind.WARNING, reason="Manners.")
    await sockets[3].send_json_to({"type": "join", "match": match_id, "entropy": "xyz"})
    assert (await next_of(sockets[3], "error"))["detail"].startswith("entropy: ")

    await asyncio.gather(*(socket.send_json_to({"type": "join", "match": match_id}) for socket in sockets))
    assert [(await next_of(socket, "error"))["code"] for socket in sockets[:3]] == [
        "unread_warning",
        "not_seated",
        "not_seated",
    ]
    await until(sockets[3], "frame", lambda frame: frame["players"][frame["me"]]["present"])
    assert await Seat.objects.filter(match=match_id, present=True).acount() == 1
    for socket, code in ((sockets[0], "unread_warning"), (sockets[2], "signed_out")):
        await socket.send_json_to({"type": "attend"})
        assert (await next_of(socket, "error"))["code"] == code


def test_a_group_stops_at_the_limits_and_leaves_out_whoever_the_club_removed(db, host, monkeypatch, settings):
    settings.TAPROOM_RATE_LIMITS = True
    monkeypatch.setattr(attendance, "MAX_PLAYERS", 5)
    monkeypatch.setattr(membership, "MAX_MEMBERS", 4)
    club, players = ownership.create(host, "Ours"), people(7)
    club.members.create(user=players[0], state="removed")
    night, other = open_night(host, club=club.key), open_night(host, name="No club")

    def codes(night, group):
        refusals = attendance.join_together(night.id, [player.pk for player in group])
        return [refusals[player.pk].code if player.pk in refusals else "" for player in group]

    room = 5 - len(other.get()["standings"])
    assert codes(other, players) == [""] * room + ["night_full"] * (7 - room)
    monkeypatch.setattr(attendance, "MAX_PLAYERS", 50)
    assert codes(night, players[:5]) == ["removed", "", "", "", "club_full"]


def test_a_tables_players_sit_down_together_in_fewer_queries_than_one_by_one(db, host):
    night = open_night(host, *people(8), table_size=4)
    groups = [
        (table, list(Seat.objects.filter(match=table).values_list("user", flat=True)))
        for table in night.seat(1)
    ]
    with CaptureQueriesContext(connection) as together:
        assert seating.join_together(groups[0][0], dict.fromkeys(groups[0][1], "")) == {}
    with CaptureQueriesContext(connection) as apart:
        for user_id in groups[1][1]:
            seating.join_together(groups[1][0], {user_id: ""})
    assert len(together) < 0.75 * len(apart)
    assert [table["status"] for table in night.get()["seats"]] == ["playing"] * 2


def test_a_join_can_do_without_its_answer(db, host, visitor):
    night = open_night(host)
    answer = api_for(visitor).post(f"{night.path}join/", headers={"Prefer": "plain-words, return=minimal"})
    assert (answer.status_code, night.state(visitor)) == (204, "in")


def test_in_a_rush_a_page_costs_few_queries_and_says_that_it_lacks_the_banners(db, host, visitor):
    night, browser = open_night(host), browser_for(visitor)
    ok(night.post(visitor, "join"))
    counts = []
    for _ in range(12):
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(f"/n/{night.id}/").text
        counts.append(len(queries))
    assert counts[-1] < counts[0] / 2
    assert ('"rush":true' in page, '"partial": true' in page) == (True, True)
