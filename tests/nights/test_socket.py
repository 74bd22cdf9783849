from asgiref.sync import sync_to_async

from games.nights import consumer as night_socket
from tests.nights.evenings import SHITHEAD, ok, open_night, sit
from tests.support.cast import person


@sync_to_async
def night_of_two():
    host, visitor = person("host"), person("visitor")
    return open_night(host, host, rounds=[SHITHEAD]), host, visitor


async def until(socket, holds):
    while not holds(message := await socket.hear()):
        pass
    return message


async def test_each_viewer_gets_the_night_as_the_api_has_it_whenever_it_changes(connect):
    night, host, visitor = await night_of_two()
    path = f"/ws/nights/{night.id}/"
    own, anyones = await connect(None, visitor, path=path), await connect(None, path=path)
    assert (await own.hear())["me"] is None
    await sync_to_async(night.join)(visitor)
    [match_id] = await sync_to_async(night.seat)(1)
    assert await until(own, lambda shown: shown["round"]) == await sync_to_async(night.get)(visitor)
    assert (await until(anyones, lambda shown: shown["round"]))["my_match"] is None
    await sync_to_async(sit)(match_id)
    await until(anyones, lambda shown: shown["seats"][0]["status"] == "playing")
    await sync_to_async(lambda: ok(night.post(host, "finish")))()
    await until(own, lambda shown: shown["status"] == "finished")
    for each in (own, anyones):
        await each.disconnect()
    assert night_socket._audiences == {}


async def test_a_big_screen_is_a_spectator_even_if_it_is_signed_in_as_a_player(connect):
    night, host, visitor = await night_of_two()
    [match_id] = await sync_to_async(lambda: night.join(visitor).seat(1))()
    await sync_to_async(sit)(match_id)
    screen = await connect(match_id, host, path=f"/ws/matches/{match_id}/?as=spectator")
    own, spectators = await (await connect(match_id, host)).hear(), await (await connect(match_id)).hear()
    assert await screen.hear() == spectators != own


async def test_a_night_that_does_not_exist_is_refused_in_words(connect):
    assert (await (await connect(None, path="/ws/nights/nonesuch/")).hear())["code"] == "no_such_night"
