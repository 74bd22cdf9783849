import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from accounts.models import Sanction, User
from games.matches.models import Match
from games.matches.setup import leaving, seating
from games.matches.setup.terms import Terms
from tests.lobby.queueing import enter, poll
from tests.support.cast import api_for, browser_for, start_match
from tests.support.moderation import appointed, do, report, sanction


def what_is_refused(user, other, match_id):
    answers = {
        "chat": api_for(user).post(f"/api/v1/matches/{match_id}/chat/", {"text": "Hello!"}),
        "queue": enter(user),
        "report": report(user, other),
        "sit": api_for(user).post("/api/v1/matches/", {"game": "mia", "seats": ["me", "open"]}),
    }
    refused = {name: answer for name, answer in answers.items() if answer.status_code == 403}
    assert all("Rudeness." in answer.json()["detail"] for answer in refused.values())
    return set(refused)


@pytest.mark.parametrize(
    ("kind", "refused"),
    [
        ("warning", {"chat", "queue", "sit"}),
        ("mute", {"chat"}),
        ("ranked_bar", {"queue"}),
        ("report_bar", {"report"}),
        ("ban", {"chat", "queue", "report", "sit"}),
        ("rename", set()),
    ],
)
def test_each_sanction_bites_at_once_and_can_be_lifted(host, visitor, moderator, match_id, kind, refused):
    given = sanction(moderator, visitor, kind)
    assert what_is_refused(visitor, host, match_id) == refused
    assert "Rudeness." in browser_for(visitor).get("/").text
    do(moderator, given, "lift")
    assert what_is_refused(visitor, host, match_id) == set()


def test_a_sanction_expires(host, visitor, moderator, match_id):
    sanction(moderator, visitor, "mute")
    Sanction.objects.update(expires_at=timezone.now())
    assert what_is_refused(visitor, host, match_id) == set()


def test_a_warning_holds_until_it_is_acknowledged(host, visitor, moderator, match_id):
    acknowledgement = f"/standing/{sanction(moderator, visitor, 'warning').pk}/acknowledge/"
    browser_for(host).post(acknowledgement)
    assert what_is_refused(visitor, host, match_id)
    assert browser_for(visitor).post(acknowledgement, {"next": "//example.org/"}).url == "/standing/"
    assert what_is_refused(visitor, host, match_id) == set()


def test_a_bar_takes_the_ticket_out_of_the_queue(visitor, moderator):
    enter(visitor)
    sanction(moderator, visitor, "ranked_bar")
    assert poll(visitor)["status"] == "idle"


async def test_a_ban_closes_open_sockets_and_forfeits_the_match(connect, visitor, moderator, match_id):
    socket = await connect(match_id, visitor)
    await sync_to_async(sanction)(moderator, visitor, "ban")
    while (message := await socket.hear())["type"] != "error":
        pass
    assert message["code"] == "banned"
    assert (await socket.receive_output(20))["type"] == "websocket.close"
    assert (await Match.objects.aget()).status == "finished"


def test_a_rename_shows_at_the_table_and_is_undone_by_lifting(host, visitor, moderator, match_id):
    given = sanction(moderator, visitor, "rename")
    assert "visitor" not in api_for(host).get(f"/api/v1/matches/{match_id}/").text
    do(moderator, given, "lift")
    assert User.objects.get(pk=visitor.pk).username == "visitor"


@pytest.mark.parametrize(("command", "status"), [("lift", "Granted"), ("refuse", "Refused")])
@pytest.mark.parametrize("kind", ["mute", "ban"])
def test_whoever_appeals_still_sees_the_reason_the_expiry_and_the_status(
    visitor, moderator, kind, command, status
):
    given, browser = sanction(moderator, visitor, kind), browser_for(visitor)
    page = browser.post(f"/standing/{given.pk}/appeal/", {"text": "Sorry."}, follow=True).text
    assert all(part in page for part in ("Rudeness.", f"{given.expires_at:%B %Y, %H:%M}", "Waiting"))
    again = api_for(visitor).post(f"/api/v1/sanctions/{given.pk}/appeal/", {"text": "Please."})
    assert again.json()["code"] == "already_appealed"

    do(moderator, given, command, answer="We have read it.")
    assert status in browser.get("/standing/").text
    [shown] = api_for(visitor).get("/api/v1/sanctions/").json()["results"]
    assert shown["appeal"] == {"text": "Sorry.", "status": status.lower(), "answer": "We have read it."}


def test_only_a_superuser_sanctions_staff_and_nobody_themselves(moderator, landlord):
    colleague = appointed("doorman")
    for actor, user in [
        (moderator, moderator),
        (moderator, colleague),
        (moderator, landlord),
        (landlord, landlord),
    ]:
        assert sanction(actor, user, "ban") is None
    given = sanction(landlord, moderator, "mute")
    assert do(moderator, given, "lift").status_code == do(colleague, given, "lift").status_code == 404
    sanction(landlord, colleague, "ban")
    assert browser_for(colleague).get("/admin/", follow=True).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_a_ban_in_mid_match_is_told_as_a_ban_and_hands_on_a_waiting_room(host, visitor, moderator, match_id):
    waiting = seating.open_table(Terms("mia"), [visitor, None, None], host=visitor).header.id
    seating.join(waiting, host)
    sanction(moderator, visitor, "ban")

    api = api_for(host)
    frame = api.get(f"/api/v1/matches/{match_id}/").json()
    assert frame["banned"] == [1 - frame["seat"]]
    told = [api.get(f"/api/v1/matches/{match_id}/{route}").json() for route in ("log/", "replay/")]
    for log in (frame["log"], told[0]["results"][-1]["log"], told[1]["steps"][-1]["log"]):
        assert log[0] == f"A moderator banned {{{frame['banned'][0]}}}, which forfeited the seat."
    page = browser_for(moderator).get(f"/admin/matches/match/{match_id}/change/").text
    assert ("Banned" in page, "esigned" in page) == (True, False)
    assert api.get(f"/api/v1/matches/{match_id}/check/").json()["ok"]
    assert api.get(f"/api/v1/matches/{waiting}/").json()["host"]


@pytest.mark.django_db(transaction=True)
def test_someone_who_resigned_before_their_ban_still_resigned(host, visitor, stranger, moderator):
    match_id = start_match(host, visitor, stranger, game="mia").header.id
    leaving.leave(match_id, visitor)
    sanction(moderator, visitor, "ban")
    assert api_for().get(f"/api/v1/matches/{match_id}/").json()["banned"] == []
