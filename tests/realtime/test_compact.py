"""A socket that is opened with `?with=compact` gets patches, and only what it would otherwise ask for."""

import asyncio
import json
from datetime import timedelta

import msgspec
import pytest
from asgiref.sync import sync_to_async as in_thread

from accounts.signals import announce_calls
from config import clock
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.presenters.frames import frame_for
from games.nights.night.presenter import NightPresenter
from games.notifications.feed import CHANGES_KEPT_FOR, account_feed
from games.notifications.subjects import SUBJECTS
from games.realtime.announcements import announcer
from games.realtime.client import MAX_BACKLOG, Client
from games.realtime.patches import State
from games.rules import all_games
from tests.nights.evenings import MIA, Evening, ok, open_night, people
from tests.realtime.test_updates import heard, next_of
from tests.support.cast import api_for, challenge, play_on, start_match
from tests.support.patches import PAGE_OPTIONS, Expander

MOST_BYTES_FOR_A_MOVE = 700


def as_data(value):
    return json.loads(msgspec.json.encode(value))


def expanded(values, kind):
    """Yield what a client makes of each value, with the size of the message that it got."""
    client, earlier, memo = Expander(), None, {}
    for value in values:
        state = State(kind, value, memo)
        text = (state.patch_from(earlier) if earlier else state.whole())["text"]
        earlier = value
        yield client.read(text), len(text)


@pytest.mark.parametrize(
    ("game", "preset"), [(key, preset.key) for key, game in all_games().items() for preset in game.presets]
)
def test_patches_add_up_to_the_frames_of_a_player_and_of_a_spectator(db, host, game, preset):
    last = play_on(start_match(host, "easy", "easy", game=game, preset=preset, rules={}), steps=150)
    snapshots = [Snapshot(last.header, position) for position in reader.history(last)]
    for user_id in (host.pk, None):
        frames = [frame_for(snapshot, user_id) for snapshot in snapshots]
        seen, sizes = zip(*expanded(frames, "frame"), strict=True)
        assert list(seen) == as_data(frames)
        if preset == "classic":
            assert sum(sizes[1:]) / len(sizes[1:]) < MOST_BYTES_FOR_A_MOVE


def test_patches_add_up_to_a_night_and_one_arrival_is_a_small_one(db, host):
    night, players, shown = open_night(host), people(24), []

    def look():
        shown.append(NightPresenter(night.id).to(players[0].pk))

    for player in players:
        night.join(player)
        look()
    for number in (1, 2):
        night.play_round(number, *players[::-1])
        look()
    seen, sizes = zip(*expanded(shown, "night"), strict=True)
    assert list(seen) == as_data(shown)
    assert sizes[23] < len(json.dumps(seen[23])) / 10


async def test_a_slow_reading_clientmisses_frames_and_its_patches_still_add_up():
    class Count(msgspec.Struct, tag="frame"):
        seq: int
        hundreds: int

    reading, reading_client = asyncio.Event(), Expander()
    seen = []

    async def send(message):
        await reading.wait()
        seen.append(reading_client.read(message["text"]))

    client = Client(send, None, compact=True)
    for seq in range(1000):
        client.show(State("frame", Count(seq, seq // 100)))
        await asyncio.sleep(0)
    reading.set()
    await asyncio.sleep(0)
    assert len(seen) <= MAX_BACKLOG + 1
    assert seen[-1]["seq"] == 999
    assert all(each["hundreds"] == each["seq"] // 100 for each in seen)


async def test_a_compact_socket_and_a_plain_one_come_to_the_same_frame(connect, host):
    match_id = (await in_thread(start_match)(host, "easy")).header.id
    plain = await connect(match_id, host)
    compact, client = await connect(None, host, path=f"/ws/matches/{match_id}/?with=compact"), Expander()
    first = await plain.hear()
    assert client.expand(await compact.hear()) == first
    await in_thread(lambda: api_for(host).post(f"/api/v1/matches/{match_id}/resign/"))()
    patch = await compact.hear()
    assert (patch["type"], patch["of"], "players" in patch["set"]) == ("patch", "frame", False)
    assert client.expand(patch) == await plain.hear()


async def greeting(connect, user, read_at, **headers):
    stamp = read_at if isinstance(read_at, str) else int(read_at.timestamp() * 1000) + 1
    await asyncio.sleep(0.002)
    socket = await connect(None, user, path=f"/ws/me/?{PAGE_OPTIONS}&calls_at={stamp}", **headers)
    return (await socket.hear())["type"]


async def test_a_page_is_told_to_fetch_its_calls_only_if_they_may_have_changed(connect, host, visitor):
    before_the_start, drawn_at = clock.now() - timedelta(minutes=1), clock.now()
    await asyncio.sleep(0.002)
    await in_thread(announce_calls)([visitor.pk])
    assert await greeting(connect, host, drawn_at) == "calls_unchanged"
    assert await greeting(connect, None, drawn_at) == "calls_unchanged"
    assert await greeting(connect, visitor, drawn_at) == "calls_changed"
    assert await greeting(connect, visitor, clock.now()) == "calls_unchanged"
    signed_out = {"cookie": "sessionid=gone", "origin": "http://localhost", "host": "localhost"}
    assert await greeting(connect, None, drawn_at, **signed_out) == "calls_changed"
    for unusable in (before_the_start, clock.now() + timedelta(hours=1), "soon", "9" * 30, ""):
        assert await greeting(connect, host, unusable) == "calls_changed"
    announcer.changed_at = clock.now()
    assert await greeting(connect, host, drawn_at) == "calls_changed"


async def test_a_change_that_has_been_forgotten_still_counts(connect, host, visitor, time_machine):
    drawn_at = clock.now()
    time_machine.move_to(drawn_at + timedelta(seconds=1))
    await in_thread(announce_calls)([host.pk])
    await asyncio.sleep(0)
    time_machine.shift(2 * CHANGES_KEPT_FOR)
    await in_thread(announce_calls)([visitor.pk])
    await asyncio.sleep(0)
    assert account_feed.may_have_changed(host.pk, drawn_at)


@pytest.mark.parametrize("subject", ["tables", "nights", "follows", "calls"])
async def test_a_changed_subject_comes_with_its_routes_answer_in_the_readers_language(
    connect, host, visitor, subject
):
    def prepare():
        challenge(visitor, host)
        open_night(host)
        api_for(host).post("/api/v1/follows/", {"username": visitor.username})
        return api_for(host).get(f"/api/v1/{subject}/", headers={"Accept-Language": "de"}).json()

    expected = await in_thread(prepare)()
    socket = await connect(None, host, path=f"/ws/me/?{PAGE_OPTIONS}", **{"accept-language": "de"})
    await socket.send_json_to({"type": "watch", "subjects": [subject]})
    await heard(socket)
    await SUBJECTS[subject].sweep()
    answer = (await next_of(socket, "changed"))["answer"]
    assert answer | {"now": None} == expected | {"now": None}


async def test_a_friends_socket_brings_the_chat_so_far_unless_its_holder_was_removed(connect, host, visitor):
    def prepare():
        table = Evening(ok(api_for(host).post("/api/v1/nights/", {"one_table": True, "rounds": [MIA]}))["id"])
        table.join(visitor).post(host, "chat", text="Evening all")
        ok(table.patch(host, f"players/{visitor.username}", state="removed"))
        return table.id, ok(api_for(host).get(f"{table.path}chat/"))

    night_id, expected = await in_thread(prepare)()
    path = f"/ws/nights/{night_id}/?{PAGE_OPTIONS}"
    assert (await next_of(await connect(None, host, path=path), "chat_so_far"))["chat"] == expected
    assert expected["results"]
    assert (await next_of(await connect(None, visitor, path=path), "chat_so_far"))["chat"]["results"] == []
