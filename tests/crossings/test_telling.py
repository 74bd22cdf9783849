"""Whoever a change affects is told, in words that are true of it."""

from datetime import UTC, datetime

import pytest
from allauth.account.models import EmailAddress

from games.matches.log import reader
from games.moderation import export
from games.moderation.erasure import erase
from games.nights import staff
from games.nights.models import Club
from games.notices import Notice, tell
from tests.lobby.queueing import run_the_clock_out
from tests.nights.evenings import found_club, ok, open_night, schedule, sit
from tests.notifications.inboxes import DAY, deliver, slow_match, texts
from tests.support.cast import api_for, at_table, browser_for, challenge, person, start_match, user_to_act
from tests.support.moderation import do, sanction

pytestmark = pytest.mark.django_db


def banners(user):
    return [call for call in api_for(user).get("/api/v1/calls/").json()["results"] if not call["dismissed"]]


def bodies(mail_server):
    deliver()
    return "".join(mail.get_content() for mail in mail_server.mails)


@pytest.mark.parametrize("notice", Notice)
def test_every_notice_reads_in_both_languages_and_has_a_banner_until_it_is_dismissed(host, notice):
    tell([host.pk], notice, url="/", name="{name} <b>", game="mia", number=2)
    [english], [german] = texts(host), texts(host, accept_language="de")
    assert english != german
    assert ("{name} <b>" in english) == ("{name}" in notice.label)
    assert [call["text"] for call in banners(host)] == (
        [] if notice == Notice.BOT_MATCH_PAUSED else [english]
    )
    for call in banners(host):
        ok(api_for(host).post(f"/api/v1/calls/{call['id']}/dismiss/"))
    assert (banners(host), texts(host)) == ([], [english])


def test_a_slow_clock_that_runs_out_is_told_once_by_inbox_and_mail(host, visitor, ask_for_mail, mail_server):
    match_id, mover, other = slow_match(host, visitor)
    ask_for_mail(mover)
    while user_to_act(reader.load(match_id)) == mover:
        run_the_clock_out(match_id)
        deliver()
    told = f"Your time ran out in Mia with {other}: 1 of the 3 turns in a row that forfeit the match."
    assert texts(mover) == [told]
    assert (bodies(mail_server).count(told), len(mail_server.mails)) == (1, 1)


def test_a_challenger_is_told_when_the_other_player_deletes_their_account(host, visitor):
    challenge(host, visitor, clock=DAY)
    erase(visitor)
    assert texts(host) == ["A player whom you invited to Mia has deleted their account."]


def test_a_moved_tournament_is_mailed_with_the_readers_time_zone(host, ask_for_mail, mail_server):
    ask_for_mail(host, zone="Europe/Berlin")
    cup = schedule().join(host)
    staff.reschedule(cup.id, None, starts_at=datetime(2099, 7, 1, 18, tzinfo=UTC))
    assert "The tournament “The Cup” was moved to 1 July 2099, 20:00 (Europe/Berlin)." in bodies(mail_server)
    staff.reschedule(cup.id, None, table_size=2)
    assert texts(host)[0] == "The terms of the tournament “The Cup” have changed."


def test_a_mails_deadline_names_its_time_zone(host, visitor, ask_for_mail, mail_server):
    ask_for_mail(visitor, zone="America/New_York")
    challenge(host, visitor, clock=DAY)
    assert " (America/New_York)." in bodies(mail_server)


def test_whoever_asked_for_a_pause_hears_the_answer(host, visitor):
    match_id, _mover, _other = slow_match(host, visitor)
    for answer in ("resume", "pause"):
        at_table(host, match_id, "pause")
        at_table(visitor, match_id, answer)
    assert [text for text in texts(host) if "pause" in text] == [
        "Everyone agreed to pause your match of Mia.",
        "Your request to pause your match of Mia was turned down.",
    ]
    assert not [text for text in texts(visitor) if "pause" in text]


@pytest.mark.parametrize(
    ("state", "told"),
    [
        ("resting", "An organiser sat you out of “Thursday”. You can come back whenever you like."),
        ("removed", "An organiser has removed you from “Thursday”."),
    ],
)
def test_someone_whom_an_organiser_takes_out_did_not_resign(host, visitor, stranger, state, told):
    night = open_night(host, host, visitor, stranger)
    sit(match_id := night.seat(1)[0])
    for _ in range(2):
        ok(night.patch(host, "players/visitor", state=state))
    log = api_for(visitor).get(f"/api/v1/matches/{match_id}/log/").json()["results"][-1]
    assert (log["own_log"][0], texts(visitor)) == ("An organiser took you out of the match.", [told])
    assert [seat["removed"] for seat in export.data_of(visitor)["matches"]] == [True]


def test_people_hear_of_a_job_and_of_what_becomes_of_their_club(host, visitor):
    club = found_club(host, visitor)
    night = open_night(host, visitor)
    for organises in (True, False):
        night.patch(host, "players/visitor", organises=organises)
    for closed in (True, False):
        staff.set_club_closed(Club.objects.get(), closed)
    staff.close_night(night.id)
    api_for(host).delete(club.path)
    assert texts(visitor)[::-1] == [
        "You were made an organiser of “Thursday”.",
        "An organiser took away your job of running “Thursday”.",
        "A moderator closed “The Regulars”.",
        "A moderator opened “The Regulars” again.",
        "A moderator closed “Thursday”.",
        "The club “The Regulars” was deleted.",
    ]


def test_nobody_is_challenged_by_someone_who_only_stayed_at_the_table(host, visitor, stranger):
    match_id = ok(challenge(host, visitor, stranger))["id"]
    at_table(visitor, match_id, "join")
    at_table(host, match_id, "leave")
    assert texts(stranger) == ["Your invitation to Mia is off, because its sender has left."]
    assert reader.load(match_id).header.people == [visitor.pk]


@pytest.mark.parametrize(("clock", "words"), [(150, "150 seconds"), (180, "3 minutes"), (5400, "90 minutes")])
def test_a_challenge_states_its_clock_exactly(host, visitor, clock, words):
    challenge(host, visitor, clock=clock)
    assert texts(visitor) == [f"host challenges you to Mia, with {words} a move."]


def test_a_declined_match_does_not_speak_of_someone(host, visitor):
    frame = ok(at_table(visitor, ok(challenge(host, visitor))["id"], "decline"))
    assert frame["reason_text"] == "The match was turned down, so nothing was dealt or rated."


def test_lifting_one_of_two_mutes_says_that_the_other_applies(host, moderator):
    first, second = (sanction(moderator, host, "mute") for _ in range(2))
    do(moderator, first, "lift")
    assert (
        texts(host)[0]
        == "A moderator has lifted one of your sanctions, but another of the same kind still applies."
    )
    do(moderator, second, "lift")
    assert set(texts(host)) == {"A moderator has lifted your mute."}


def test_saving_a_confirmed_address_again_keeps_it_confirmed(ask_for_mail, mail_server):
    user = person("regular")
    ask_for_mail(user)
    browser = browser_for(user)
    assert (
        "Your address is confirmed."
        in browser.post("/settings/email/", {"email": "Regular@example.org"}, follow=True).text
    )
    assert (EmailAddress.objects.get().verified, mail_server.mails) == (True, [])
    assert (
        "Your address is not confirmed"
        in browser.post("/settings/email/", {"email": "new@example.org"}, follow=True).text
    )


def test_no_code_is_offered_by_mail(ask_for_mail):
    user = person("regular", password="a long password")
    ask_for_mail(user)
    page = browser_for(user).post("/accounts/reauthenticate/code/?next=/settings/", follow=True)
    assert page.redirect_chain == [("/accounts/reauthenticate/?next=/settings/", 302)]
    assert "reauthenticate/code" not in page.text


def test_the_rules_and_the_cards_have_one_word_for_glass(db):
    answer = api_for().post("/api/v1/games/shithead/summary/", {"preset": "hostel"})
    assert "are glass" in answer.text
    assert "see-through" not in (answer.text + api_for().get("/api/v1/games/").text).lower()


def test_a_table_shows_the_name_of_its_rules_and_its_rematch_keeps_it(host, visitor):
    match_id = start_match(host, visitor, rules_name="Fridays").header.id
    at_table(host, match_id, "resign")
    assert [seat["rules_name"] for seat in export.data_of(host)["matches"]] == ["Fridays"]
    assert ok(at_table(host, match_id, "rematch"))["rules_name"] == "Fridays"
    assert ok(challenge(host, "open", rules_name=" Our  way "))["rules_name"] == "Our way"
