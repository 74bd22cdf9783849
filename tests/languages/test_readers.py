"""Each reader gets their own language, and nothing that is stored or shared is in anybody's."""

import re

import pytest
from allauth.account.models import EmailAddress
from asgiref.sync import sync_to_async
from django.core import mail
from django.utils import translation

from accounts.guests.users import create_guest
from games.analysis import jobs
from games.analysis.models import Analysis
from games.chat.models import Line
from games.rules import all_games
from tests.support.cast import api_for, browser_for, person, play_on, start_match

GERMAN = {"HTTP_ACCEPT_LANGUAGE": "de-AT,de;q=0.9,en;q=0.8"}


def language_of(browser, **headers):
    return browser.get("/rules/", **headers).headers["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("", "en-gb"),
        ("de", "de"),
        ("DE-ch", "de"),
        ("en-US", "en-gb"),
        ("fr,de;q=0.5", "de"),
        ("fr", "en-gb"),
    ],
)
def test_the_browsers_language_chooses(db, asked, given):
    page = browser_for().get("/rules/mia/", HTTP_ACCEPT_LANGUAGE=asked)
    assert page.headers["Content-Language"] == given
    assert f'<html lang="{given}"' in page.text.lower()
    assert ("Aufdecken" in page.text) == ("/home.de-" in page.text) == (given == "de")
    assert len(re.findall(r'<script defer src="[^"]+\.de-', page.text)) == (given == "de")
    assert "Accept-Language" in page.headers["Vary"]


def test_the_switch_overrides_the_browser_until_it_is_put_back(db):
    browser = browser_for()
    answer = browser.post("/language/", {"language": "en-gb"}, HTTP_REFERER="http://testserver/rules/mia/")
    assert answer.url.endswith("/rules/mia/")
    assert language_of(browser, **GERMAN) == "en-gb"
    elsewhere = browser.post("/language/", {"language": "klingon"}, HTTP_REFERER="http://other.test/")
    assert elsewhere.url == "/"
    assert language_of(browser, **GERMAN) == "de"


def test_an_accounts_choice_follows_it_to_other_browsers_and_the_api_but_not_into_the_admin(db):
    landlord = person("landlord", is_staff=True, is_superuser=True)
    browser_for(landlord).post("/language/", {"language": "de"})
    assert language_of(browser_for(landlord)) == "de"
    assert api_for(landlord).get(f"/api/v1/matches/{'a' * 16}/").json()["detail"].startswith("Es gibt keine")
    assert browser_for(landlord).get("/admin/", **GERMAN).headers["Content-Language"] == "en-gb"
    assert api_for(landlord).patch("/api/v1/me/", {"language": "xx"}).status_code == 400
    assert api_for(landlord).patch("/api/v1/me/", {"language": ""}).status_code == 200
    assert language_of(browser_for(landlord)) == "en-gb"


async def test_two_people_at_one_table_each_read_it_in_their_own(connect):
    def deal():
        people = person("anna"), person("bert")
        snapshot = start_match(*people, "easy", game="mia", rules={})
        while snapshot.header.user_ids[snapshot.position.match_state.to_act[0]] is None:
            snapshot = start_match(*people, "easy", game="mia", rules={})
        opener_first = sorted(
            people, key=lambda user: snapshot.seat_of(user.pk) not in snapshot.position.match_state.to_act
        )
        return snapshot.header.id, opener_first

    match_id, (opener, other) = await sync_to_async(deal)()
    german = {"accept-language": "de"}
    sockets = [
        await connect(match_id, opener, **german),
        await connect(match_id, other),
        await connect(match_id, cookie="language=de"),
        await connect(match_id),
    ]
    first = [await socket.hear() for socket in sockets]
    bots = [next(each["name"] for each in frame["players"] if each["level"]) for frame in first]
    assert bots == ["Bot (leicht)", "Easy bot"] * 2

    await sockets[1].act({"prompt": 1, "legal": [{"type": "roll"}]})
    await sockets[0].act(first[0], {"type": "call"})
    assert (await sockets[0].hear())["detail"].startswith("Noch ist nichts angesagt")
    assert (await sockets[1].hear())["detail"].isascii()

    await sockets[0].act(first[0])
    after = [await socket.hear() for socket in sockets]
    if after[0]["type"] != "frame":  # the acknowledgement came first
        after[0] = await sockets[0].hear()
    who = f"{{{first[0]['seat']}}}"
    assert [frame["log"] for frame in after] == [[f"{who} würfelt."], [f"{who} rolled."]] * 2
    assert [frame["own_log"] for frame in after] == [["Du würfelst."], None, None, None]


def test_a_quick_phrase_is_read_in_each_language_and_typed_words_stay_as_typed(host):
    guest = create_guest()
    chat = f"/api/v1/matches/{start_match(host, guest, private=False).header.id}/chat/"
    assert api_for(guest).post(chat, {"text": "Viel Glück!"}, **GERMAN).json()["text"] == "Viel Glück!"
    api_for(host).post(chat, {"text": "Cheers!"})
    api_for(host).post(chat, {"text": "Your turn"})

    def heard(**headers):
        return [line["text"] for line in api_for().get(chat, **headers).json()["results"]]

    assert (
        heard()
        == [line.text for line in Line.objects.order_by("pk")]
        == ["Good luck!", "Cheers!", "Your turn"]
    )
    assert heard(**GERMAN) == ["Viel Glück!", "Prost!", "Your turn"]


@pytest.fixture
def analysis(host):
    match_id = play_on(start_match(host, "easy", game="mia", rules={"lives": 2})).header.id
    return match_id, f"/api/v1/matches/{match_id}/analysis/"


def work_through():
    while claimed := jobs.claim_waiting(jobs.SLICES_AT_ONCE):
        jobs.run(*claimed)


def test_one_stored_analysis_is_read_in_each_language(analysis):
    _, path = analysis
    api_for().post(path, **GERMAN)
    work_through()
    english, german = (api_for().get(path, **headers) for headers in ({}, GERMAN))
    assert ("würfelt" in english.text, "rolled" in english.text) == (False, True)
    assert ("würfelt" in german.text, "rolled" in german.text.replace('"rolled"', "")) == (True, False)
    assert english.json()["report"]["players"] == german.json()["report"]["players"]
    assert "würfel" not in str(Analysis.objects.get().moments).lower()


def test_a_record_is_the_same_whoever_downloads_it(host):
    path = (
        f"/api/v1/matches/{play_on(start_match(host, 'easy', create_guest(), game='mia')).header.id}/record/"
    )
    assert api_for().get(path, **GERMAN).content == api_for().get(path).content


def test_mail_is_in_the_language_of_whoever_asked_for_it(db, settings):
    settings.TAPROOM_SENDS_MAIL = True
    user = person("anna", email="anna@example.org", password="a pint of the usual")
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    browser_for().post("/accounts/password/reset/", {"email": "anna@example.org"}, **GERMAN)
    [sent] = mail.outbox
    assert sent.subject.endswith("Passwort zurücksetzen")
    assert "für dein Konto anna" in sent.body
    assert "Hello" not in sent.body


def test_numbers_plurals_and_lists_follow_the_language():
    with translation.override("de"):
        tenthousand, shithead = all_games()["tenthousand"], all_games()["shithead"]
        assert "Hat jemand 10.000 gesichert" in " ".join(tenthousand.describe(tenthousand.read_rules(2), 2))
        packs = [shithead.describe(shithead.read_rules(2, overrides={"packs": n}), 2)[0] for n in (1, 2)]
    assert [line.rpartition("aus ")[2] for line in packs] == ["1 Kartenspiel.", "2 Kartenspielen."]
