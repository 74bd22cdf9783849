"""A removal, a ban, a deletion or a sign-in changes everything that rested on the person's standing."""

import pytest

from accounts import user_events
from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from accounts.models import User, UserEvent
from accounts.social import presence
from games.matches.log import reader
from games.matches.models import Match
from games.moderation.erasure import erase
from games.moderation.models import Case
from games.nights.models import Club, Night
from games.nights.vacancies import fill_vacancies
from games.notifications.models import Notification
from tests.nights.evenings import MIA, found_club, ok, open_night, people, sit
from tests.notifications.inboxes import texts
from tests.staff.test_nights import opened, page_of
from tests.support.cast import (
    api_for,
    at_table,
    browser_for,
    challenge,
    forfeited_match,
    person,
    refusal,
    start_match,
)
from tests.support.moderation import appointed, do, filed, sanction, speak

pytestmark = pytest.mark.django_db


def club_table(club, host, *seats):
    return club.post(host, "matches", game="mia", seats=["me", *seats])


def organisers_of(night):
    return [each["username"] for each in night.get()["organisers"]]


def test_a_removed_member_is_out_of_the_clubs_nights_and_tables(host, visitor, stranger):
    club = found_club(host, visitor, stranger)
    over = open_night(visitor, visitor, stranger, rounds=[MIA], club=club.id)
    over.play_round(1, visitor, stranger)
    over.run_timers()
    night = open_night(visitor, visitor, stranger, host, club=club.id)
    key = Night.objects.get(pk=night.id).organiser_key
    sit(playing := night.seat(1)[0])
    waiting = ok(club_table(club, stranger, "open", "open"))["id"]
    ok(at_table(visitor, waiting, "join"))

    ok(club.patch(host, "members/visitor", state="removed"))
    assert night.get(visitor)["me"] == {"username": "visitor", "state": "removed", "organiser": False}
    assert organisers_of(night) == ["stranger"]
    frame = api_for(visitor).get(f"/api/v1/matches/{playing}/").json()
    assert "An organiser took you out of the match." in frame["own_log"]
    assert reader.load(waiting).index_of(visitor.pk) is None
    assert "The owner has removed you from the club “The Regulars”." in texts(visitor)
    assert refusal(over.post(visitor, "rounds", game="mia")) == (403, "not_organiser")
    for refused in (
        night.post(visitor, "organisers", key=key),
        at_table(visitor, waiting, "join"),
        night.post(visitor, "join"),
    ):
        assert refusal(refused) == (403, "removed")
    for refused in (
        club_table(club, stranger, "user:visitor"),
        night.patch(stranger, "players/visitor", state="left"),
        over.patch(host, "players/visitor", organises=True),
    ):
        assert refusal(refused) == (403, "removed")

    ok(club.patch(host, "members/visitor", state="left"))
    assert night.join(visitor).state(visitor) == "in"


def test_a_clubs_owner_can_run_and_end_any_of_its_nights(host, visitor, stranger):
    club = found_club(host, visitor)
    night = open_night(visitor, visitor, stranger, rounds=[MIA] * 3, club=club.id)
    night.play_round(1, visitor, stranger)
    assert night.get(host)["me"] == {"username": "host", "state": "watching", "organiser": True}
    ok(night.post(host, "next", round=2))
    ok(night.post(host, "finish"))
    assert ok(club.post(host, "seasons", season=2))["season"] == 2


@pytest.mark.parametrize("gone", ["banned", "deleted", "signed out"])
def test_the_job_and_the_club_pass_on_when_their_only_holder_goes(visitor, stranger, moderator, gone):
    guest = create_guest("Sam")
    club = found_club(guest, visitor)
    night = open_night(guest, visitor, stranger, club=club.id)
    if gone == "banned":
        sanction(moderator, guest, "ban")
    elif gone == "deleted":
        erase(guest)
    else:
        browser_for(guest).post("/accounts/logout/")
    assert club.get()["owner"]["username"] == "visitor"
    assert "You were made an organiser of “Thursday”." in texts(visitor)
    assert ok(night.post(visitor, "next", round=1))["round"] == 1


def test_a_guest_who_has_another_browser_keeps_their_club_on_signing_out(visitor):
    guest = create_guest("Sam")
    club, _other = found_club(guest, visitor), browser_for(guest)
    browser_for(guest).post("/accounts/logout/")
    assert club.get()["owner"]["username"] == guest.username


def test_whoever_comes_to_a_night_or_a_club_that_nobody_can_run_is_put_in_charge(host, visitor, moderator):
    club, night = found_club(host), open_night(host)
    sanction(moderator, host, "ban")
    assert club.join(visitor).get()["owner"]["username"] == "visitor"
    assert night.join(visitor).get(visitor)["me"]["organiser"]
    assert refusal(club.patch(visitor, "members/host", owns=True)) == (400, "invalid")


def test_whoever_is_first_back_from_a_ban_is_put_in_charge(host, visitor, moderator, time_machine):
    club = found_club(host, visitor)
    night = open_night(host, visitor)
    sanction(moderator, visitor, "ban", hours=1)
    sanction(moderator, host, "ban")
    for owner, organises in (("host", False), ("visitor", True)):
        fill_vacancies()
        assert (club.get()["owner"]["username"], night.get(visitor)["me"]["organiser"]) == (owner, organises)
        time_machine.shift(3601)


def test_a_player_can_take_over_only_from_an_organiser_who_is_away(host, visitor, stranger, time_machine):
    night = open_night(host, visitor, stranger)
    night.play_round(1, visitor, stranger)
    assert refusal(night.post(visitor, "take-over")) == (409, "organiser_here")
    time_machine.shift(181)
    presence.note_here([host.pk])
    assert not night.get()["unattended"]
    time_machine.shift(60)
    assert night.get()["unattended"]
    assert refusal(night.post(person("passer"), "take-over")) == (409, "organiser_here")
    ok(night.post(visitor, "take-over"))
    assert organisers_of(night) == ["host", "visitor"]
    assert texts(host) == ["You were away, so a player became an organiser of “Thursday” too."]


def test_a_night_that_was_opened_days_ahead_waits_for_its_organiser_until_people_gather(host, time_machine):
    night = open_night(host, *(players := people(2)))
    time_machine.shift(86_400)
    assert not night.get()["unattended"]
    presence.note_here([each.pk for each in players])
    assert night.get()["unattended"]


def test_staff_can_pass_on_a_club_whose_owner_has_vanished(host, visitor, moderator):
    club = found_club(host, visitor)
    opened(moderator, page_of("club", Club.objects.get().pk))(new_owner=visitor.pk)
    assert club.get()["owner"]["username"] == "visitor"
    assert texts(host) == ["Your club “The Regulars” was passed on to another member."]


def block_list(user):
    return [each["username"] for each in api_for(user).get("/api/v1/blocks/").json()["results"]]


@pytest.mark.parametrize("through", ["the case", "the guest's page"])
def test_reports_blocks_and_sanctions_follow_a_guest_into_their_account(
    host, visitor, stranger, moderator, through
):
    guest = create_guest("Troll")
    as_guest, match_id = api_for(guest), start_match(guest, host, stranger, private=True).header.id
    report = filed(host, guest, message=speak(guest, match_id, "Insult").pk)
    ok(api_for(host).post("/api/v1/blocks/", {"username": guest.username}))

    hand_over(guest, visitor)
    speak(visitor, match_id, "Another")
    assert api_for(host).get(f"/api/v1/matches/{match_id}/chat/").json()["results"] == []
    assert block_list(host) == [guest.username]
    assert as_guest.get("/api/v1/me/").status_code == 401
    if through == "the case":
        do(moderator, report.case, "uphold", reports=report.pk, kind="ban", hours=24, reason="Insults.")
    else:
        sanction(moderator, guest, "ban")
    assert refusal(at_table(visitor, match_id, "chat", text="More")) == (403, "banned")
    snapshot = reader.load(match_id)
    assert snapshot.position.match_state.forfeited == (snapshot.seat_of(visitor.pk),)


def test_a_later_report_or_block_of_the_guest_reaches_the_account(host, visitor, stranger):
    guest = create_guest("Troll")
    match_id = forfeited_match(guest, host, ranked=False)
    filed(stranger, visitor)
    filed(stranger, guest)
    hand_over(guest, visitor)
    filed(host, guest, match=match_id)
    ok(api_for(host).post("/api/v1/blocks/", {"username": guest.username}))
    assert [(case.subject, case.reports.count()) for case in Case.objects.all()] == [(visitor, 3)]
    assert refusal(challenge(visitor, host)) == (403, "not_challengeable")
    api_for(host).delete("/api/v1/blocks/visitor/")
    assert not host.blocks.exists()


def test_blocking_a_former_guest_does_not_give_their_account_away(host, visitor):
    first, second = create_guest("Troll"), create_guest("Ogre")
    for guest in (first, second):
        hand_over(guest, visitor)
        ok(api_for(host).post("/api/v1/blocks/", {"username": guest.username}))
    assert block_list(host) == sorted([first.username, second.username])

    api_for(host).delete(f"/api/v1/blocks/{first.username}/")
    assert refusal(challenge(visitor, host)) == (403, "not_challengeable")
    api_for(host).delete(f"/api/v1/blocks/{second.username}/")
    assert not host.blocks.exists()

    for name in (first.username, "visitor"):
        ok(api_for(host).post("/api/v1/blocks/", {"username": name}))
    api_for(host).delete(f"/api/v1/blocks/{first.username}/")
    assert block_list(host) == ["visitor"]


def test_a_banned_guest_takes_the_ban_along_except_to_a_superuser(host, visitor, moderator, landlord):
    match_id = start_match(host, visitor).header.id
    for account in (visitor, landlord):
        sanction(moderator, guest := create_guest(), "ban")
        hand_over(guest, account)
    assert (reader.load(match_id).over, visitor.sanctions.count(), landlord.sanctions.count()) == (True, 1, 0)


def test_a_guest_who_was_removed_from_a_club_takes_that_along(host, visitor):
    guest = create_guest("Troll")
    club = found_club(host, guest, visitor)
    night = open_night(visitor, visitor, club=club.id)
    ok(club.patch(host, f"members/{guest.username}", state="removed"))
    hand_over(guest, visitor)
    assert (club.get(visitor)["me"], night.state(visitor), organisers_of(night)) == ("removed", "removed", [])


def test_a_ban_that_a_crash_interrupted_is_finished_later(
    host, visitor, moderator, monkeypatch, time_machine
):
    match_id = start_match(host, visitor).header.id
    with monkeypatch.context() as crash:
        crash.setattr("games.matches.user_data.tables_of", lambda user: 1 / 0)
        sanction(moderator, visitor, "ban")
    assert not reader.load(match_id).over
    time_machine.shift(11)
    user_events.handle_overdue_events()
    assert (reader.load(match_id).over, UserEvent.objects.count()) == (True, 0)


def test_a_moderator_cannot_undo_what_was_done_to_their_club_or_close_their_own_night(
    host, moderator, landlord
):
    club = found_club(moderator, host)
    night = open_night(host, host, moderator)
    sit(match_id := night.seat(1)[0])
    club_page, night_page = page_of("club", Club.objects.get().pk), page_of("night", night.id)
    opened(landlord, club_page)(name="Neutral", closed="on")
    for page in (club_page, night_page):
        assert 'name="closed"' not in browser_for(moderator).get(page).text
        assert browser_for(moderator).post(page, {"name": "Rude", "closed": "on"}).status_code == 403
    assert (Club.objects.get().name, Match.objects.get(pk=match_id).status) == ("Neutral", "playing")
    assert refusal(club.post(host, "join")) == (409, "club_closed")
    assert browser_for(appointed("other")).post(club_page, {"name": "Rude"}).status_code == 403


def test_a_mute_covers_every_name_that_others_read(host, moderator):
    guest, engine = create_guest("Sam"), person("engine", is_bot=True, owner=host)
    club, night = found_club(guest), open_night(guest)
    for user in (guest, host):
        sanction(moderator, user, "mute")
    api = api_for(guest)
    for refused in (
        api.patch("/api/v1/me/", {"nickname": "Insult"}),
        api.post("/api/v1/clubs/", {"name": "Insult"}),
        api.post("/api/v1/nights/", {"name": "Insult", "rounds": [MIA]}),
        club.patch(guest, name="Insult"),
        club.post(guest, "rules", game="mia", name="Insult"),
        night.patch(guest, name="Insult"),
        at_table(engine, start_match(engine, "easy").header.id, "chat", text="Insult"),
    ):
        assert refusal(refused) == (403, "muted")
    assert ok(night.post(guest, "rounds", game="mia", name="Insult"))["rounds"][-1]["name"] == ""
    assert ok(challenge(host, "open", rules_name="Insult"))["rules_name"] == ""
    ok(api.post("/api/v1/nights/", {"name": "Games night", "rounds": [MIA]}))
    form = {"username": "Insult", "password1": "a long password", "password2": "a long password"}
    assert "while you are muted" in browser_for(guest).post("/accounts/signup/", form).text
    assert not User.objects.named("Insult").exists()


def test_a_deleted_name_goes_from_rules_rounds_tables_former_names_and_notices(host, visitor):
    named = {**MIA, "name": "Visitor’s way"}
    club = found_club(host, visitor, name="Visitor’s lot")
    ok(club.post(host, "rules", **named))
    ok(club.patch(host, "members/visitor", owns=True))
    ok(club.patch(visitor, "members/host", state="removed"))
    ok(club.patch(visitor, "members/host", state="left"))
    ok(club.patch(visitor, name="The Regulars"))
    night = open_night(host, host, visitor, rounds=[named] * 2)
    [match_id] = night.play_round(1, host, visitor)
    club.join(host)
    erase(visitor)
    left = [
        club.get()["rules"][0]["name"],
        night.get()["rounds"][0]["name"],
        Match.objects.get(pk=match_id).rules_name,
    ]
    assert left == ["…’s way"] * 3
    assert {
        Club.objects.get().former_names,
        *Notification.objects.exclude(name="").values_list("name", flat=True),
    } == {"…’s lot"}


@pytest.mark.parametrize("how", ["stand_down", "sanction", "erase"])
def test_a_moderator_who_goes_gives_up_their_claims(host, visitor, moderator, landlord, how):
    case = filed(host, visitor).case
    do(moderator, case, "claim")
    assert Case.objects.get().holder == moderator
    do(landlord, moderator, how, kind="ban", hours=1, reason="Enough.")
    assert Case.objects.get().holder is None
