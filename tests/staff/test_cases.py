"""Who gets which case, and what they can do on its page."""

import re

import pytest

from accounts.guests.users import create_guest
from games.matches import endings
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.moderation.models import Case, Quote
from tests.support.cast import api_for, browser_for, forfeited_match, start_match
from tests.support.moderation import appointed, do, filed, page_of, sanction, speak

CASES, LOG = "/admin/moderation/case/", "/admin/moderation/deed/"


def queue_of(actor, search=""):
    return list(browser_for(actor).get(CASES, {"q": search}).context["cl"].result_list)


def test_the_moderator_ticks_lines_to_hide_which_are_kept_as_evidence(
    host, visitor, stranger, moderator, match_id
):
    early = speak(visitor, match_id, "You clot")
    complaint = filed(host, visitor, match=match_id)
    speak(host, match_id, "Steady on")
    late = speak(visitor, match_id, "You utter clot")
    elsewhere = speak(visitor, start_match(visitor, stranger).header.id, "Hello!")
    offered = re.findall(
        r'name="lines" value="(\d+)"', browser_for(moderator).get(page_of(complaint.case)).text
    )
    assert len(offered) == 3

    do(moderator, complaint.case, "uphold", reports=complaint.pk, lines=[early.pk, late.pk, elsewhere.pk])
    chat = api_for(host).get(f"/api/v1/matches/{match_id}/chat/").json()["results"]
    assert [line["text"] for line in chat] == ["Steady on"]
    assert [quote.text for quote in Quote.objects.all()] == ["You clot", "You utter clot"]
    elsewhere.refresh_from_db()
    assert not elsewhere.hidden


def test_a_moderator_who_adds_a_report_sees_that_the_case_awaits_someone_else(host, visitor, moderator):
    case = filed(host, visitor, text="A private complaint").case
    do(moderator, case, "claim")
    filed(moderator, visitor)
    for path in ("/admin/", CASES, page_of(case)):
        page = browser_for(moderator).get(path).text
        assert ("awaits someone else" in page, "A private complaint" in page) == (True, False)
    assert (
        "is closed"
        in do(appointed("doorman"), case, "dismiss", reports=[r.pk for r in case.reports.all()]).text
    )


def test_every_link_in_the_log_opens(host, visitor, moderator, landlord):
    colleague = appointed("doorman")
    for subject in (visitor, colleague):
        do(landlord, filed(host, subject).case, "claim")
    filed(moderator, visitor)
    for subject in (moderator, colleague, visitor):
        sanction(landlord, subject, "mute")
    browser = browser_for(moderator)
    links = set(re.findall(r'href="(/admin/\w+/(?:case|sanction)/\d+/change/)"', browser.get(LOG).text))
    assert [browser.get(link).status_code for link in links] == [200, 200]


def test_a_report_of_the_only_superuser_goes_to_the_moderators_and_of_one_of_two_to_the_other(
    host, moderator, landlord
):
    complaint = filed(host, landlord)
    assert (queue_of(moderator), queue_of(landlord)) == ([complaint.case], [])
    assert (
        "Only a superuser"
        in do(moderator, complaint.case, "uphold", reports=complaint.pk, kind="ban", reason="No.").text
    )

    partner = appointed("partner")
    partner.is_superuser = True
    partner.save()
    assert (queue_of(moderator), queue_of(landlord), queue_of(partner)) == ([], [], [complaint.case])


def test_with_nobody_else_on_the_staff_it_reaches_the_superuser_without_the_reporters_name(
    stranger, landlord
):
    complaint = filed(stranger, landlord, text="Too loud")
    assert queue_of(landlord) == [complaint.case]
    page = browser_for(landlord).get(page_of(complaint.case)).text
    assert ("Too loud" in page, "stranger" in page) == (True, False)
    assert browser_for(landlord).get(page_of(stranger)).context["reports_made"]["total"] == 0
    assert "is closed" in do(landlord, complaint.case, "dismiss", reports=complaint.pk).text


def test_a_flag_about_matches_with_the_only_superuser_reaches_someone(host, moderator, landlord):
    for _ in range(3):
        forfeited_match(host, landlord)
    endings.settle()
    assert (queue_of(moderator), queue_of(landlord)) == ([Case.objects.get()], [])


def test_what_was_chosen_outlasts_a_claim(host, visitor, stranger, moderator, match_id):
    line = speak(visitor, match_id, "You clot")
    ticked, unticked = filed(host, visitor, match=match_id), filed(stranger, visitor)
    page = do(
        moderator,
        ticked.case,
        "claim",
        kind="mute",
        hours=168,
        reason="Rude <b>",
        reports=ticked.pk,
        lines=line.pk,
    ).text
    for kept in (
        '"mute" selected',
        '"168" selected',
        "Rude &lt;b&gt;",
        f'"reports" value="{ticked.pk}" checked',
        f'"lines" value="{line.pk}" checked',
    ):
        assert kept in page
    assert f'"reports" value="{unticked.pk}">' in page


def test_only_a_superuser_releases_anothers_claim(host, visitor, moderator, landlord):
    case = filed(host, visitor).case
    do(moderator, case, "claim")
    assert "bouncer has claimed" in do(appointed("doorman"), case, "release").text
    assert "Release their claim" in browser_for(landlord).get(page_of(case)).text
    do(landlord, case, "release")
    assert Case.objects.get().holder is None


def test_a_report_from_a_waiting_room_shows_no_empty_replay(host, visitor, moderator):
    match_id = seating.open_table(Terms("mia"), [visitor, None], host=visitor).header.id
    page = browser_for(moderator).get(page_of(filed(host, visitor, match=match_id).case)).text
    assert ("<iframe" in page, "in the waiting room" in page) == (False, True)


@pytest.mark.parametrize(
    "section",
    [
        "accounts/user",
        "moderation/case",
        "accounts/sanction",
        "moderation/appeal",
        "moderation/deed",
        "matches/match",
    ],
)
def test_every_list_finds_a_renamed_player_by_the_old_name_in_any_case(host, moderator, section):
    guest = create_guest("Zoë")
    filed(host, guest, match=start_match(host, guest).header.id)
    given = sanction(moderator, guest, "rename")
    api_for(guest).post(f"/api/v1/sanctions/{given.pk}/appeal/", {"text": "It is my name."})

    def found(search):
        return browser_for(moderator).get(f"/admin/{section}/", {"q": search}).context["cl"].result_count

    assert [found(search) for search in ("ZOË", "zoe\u0308", "Zoé", "Ë(")] == [1, 1, 0, 0]


def test_a_case_is_found_by_the_name_that_was_reported(host, moderator):
    guest = create_guest("Rudeword")
    case = filed(host, guest).case
    api_for(guest).patch("/api/v1/me/", {"nickname": "Angel"})
    assert queue_of(moderator, "rudeword") == [case]


@pytest.mark.parametrize("link", ["https://pub.example/m/{}/", " pub.example/m/{}/replay/#12).", "{}"])
def test_a_pasted_link_finds_the_match_and_its_reports(host, visitor, moderator, match_id, link):
    case = filed(host, visitor, match=match_id).case
    start_match(host, visitor)
    matches = browser_for(moderator).get("/admin/matches/match/", {"q": link.format(match_id)}).context["cl"]
    assert [match.pk for match in matches.result_list] == [match_id]
    assert queue_of(moderator, link.format(match_id)) == [case]
