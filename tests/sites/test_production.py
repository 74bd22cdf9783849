"""Two web processes, Celery's workers and beat, PostgreSQL and Redis."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import msgpack
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from tests.support.players import choose, play_to_the_end
from tests.support.processes import wait_until

pytestmark = pytest.mark.xdist_group("production")


def seat_two(site, game, *bots, **terms):
    """Their sockets, one on each web process."""
    host, friend = site.guest(web=0), site.guest(web=1)
    match_id = host.open_table(game, ["me", "open", *bots], **terms)["id"]
    friend.join(match_id)
    return host, [player.socket(match_id) for player in (host, friend)]


@pytest.mark.long
def test_players_on_two_servers_and_a_bot_let_a_clock_run_out_and_finish(production_site):
    host, sockets = seat_two(production_site, "shithead", "bot:easy", clock=5)
    sockets[1].until(lambda frame: any(event["type"] == "timed_out" for event in frame["events"]))
    last = play_to_the_end(*sockets)
    record = host.get(f"matches/{last['id']}/record/")
    assert {action["source"] for action in record.json()["actions"]} == {"player", "bot", "timeout"}
    assert last["status"] == "finished"
    production_site.taproom("verify", "-", input=record.text)
    refereed = json.loads(production_site.taproom("referee", "-", input=record.text).stdout)
    assert refereed["places"] == last["places"]


def test_entropy_sent_through_one_process_throws_the_dice_in_another(production_site):
    host, friend, leaver = (production_site.guest(web=web) for web in (0, 1, 1))
    terms = {"rules": {"lives": 1, "second_roll": True}, "clock": 600, "hold": True}
    match_id = host.open_table("mia", ["me", "open", "open"], **terms)["id"]
    sockets = [player.socket(match_id) for player in (host, friend)]
    for player, entropy in ((host, "aa"), (friend, "bb"), (leaver, "")):
        player.post(f"matches/{match_id}/join/", entropy=entropy)
    leaver.post(f"matches/{match_id}/resign/")
    for socket in sockets:
        socket.until(lambda frame: frame["forfeits"])
    last = play_to_the_end(*sockets)
    assert (last["entropy"], last["reason"]) == (["aa", "bb", ""], "last_alive")
    assert host.get(f"matches/{match_id}/check/").json()["ok"]


def test_a_move_is_published_only_once_another_process_has_a_socket_at_its_table(production_site):
    host, friend = production_site.guest(web=0), production_site.guest(web=0)
    match_id = host.open_table("tenthousand", ["me", "open"], rules={"six_alike": 3000}, clock=600)["id"]
    friend.join(match_id)
    sockets = [player.socket(match_id) for player in (host, friend)]
    layer, group = Redis.from_url(production_site.redis.url), f"asgi__group__notices.{match_id}"

    def move():
        mover = next(socket for socket in sockets if socket.frame["prompt"])
        seq = mover.frame["seq"] + 1
        mover.send(type="act", prompt=mover.frame["prompt"], action=choose(mover.frame))
        for socket in sockets:
            socket.until(lambda frame: frame["seq"] == seq)
        return seq

    with layer, layer.pubsub(ignore_subscribe_messages=True) as overheard:

        def steps_told():
            notices = (msgpack.unpackb(each["data"]) for each in iter(overheard.get_message, None))
            told = [each["payload"] for each in notices if each["topic"] == "room_shared"]
            return [version[0] for told_of, version in told if told_of == match_id]

        overheard.psubscribe("*")
        wait_until(lambda: layer.pubsub_numsub(group)[0][1] == 1, "one process to follow the match")
        alone = [move() for _ in range(3)]
        watcher, told = production_site.player(web=1).socket(match_id), []
        wait_until(lambda: told.extend(steps_told()) or told, "the first process to answer the second")
        shared = move()
        wait_until(lambda: told.extend(steps_told()) or shared in told, "the move to be published")
        assert not set(told) & set(alone[:-1])
        watcher.until(lambda frame: frame["seq"] == shared)
        watcher.connection.close()
        wait_until(lambda: layer.pubsub_numsub(group)[0][1] == 1, "the second process to stop following")


def test_one_prompt_raced_through_two_processes_is_spent_once(production_site):
    host = production_site.guest()
    twins, together = [host, production_site.player(host.token, web=1)], Barrier(2)
    socket = host.socket(host.open_table(rules={"six_alike": 3000}, clock=600)["id"])

    def act(twin, frame):
        together.wait()
        return twin.post(f"matches/{frame['id']}/actions/", prompt=frame["prompt"], action=choose(frame))

    with ThreadPoolExecutor(2) as pool:
        for _ in range(8):
            frame = socket.my_turn()
            answers = pool.map(act, twins, [frame] * 2)
            assert sorted(answer.status_code for answer in answers) == [200, 409]
            socket.until(lambda later, frame=frame: later["seq"] > frame["seq"])


def test_a_jump_raced_against_a_move_through_two_processes_stores_exactly_one(production_site):
    races = production_site.python("""
        from accounts.auth.tokens import issue_token
        from tests.browser.staging import stage_a_race
        result = [stage_a_race(issue_token) for _ in range(10)]
    """)
    together = Barrier(2)

    def act(player, frame):
        together.wait()
        return player.post(f"matches/{frame['id']}/actions/", prompt=frame["prompt"], action=choose(frame))

    with ThreadPoolExecutor(2) as pool:
        for match_id, tokens in races:
            racers = [production_site.player(token, web=web) for web, token in enumerate(tokens[:2])]
            frames = [racer.frame(match_id) for racer in racers]
            assert [frame["legal"][0]["type"] for frame in frames] == ["jump_in", "play"]
            assert sorted(answer.status_code for answer in pool.map(act, racers, frames)) == [200, 409]
            assert racers[0].frame(match_id)["seq"] == frames[0]["seq"] + 1


@pytest.mark.long
def test_people_queue_on_different_servers_play_and_are_rated_once(production_site):
    players = production_site.accounts("queuer0", "queuer1")
    assert production_site.guest().post("queue/", games=["mia"]).status_code == 403
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda player: player.post("queue/", games=["mia"], max_players=2), players))
    [match_id] = {wait_until(lambda each=each: each.get("queue/").json()["match"]) for each in players}
    seats = [player.join(match_id) for player in players]
    assert [frame["status"] for frame in seats] == ["open", "playing"]

    sockets = [player.socket(match_id) for player in players]
    places = play_to_the_end(*sockets)["places"]
    for player, socket in zip(players, sockets, strict=True):
        rating = player.get(f"players/{player.username}/").json()["ratings"]["mia"]
        assert (rating["matches"], rating["rating"] > 1500) == (1, places[socket.frame["seat"]] == 1)
    production_site.taproom("rebuild_ratings", "--check")


def test_chat_crosses_between_servers(production_site):
    host, (_, friend) = seat_two(production_site, "mia", clock=600)
    host.post(f"matches/{friend.frame['id']}/chat/", text="Cheers!")
    assert friend.message("chat")["text"] == "Cheers!"


@pytest.mark.long
def test_a_mute_and_a_ban_reach_sockets_on_another_server(production_site):
    culprit = production_site.guest(web=1)
    match_id = culprit.open_table("mia", clock=600)["id"]
    table, account = culprit.socket(match_id), culprit.socket(path="/ws/me/")
    session, key = production_site.python(f"""
        from accounts.models import User
        from tests.support.sessions import session_of
        from tests.support.moderation import appointed
        result = session_of(appointed("bouncer")), User.objects.get(username="{culprit.username}").pk
    """)

    def give(kind):
        token, address = "a" * 32, f"{production_site.webs[0].url}/admin/accounts/user/{key}/change/"
        form = {
            "csrfmiddlewaretoken": token,
            "do": "sanction",
            "kind": kind,
            "hours": 1,
            "reason": "Rudeness.",
        }
        cookies = {"sessionid": session, "csrftoken": token}
        assert httpx.post(address, data=form, cookies=cookies, trust_env=False).is_redirect

    give("mute")
    table.message("chat_changed")
    account.message("calls_changed")
    assert culprit.post(f"matches/{match_id}/chat/", text="Hello!").json()["code"] == "muted"
    give("ban")
    assert table.message("error")["code"] == "banned"
    with pytest.raises(ConnectionClosed) as closed:
        table.message("never")
    assert closed.value.rcvd.code == 4403
