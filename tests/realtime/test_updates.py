"""A socket that is opened with `?with=updates` carries the account's news, and watches subjects."""

import asyncio

import pytest
from asgiref.sync import sync_to_async as in_thread
from django.core.cache import cache
from django.utils import timezone

from accounts.auth.credentials import announce_change, signed_out
from accounts.models import Follow, User
from accounts.signals import announce_calls
from accounts.social import presence
from games.analysis.models import Analysis
from games.lobby.models import Ticket
from games.matches.live.open_rooms import rooms
from games.matches.setup import seating
from games.notifications.subjects import SUBJECTS
from games.realtime import hub as hub_module
from games.realtime.client import MAX_BACKLOG, Client
from games.realtime.hub import hub
from games.realtime.patches import State, text_message
from tests.matches.test_sockets import assert_dismissed, session_cookie
from tests.nights.evenings import open_night, schedule
from tests.notifications.inboxes import inbox
from tests.support.cast import at_table, challenge, forfeited_match, person, play_on, start_match

UPDATES = "?with=updates"


async def heard(socket):
    """Return the messages that the server has sent so far."""
    await socket.send_json_to({"type": "ping"})
    messages = []
    while (message := await socket.hear())["type"] != "pong":
        messages.append(message)
    return messages


async def types(socket):
    return [message["type"] for message in await heard(socket)]


async def next_of(socket, wanted):
    while (message := await socket.hear())["type"] != wanted:
        pass
    return message


async def test_a_matchs_socket_carries_the_accounts_news_only_when_asked(connect, host, visitor):
    match_id = (await in_thread(start_match)(host, "easy")).header.id
    plain = await connect(match_id, host)
    asking = await connect(None, host, path=f"/ws/matches/{match_id}/{UPDATES}")
    assert await types(asking) == ["frame", "calls_changed"]

    await in_thread(announce_calls)([host.pk])
    await asking.send_json_to({"type": "watch_queue"})
    assert sorted(await types(asking)) == ["calls_changed", "queue_sizes"]
    for kind in ("watch", "watch_queue"):
        await plain.send_json_to({"type": kind, "subjects": []})
    assert [message.get("detail") for message in await heard(plain)] == [
        None,
        *["A message's 'type' must be 'act', 'join', 'look' or 'ping'."] * 2,
    ]


async def test_a_nights_socket_carries_notifications_and_its_holder_is_here(connect, host, visitor):
    night = await in_thread(open_night)(host)
    socket = await connect(None, host, path=f"/ws/nights/{night.id}/{UPDATES}")
    await next_of(socket, "night")
    await in_thread(challenge)(visitor, host)
    await in_thread(inbox)(host)
    assert (await next_of(socket, "notification"))["kind"] == "challenge"
    async with asyncio.timeout(20):
        while not await in_thread(presence.here_among)([host.pk]):
            await asyncio.sleep(0.01)


async def test_such_a_socket_is_counted_once(connect, host, monkeypatch):
    monkeypatch.setattr(hub_module, "MAX_SOCKETS_PER_ACCOUNT", 1)
    match_id = (await in_thread(start_match)(host, "easy")).header.id
    await assert_dismissed(await connect("a" * 16, host), "no_such_match", 4404)
    socket = await connect(None, host, path=f"/ws/matches/{match_id}/{UPDATES}")
    assert await types(socket) == ["frame", "calls_changed"]
    assert (hub.sockets, hub.players) == (1, 1)
    await assert_dismissed(await connect(None, host, path="/ws/me/"), "too_many_sockets", 4429)


async def test_a_banned_browser_comes_back_as_a_spectator_that_hears_its_calls(connect, host, visitor):
    path = f"/ws/matches/{(await in_thread(start_match)(host, visitor)).header.id}/{UPDATES}"
    browser = {
        "cookie": await in_thread(session_cookie)(host),
        "host": "localhost",
        "origin": "http://localhost",
    }
    seated = await connect(None, path=path, **browser)
    assert (await heard(seated))[0]["seat"] is not None
    await host.sanctions.acreate(kind="ban", reason="Rudeness.")
    await in_thread(announce_change)(host.pk)
    assert (await next_of(seated, "error"))["code"] == "banned"

    back = await connect(None, path=path, **browser)
    assert (await heard(back))[0]["seat"] is None
    await back.send_json_to({"type": "act", "prompt": 1, "action": {}})
    assert (await next_of(back, "error"))["code"] == "not_seated"
    await in_thread(announce_change)(host.pk)
    await next_of(back, "calls_changed")

    await User.objects.filter(pk=host.pk).aupdate(password="changed")
    await in_thread(announce_change)(host.pk)
    assert (await next_of(back, "error"))["code"] == "signed_out"


async def test_a_visitor_may_open_the_accounts_socket_only_for_updates(connect):
    await assert_dismissed(await connect(None, path="/ws/me/"), "signed_out", 4401)
    socket = await connect(None, path=f"/ws/me/{UPDATES}")
    await socket.send_json_to({"type": "watch_queue"})
    assert [each.get("code", each["type"]) for each in await heard(socket)] == ["calls_changed", "signed_out"]


async def test_a_socket_that_is_dismissed_twice_hears_why_and_is_closed():
    received = []

    async def send(message):
        received.append(message["type"])

    client = Client(send, None)
    for _ in range(2):
        client.dismiss(signed_out())
    await asyncio.sleep(0)
    assert received == ["websocket.send", "websocket.close"]


async def test_a_slow_reader_still_gets_the_latest_message_of_each_kind():
    reading, received = asyncio.Event(), []

    async def send(message):
        await reading.wait()
        received.append(message)

    client = Client(send, None)
    client.push(text_message("calls_changed"), "calls_changed")
    client.show(State("night", "night"))
    for seq in range(1000):
        client.show(State("frame", seq))
    reading.set()
    await asyncio.sleep(0)
    assert len(received) <= MAX_BACKLOG
    assert all(text_message(each) in received for each in ("calls_changed", "night", 999))


@pytest.fixture
def watch(connect):
    """`await watch(subject)` opens a socket, and returns a function that sweeps and says if it was told."""

    async def open_socket(name, user=None):
        socket = await connect(None, user, path=f"/ws/me/{UPDATES}")
        await socket.send_json_to({"type": "watch", "subjects": [name]})
        assert await types(socket) == ["calls_changed"]

        async def is_told():
            await SUBJECTS[name.partition(":")[0]].sweep()
            changes = [message["subject"] for message in await heard(socket) if message["type"] == "changed"]
            assert changes in ([], [name])
            return bool(changes)

        assert await is_told(), "The first reading counts as a change."
        assert not await is_told()
        is_told.socket = socket
        return is_told

    return open_socket


def open_table(host, **terms):
    return seating.open_table(seating.Terms("mia", **terms), [host, None], host=host).header.id


async def test_a_visitor_hears_once_of_many_new_tables_and_never_of_a_private_one(watch, host):
    is_told = await watch("tables")
    await in_thread(open_table)(host, private=True)
    assert not await is_told()
    for _ in range(3):
        await in_thread(open_table)(host)
    assert [await is_told(), await is_told()] == [True, False]


async def test_a_move_changes_the_tables_only_for_that_matchs_players(watch, host, visitor, stranger):
    snapshot = await in_thread(start_match)(host, visitor, game="mia")
    player, other = await watch("tables", host), await watch("tables", stranger)
    await in_thread(play_on)(snapshot, steps=1)
    assert [await player(), await other()] == [True, False]


async def test_a_followed_person_arrives_unless_they_hide_that(watch, host, visitor):
    shy = await in_thread(person)("shy", shows_presence=False)
    await Follow.objects.abulk_create([Follow(follower=host, followed=each) for each in (shy, visitor)])
    is_told = await watch("follows", host)
    await in_thread(presence.note_here)([shy.pk])
    assert not await is_told()
    await in_thread(presence.note_here)([visitor.pk])
    assert await is_told()
    await in_thread(cache.clear)()
    assert await is_told()


async def test_a_new_tournament_changes_the_nights(watch):
    is_told = await watch("nights")
    await in_thread(schedule)()
    assert await is_told()


async def test_the_sweep_makes_up_for_a_calls_changed_that_was_lost(watch, host, visitor):
    ticket = await Ticket.objects.acreate(user=host, games=["mia"], max_players=2)
    is_told = await watch("calls", host)
    await host.sanctions.acreate(kind="warning", reason="Rudeness.")
    assert await is_told()
    await Ticket.objects.filter(pk=ticket.pk).aupdate(match=await in_thread(open_table)(visitor))
    assert await is_told()
    # The page may have fetched something that has since been undone, with that word lost.
    await in_thread(announce_calls)([host.pk])
    assert [await is_told(), await is_told()] == [True, False]


async def test_an_analysis_is_told_as_it_advances_and_practice_when_it_ends(watch, host, visitor):
    match_id = await in_thread(forfeited_match)(host, visitor)
    await Analysis.objects.acreate(match_id=match_id)
    analysis, practice = await watch(f"analysis:{match_id}"), await watch("practice", host)
    await Analysis.objects.aupdate(steps_done=1, worked_at=timezone.now())
    assert [await analysis(), await practice()] == [True, False]
    await Analysis.objects.aupdate(status=Analysis.Status.DONE)
    assert [await analysis(), await practice()] == [True, True]


async def test_another_match_is_watched_until_the_client_says_otherwise(watch, host, visitor):
    match_id = await in_thread(open_table)(host)
    is_told = await watch(f"match:{match_id}")
    await in_thread(at_table)(visitor, match_id, "join")
    assert await is_told()
    await is_told.socket.send_json_to({"type": "watch", "subjects": []})
    await heard(is_told.socket)
    await in_thread(at_table)(visitor, match_id, "resign")
    assert not await is_told()


async def test_a_bad_list_of_subjects_is_refused_and_changes_nothing(watch, host):
    is_told = await watch("tables")
    for subjects in (None, "tables", [1], [[]], ["weather"], ["match"], ["tables:1"], ["match:a b"]):
        await is_told.socket.send_json_to({"type": "watch", "subjects": subjects})
        assert [message["code"] for message in await heard(is_told.socket)] == ["invalid"], subjects
    await in_thread(open_table)(host)
    assert await is_told()


async def test_a_nights_socket_shows_one_table_at_a_time_and_only_to_a_spectator(connect, host, visitor):
    async def watch_table(socket, match_id):
        await socket.send_json_to({"type": "watch_table", "match": match_id})
        return [message for message in await heard(socket) if message["type"] in ("frame", "error")]

    path = f"/ws/nights/{(await in_thread(open_night)(host)).id}/{UPDATES}"
    first, second = [(await in_thread(start_match)(host, visitor)).header.id for _ in range(2)]
    screen = await connect(None, host, path=f"{path}&as=spectator")
    for match_id in (first, first, second):
        [frame] = await watch_table(screen, match_id)
        assert (frame["id"], frame["seat"], list(rooms)) == (match_id, None, [match_id])
        assert [player["hand"] for player in frame["view"]["players"]] == [None, None]
    assert (await watch_table(screen, None), list(rooms), hub.sockets) == ([], [], 1)

    own = await connect(None, host, path=path)
    assert [message["code"] for message in await watch_table(own, first)] == ["invalid"]
    assert [message["code"] for message in await watch_table(screen, "nonesuch")] == ["no_such_match"]
