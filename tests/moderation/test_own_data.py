import json
from io import StringIO

from django.contrib.sessions.models import Session
from django.core.management import call_command

from accounts.models import Token
from games.engine.verify import verify
from games.matches.models import Match
from games.matches.setup import seating, waiting_room
from games.matches.setup.terms import Terms
from games.rules import find_game
from tests.ratings.shortcuts import rebuild
from tests.support.cast import api_for, browser_for, forfeited_match, person
from tests.support.moderation import do, filed, sanction, speak


def whole_database():
    call_command("dumpdata", stdout=(dump := StringIO()))
    return dump.getvalue().lower()


def test_an_export_holds_my_data_and_nothing_secret(host, visitor, match_id):
    speak(host, match_id, "Mine")
    speak(visitor, match_id, "Theirs")
    filed(visitor, host, text="A complaint")
    data = api_for(host).get("/api/v1/me/export/").json()
    assert (data["account"]["username"], data["chat"][0]["text"]) == ("host", "Mine")
    assert [match["match"] for match in data["matches"]] == [match_id]
    for secret in ("Theirs", "A complaint", host.password, Token.objects.get(user=host).digest):
        assert secret not in json.dumps(data)


def test_deletion_leaves_no_trace_of_the_name_and_opponents_lose_nothing(host, moderator):
    leaver = person("wanderer", email="far@example.org")
    match_id = forfeited_match(leaver, host)
    line = speak(leaver, match_id, "Toodle-oo")
    speak(host, match_id, "Well played, Wanderer")
    complaint = filed(host, leaver, message=line.pk, text="wanderer was rude")
    do(moderator, complaint.case, "uphold", reports=complaint.pk, kind="mute", reason="Rudeness.")
    filed(leaver, host, text="Signed, wanderer")
    sanction(moderator, leaver, "warning")
    api, browser, phone = api_for(leaver), browser_for(leaver), browser_for(leaver)
    rating = api.get("/api/v1/players/host/").json()
    traces = ("wanderer", "far@example.org", "toodle-oo")
    assert all(trace in whole_database() for trace in traces)

    browser.post("/settings/delete/", {"sure": "on"})
    assert [trace for trace in traces if trace in whole_database()] == []
    assert not Session.objects.filter(pk=phone.cookies["sessionid"].value).exists()
    assert api.get("/api/v1/me/").status_code == 401

    record = api_for(host).get(f"/api/v1/matches/{match_id}/record/").json()
    assert verify(find_game("mia"), record).ok
    assert sorted(record["names"]) == ["Former player", "host"]
    assert api_for().get("/api/v1/players/host/").json() == rating
    assert rebuild(check=True) == []
    assert browser_for(moderator).get("/admin/moderation/deed/").status_code == 200


def test_deletion_needs_the_tick_and_forfeits_a_live_match(visitor, match_id):
    browser = browser_for(visitor)
    browser.post("/settings/delete/")
    assert Match.objects.get().status == "playing"
    browser.post("/settings/delete/", {"sure": "on"})
    assert Match.objects.get().seats.get(user=visitor).place == 2


def test_deletion_asks_for_the_password_again(db):
    browser = browser_for(person("regular", password="a pint of the usual"))
    assert browser.post("/settings/delete/", {"sure": "on"}).url.startswith("/accounts/reauthenticate/")


def test_deletion_from_the_admin_leaves_as_little_as_deleting_oneself(host, moderator, landlord):
    leaver = person("wanderer")
    mute, rename = (sanction(moderator, leaver, kind) for kind in ("mute", "rename"))
    api_for(leaver).post(f"/api/v1/sanctions/{mute.pk}/appeal/", {"text": "My heartfelt plea"})
    api_for(leaver).post(f"/api/v1/calls/sanction-{mute.pk}/dismiss/")
    for given in (mute, rename):
        do(moderator, given, "lift")
    table = seating.open_table(Terms("mia"), [host, None, None], host=host).header.id
    seating.join(table, leaver)
    waiting_room.remove_player(table, host, 1, None)
    copy = api_for(leaver).get("/api/v1/me/export/").json()
    assert (len(copy["dismissed_calls"]), copy["removed_from"][0]["match"]) == (1, table)

    page = do(landlord, leaver, "erase").text
    traces = ("wanderer", "heartfelt", '"accounts.dismissal"', '"matches.removal"', '"accounts.sanction"')
    assert [trace for trace in traces if trace in whole_database()] == []
    assert ("<dt>Joined</dt>" in page, "<dt>Deleted</dt>" in page, "since</dt>" in page) == (
        True,
        True,
        False,
    )
