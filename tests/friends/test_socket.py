"""One socket carries a friends' table, its chat and each of its games."""

from asgiref.sync import sync_to_async

from games.matches.log import reader
from tests.friends.tables import open_table
from tests.nights.evenings import SHITHEAD, ok
from tests.nights.test_socket import until
from tests.support.cast import api_for, person, play_on


@sync_to_async
def table_of_two():
    ann, ben = person("ann"), person("ben")
    return open_table(ann, ben, first=SHITHEAD | {"rules": {"swap": True}}), ann, ben


def of_type(kind):
    return lambda message: message["type"] == kind


async def watch(socket, match_id):
    await socket.send_json_to({"type": "watch_table", "match": match_id})
    return await until(socket, lambda message: message["type"] == "frame" and message["id"] == match_id)


async def test_a_player_plays_game_after_game_and_a_screen_sees_no_hand(connect):
    table, ann, _ = await table_of_two()
    path = f"/ws/nights/{table.id}/"
    own, screen = await connect(None, ann, path=path), await connect(None, ann, path=f"{path}?as=spectator")
    earlier = None
    for _game in range(2):
        match_id = await sync_to_async(table.deal)()
        frame, public = await watch(own, match_id), await watch(screen, match_id)
        assert frame["view"]["players"][frame["seat"]]["hand"]
        assert [player["hand"] for player in public["view"]["players"]] == [None, None]
        move = {"type": "act", "prompt": frame["prompt"], "action": frame["legal"][0]}
        await own.send_json_to(move | {"match": earlier})
        assert (await until(own, of_type("error")))["code"] == "invalid"
        await screen.send_json_to(move | {"match": match_id})
        assert (await until(screen, of_type("error")))["code"] == "not_seated"
        await own.send_json_to(move | {"match": match_id})
        assert (await until(own, of_type("frame")))["seq"] == 2
        await sync_to_async(lambda match_id=match_id: play_on(reader.load(match_id)))()
        earlier = match_id


async def test_a_line_reaches_everyone_but_those_who_blocked_its_author(connect):
    table, ann, ben = await table_of_two()
    await sync_to_async(lambda: ok(api_for(ann).post("/api/v1/blocks/", {"username": "ben"})))()
    anns, screen = [await connect(None, user, path=f"/ws/nights/{table.id}/") for user in (ann, None)]
    for socket in (anns, screen):
        await socket.hear()
    for author in (ben, ann):
        await sync_to_async(table.post)(author, "chat", text="Cheers!")
    assert (await until(anns, of_type("chat")))["name"] == "ann"
    assert (await until(screen, of_type("chat")))["name"] == "ben"


async def test_someone_who_is_banned_only_watches(connect):
    table, ann, _ = await table_of_two()
    match_id = await sync_to_async(table.deal)()
    await sync_to_async(lambda: ann.sanctions.create(kind="ban", reason="Rudeness."))()
    assert (await watch(await connect(None, ann, path=f"/ws/nights/{table.id}/"), match_id))["seat"] is None
