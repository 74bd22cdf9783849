import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from accounts.models import Sanction
from games.lobby import matchmaking
from games.matches.log import reader
from games.matches.setup import rematches, waiting_room
from games.notifications.feed import account_feed
from tests.lobby.queueing import enter, leave, run_the_clock_out, wait
from tests.support.cast import api_for, browser_for, forfeited_match, play_on, start_match, user_to_act
from tests.support.moderation import appointed, do, sanction


def state_of(user):
    return api_for(user).get("/api/v1/calls/").json()


def calls_of(user):
    return [call for call in state_of(user)["results"] if not call["dismissed"]]


def dismiss(user, call):
    assert api_for(user).post(f"/api/v1/calls/{call['id']}/dismiss/").status_code == 204


@pytest.fixture
def moderator(db):
    return appointed("bouncer")


def test_a_visitor_has_no_calls_and_a_member_learns_who_they_are_and_that_they_queue(host):
    assert state_of(None) | {"now": "", "build": ""} == {
        "now": "",
        "build": "",
        "inbox": {"unread": 0, "unread_by_match": {}, "turns": []},
        "me": None,
        "queued": False,
        "results": [],
        "announcement": None,
    }
    enter(host)
    assert (state_of(host)["me"]["username"], state_of(host)["queued"]) == ("host", True)
    leave(host)
    assert not state_of(host)["queued"]


def test_a_sanction_can_be_dismissed_by_its_player_alone_and_goes_when_it_ends(host, visitor, moderator):
    sanction(moderator, visitor, "mute")
    [call] = calls_of(visitor)
    assert call["text"].startswith("You are muted until")
    dismiss(host, call)
    assert calls_of(visitor) == [call]
    for _ in range(2):
        dismiss(visitor, call)
    assert (calls_of(visitor), len(state_of(visitor)["results"])) == ([], 1)
    Sanction.objects.update(expires_at=timezone.now())
    assert state_of(visitor)["results"] == []


def test_putting_a_warning_away_acknowledges_it(visitor, moderator):
    sanction(moderator, visitor, "warning")
    dismiss(visitor, calls_of(visitor)[0])
    assert visitor.sanctions.get().state == "acknowledged"


@pytest.mark.parametrize(
    ("command", "verdict"), [("lift", "granted, and the ban is lifted"), ("refuse", "refused")]
)
def test_an_appeals_answer_is_told(visitor, moderator, command, verdict):
    given = sanction(moderator, visitor, "ban")
    api_for(visitor).post(f"/api/v1/sanctions/{given.pk}/appeal/", {"text": "Sorry."})
    do(moderator, given, command, answer="We have read it.")
    assert (
        calls_of(visitor)[-1]["text"]
        == f"Your appeal was {verdict}. The moderators’ answer: “We have read it.”"
    )


def test_a_lifting_is_told(visitor, moderator):
    do(moderator, sanction(moderator, visitor, "mute"), "lift")
    assert [call["text"] for call in calls_of(visitor)] == ["A moderator has lifted your mute."]


def test_a_live_match_with_people_calls_me_again_after_each_timeout(host, visitor):
    start_match(host, "easy")
    snapshot = start_match(host, visitor, game="mia")
    match_id, sleeper = snapshot.header.id, user_to_act(snapshot)
    [call] = calls_of(sleeper)
    assert (call["url"], call["urgent"]) == (f"/m/{match_id}/", True)
    dismiss(sleeper, call)
    assert calls_of(sleeper) == []

    run_the_clock_out(match_id)
    assert (
        calls_of(sleeper)[0]["text"]
        == "You ran out of time in your match of Mia: 1 of the 3 turns in a row that forfeit it."
    )
    assert api_for(sleeper).get(f"/api/v1/matches/{match_id}/").json()["timeouts"] == 1
    play_on(reader.load(match_id))
    assert calls_of(sleeper) == []


def test_a_rematch_calls_the_invited_and_then_calls_the_asker_back(host, visitor):
    match_id = forfeited_match(host, visitor, ranked=False)
    offered = rematches.rematch(match_id, host, away=True).header.id
    assert ([call["text"] for call in calls_of(visitor)], calls_of(host)) == (
        ["host offers you a rematch of Mia."],
        [],
    )
    rematches.rematch(match_id, visitor)
    assert [call["text"] for call in calls_of(host)] == ["Your table of Mia is ready, and waits for you."]
    waiting_room.close(offered, host)
    assert calls_of(host) == calls_of(visitor) == []


async def test_the_socket_says_when_to_look_again_even_through_a_ban(connect, visitor, moderator):
    socket = await connect(None, visitor, path="/ws/me/")
    assert await socket.hear() == {"type": "calls_changed"}
    given = await sync_to_async(sanction)(moderator, visitor, "ban")
    heard = {}
    while len(heard) < 2:  # they may come in either order
        message = await socket.hear()
        heard[message["type"]] = message.get("kind")
    assert heard == {"calls_changed": None, "notification": "sanction"}

    late = await connect(None, visitor, path="/ws/me/")
    await late.hear()
    await sync_to_async(do)(moderator, given, "lift")
    for each in (socket, late):
        while (message := await each.hear())["type"] == "calls_changed":
            pass
        assert message["kind"] == "lifted"


async def test_the_socket_is_for_somebody_and_closes_when_they_sign_out(connect, host):
    assert (await (await connect(None, path="/ws/me/")).hear())["code"] == "signed_out"
    browser = await sync_to_async(browser_for)(host)
    page = {"cookie": f"sessionid={browser.cookies['sessionid'].value}", "host": "localhost"}
    await connect(None, accepted=False, path="/ws/me/", origin="http://other.test", **page)
    socket = await connect(None, path="/ws/me/", origin="http://localhost", **page)
    await socket.hear()
    await socket.send_json_to({"type": "act"})
    assert (await socket.hear())["detail"] == "A message's 'type' must be 'watch_queue' or 'ping'."
    await sync_to_async(browser.post)("/accounts/logout/")
    while (message := await socket.hear())["type"] != "error":
        pass
    assert message["code"] == "signed_out"


async def test_the_socket_keeps_a_ticket_alive_and_tells_how_many_wait(connect, host, visitor):
    async def sizes():
        while (message := await socket.hear())["type"] != "queue_sizes":
            pass
        return message["waiting"]["mia"]

    socket = await connect(None, host, path="/ws/me/")
    await socket.send_json_to({"type": "watch_queue"})
    assert await sizes() == 0
    await sync_to_async(enter)(host)
    assert await sizes() == 1

    await sync_to_async(enter)(visitor, ["shithead"])
    for _ in range(5):
        await sync_to_async(wait)(15, polling=False)
        await account_feed.note_presence()
    assert [ticket.user_id async for ticket in matchmaking.active_tickets()] == [host.pk]
