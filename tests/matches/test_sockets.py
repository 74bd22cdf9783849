import asyncio

import msgspec
import pytest
from asgiref.sync import sync_to_async as in_thread
from django.conf import settings
from django.db import OperationalError
from django.test import Client as Browser

from accounts.auth.credentials import announce_change
from config import pubsub
from games.matches import moves
from games.matches.live import room, writer
from games.matches.live.broadcasts import broadcast
from games.matches.live.open_rooms import rooms
from games.matches.log.append import append, pending_step
from games.matches.models import Step
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.realtime import consumer, hub as hub_module
from games.realtime.broadcasts import compose
from games.realtime.client import MAX_BACKLOG, Client
from games.realtime.patches import State, text_message
from tests.support.cast import person, play_on, start_match, user_to_act

ROLL = {"type": "roll"}


@pytest.fixture
def mia(transactional_db):
    """A dealt match, and its players by seat."""
    users = [person("host"), person("visitor")]
    snapshot = start_match(*users, game="mia", rules={})
    return snapshot, sorted(users, key=lambda user: snapshot.seat_of(user.pk))


async def test_everyone_gets_the_current_frame_and_then_each_step(mia, connect):
    snapshot, users = mia
    sockets = [await connect(snapshot.header.id, user) for user in (*users, None)]
    first = [await socket.hear() for socket in sockets]
    assert [(frame["seat"], frame["prompt"]) for frame in first] == [(0, 1), (1, None), (None, None)]

    await sockets[0].act(first[0], ROLL)
    roller, opponent, spectator = [await socket.hear() for socket in sockets]
    assert await Step.objects.acount() == roller["seq"] == opponent["seq"] == spectator["seq"] == 2
    assert opponent["events"] == spectator["events"] != roller["events"]


async def test_a_roll_from_two_tabs_at_once_is_one_roll_shown_in_both(mia, connect):
    snapshot, users = mia
    tabs = [await connect(snapshot.header.id, users[0]) for _ in range(2)]
    frames = [await tab.hear() for tab in tabs]
    await asyncio.gather(*(tab.act(frame, ROLL) for tab, frame in zip(tabs, frames, strict=True)))
    assert await tabs[0].hear() == await tabs[1].hear()
    assert (await tabs[1].hear())["code"] == "stale_prompt"
    assert await Step.objects.acount() == 2


async def test_moves_made_elsewhere_arrive_in_order(mia, connect):
    snapshot, _ = mia
    socket = await connect(snapshot.header.id)
    await socket.hear()
    await in_thread(play_on)(snapshot, steps=3)  # the shortest match has that many
    assert [(await socket.hear())["seq"] for _ in range(3)] == [2, 3, 4]


def store_unannounced(snapshot):
    append([pending_step(moves.by_player(user_to_act(snapshot).pk, 1, ROLL)(snapshot))])


async def test_the_sweep_makes_up_for_a_lost_notice(mia, connect):
    snapshot, _ = mia
    socket = await connect(snapshot.header.id)
    await socket.hear()
    await in_thread(store_unannounced)(snapshot)
    assert (await socket.hear())["seq"] == 2


async def test_what_was_missed_before_a_match_was_followed_needs_no_sweep(mia, connect, monkeypatch):
    snapshot, _ = mia
    monkeypatch.setattr(rooms, "sweep", lambda: asyncio.sleep(0))
    socket = await connect(snapshot.header.id)
    await socket.hear()
    await in_thread(store_unannounced)(snapshot)
    pubsub.publish_locally(pubsub.SUBSCRIBED, {snapshot.header.id})
    assert (await socket.hear())["seq"] == 2


async def test_a_room_that_is_behind_catches_up_before_it_refuses(mia, connect):
    snapshot, users = mia
    socket = await connect(snapshot.header.id, users[0])
    await socket.hear()
    await in_thread(store_unannounced)(snapshot)
    await socket.act({"prompt": 2}, {"type": "announce", "value": 31})
    assert [(await socket.hear())["seq"] for _ in range(2)] == [2, 3]


async def test_a_watcher_who_takes_a_seat_becomes_a_player(mia, connect):
    _, (host, visitor) = mia
    opened = await in_thread(seating.open_table)(Terms("mia"), [host, None], host=host)
    socket = await connect(opened.header.id, visitor)
    assert (await socket.hear())["me"] is None
    await in_thread(seating.join)(opened.header.id, visitor)
    frame = await socket.hear()
    assert (frame["status"], frame["players"][frame["seat"]]["name"]) == ("playing", visitor.username)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad_json"),
        ("[1]", "bad_json"),
        ('{"type": "dance"}', "invalid"),
        ('{"type": "act", "prompt": "1", "action": {}}', "invalid"),
        ('{"type": "act", "prompt": true, "action": {"type": "roll"}}', "invalid"),
        ('{"type": "act", "prompt": 1, "action": {"type": "call"}}', "illegal_action"),
        ('{"type": "act", "prompt": 9, "action": {"type": "roll"}}', "stale_prompt"),
        pytest.param('{"a":' + "[" * 3000 + "]" * 3000 + "}", "too_deep", id="deep"),
        pytest.param('{"a": "' + "x" * 9000 + '"}', "too_large", id="large"),
    ],
)
async def test_a_bad_message_gets_a_reason_and_the_socket_plays_on(mia, connect, text, code):
    snapshot, users = mia
    socket = await connect(snapshot.header.id, users[0])
    frame = await socket.hear()
    await socket.send_input({"type": "websocket.receive", "text": text})
    assert (await socket.hear())["code"] == code
    await socket.act(frame, ROLL)
    assert (await socket.hear())["seq"] == 2


async def test_a_spectator_cannot_act(mia, connect):
    socket = await connect(mia[0].header.id)
    await socket.hear()
    await socket.act({"prompt": 1}, ROLL)
    assert (await socket.hear())["code"] == "not_seated"


async def assert_dismissed(socket, code, close_code):
    assert (await socket.hear())["code"] == code
    assert (await socket.receive_output(20))["code"] == close_code


async def test_an_unknown_match_or_token_is_told_so_and_closed(mia, connect):
    await assert_dismissed(await connect("a" * 16), "no_such_match", 4404)
    await assert_dismissed(await connect("a/b"), "no_such_match", 4404)
    await assert_dismissed(await connect(mia[0].header.id, authorization="Bearer no"), "bad_token", 4401)


def session_cookie(user):
    browser = Browser()
    browser.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"


async def test_a_cookie_counts_only_from_the_sites_own_origin(mia, connect):
    snapshot, users = mia
    headers = {"cookie": await in_thread(session_cookie)(users[0]), "host": "localhost:8000"}
    own = await connect(snapshot.header.id, origin="http://localhost:8000", **headers)
    assert (await own.hear())["seat"] == 0
    no_origin = await connect(snapshot.header.id, **headers)
    assert (await no_origin.hear())["seat"] is None
    for origin in ("http://localhost:8001", "https://localhost:8000", "http://other.example", "null"):
        await connect(snapshot.header.id, accepted=False, origin=origin, **headers)


async def test_revoking_a_token_closes_its_socket(mia, connect):
    snapshot, users = mia
    socket = await connect(snapshot.header.id, users[0])
    await socket.hear()
    await users[0].tokens.all().adelete()
    await in_thread(announce_change)(users[0].pk)
    await assert_dismissed(socket, "signed_out", 4401)


async def test_sockets_and_their_messages_are_limited(mia, connect, monkeypatch):
    monkeypatch.setattr(hub_module, "MAX_SOCKETS_PER_ACCOUNT", 1)
    snapshot, users = mia
    socket = await connect(snapshot.header.id, users[0])
    await socket.hear()
    await assert_dismissed(await connect(snapshot.header.id, users[0]), "too_many_sockets", 4429)

    monkeypatch.setattr(consumer, "MESSAGES", consumer.RateLimit("messages", 2, 3600))
    for _ in range(3):
        await socket.send_json_to({"type": "ping"})
    assert [(await socket.hear()).get("code") for _ in range(3)] == [None, None, "rate_limited"]


async def test_an_announcement_reaches_only_its_audience(mia, connect):
    snapshot, users = mia
    match_id = snapshot.header.id
    first, second, spectator = sockets = [await connect(match_id, user) for user in (*users, None)]
    for socket in sockets:
        await socket.hear()
    await in_thread(broadcast)(match_id, compose({"type": "a"}), to="spectators")
    await in_thread(broadcast)(match_id, compose({"type": "b"}, except_users=[users[0].pk]))
    await in_thread(broadcast)(match_id, compose({"type": "c"}))
    assert [(await socket.hear())["type"] for socket in (first, second, spectator)] == ["c", "b", "a"]


async def test_a_crowd_of_spectators_all_reach_the_latest_frame(mia, connect, monkeypatch):
    monkeypatch.setattr(room, "CROWD", 2)
    snapshot, _ = mia
    crowd = [await connect(snapshot.header.id) for _ in range(7)]
    await in_thread(play_on)(snapshot, steps=5)
    for socket in crowd:
        seen = [0]
        while seen[-1] < 6:
            seen.append((await socket.hear())["seq"])
        assert seen == sorted(set(seen))


async def test_a_move_that_the_database_fails_is_not_acknowledged_and_can_be_sent_again(mia, connect):
    snapshot, users = mia
    socket = await connect(snapshot.header.id, users[0])
    frame = await socket.hear()

    def fail(entries, wait):
        raise OperationalError("disk full")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "append", fail)
        await socket.act(frame, ROLL)
        assert (await socket.hear())["code"] == "unavailable"
    assert rooms[snapshot.header.id].snapshot.seq == 1
    await socket.act(frame, ROLL)
    assert (await socket.hear())["seq"] == 2


def test_one_bad_row_does_not_fail_its_batch(mia):
    _, users = mia
    snapshots = [start_match(*users, game="mia") for _ in range(3)]
    entries = [pending_step(moves.timed_out(snapshot, 0)) for snapshot in snapshots]
    entries[1] = msgspec.structs.replace(entries[1], step=msgspec.structs.replace(entries[1].step, seat=-1))
    first, bad, last = writer._commit(entries)
    assert (first, last) == (True, True)
    assert isinstance(bad, Exception)
    assert Step.objects.filter(seq=2).count() == 2


async def test_a_client_that_stops_reading_costs_bounded_memory_and_then_gets_the_latest_frame():
    reading, received = asyncio.Event(), []

    async def send(message):
        await reading.wait()
        received.append(message)

    client = Client(send, None)
    for seq in range(1000):
        client.show(State("frame", {"seq": seq}))
        client.push(text_message({"type": "chat"}))
    reading.set()
    await asyncio.sleep(0)
    assert len(received) <= MAX_BACKLOG
    assert text_message({"seq": 999}) in received


async def test_a_spectators_move_reads_nothing_and_a_refused_one_reads_outside_the_lock(
    mia, connect, monkeypatch
):
    snapshot, users = mia
    spectator, waiting = [await connect(snapshot.header.id, user) for user in (None, users[1])]
    reads, read_in_thread = [], room.read_in_thread
    monkeypatch.setattr(
        room,
        "read_in_thread",
        lambda *read: reads.append(rooms[snapshot.header.id].is_busy) or read_in_thread(*read),
    )
    for socket, code, locked in ((spectator, "not_seated", []), (waiting, "stale_prompt", [False])):
        await socket.act(await socket.hear() | {"prompt": 1}, ROLL)
        assert ((await socket.hear())["code"], reads) == (code, locked)
