import re
from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.guests.users import create_guest
from accounts.models import User
from accounts.social import presence
from config.site.models import Site
from games.notifications.models import Delivery, Preferences
from tests.lobby.queueing import paired
from tests.notifications.inboxes import DAY, catch_up, deliver
from tests.support.cast import browser_for, challenge, person
from tests.support.processes import free_port

ORIGIN = "https://pub.example.org"


def stop_link(mail):
    return re.fullmatch(rf"<{ORIGIN}(/\S+)>", dict(mail.raw_items())["List-Unsubscribe"].strip())[1]


def test_a_mail_is_in_the_readers_language_and_zone_and_leads_to_the_table(
    host, visitor, ask_for_mail, mail_server, time_machine
):
    time_machine.move_to(datetime(2027, 1, 5, 12, tzinfo=UTC))
    ask_for_mail(visitor, language="de", zone="Europe/Berlin")
    match_id = challenge(host, visitor, clock=DAY).json()["id"]
    deliver()
    deliver()
    [mail] = mail_server.mails
    assert (mail["To"], mail["Auto-Submitted"]) == ("visitor@example.org", "auto-generated")
    assert mail["Subject"].strip().startswith("Taproom: host fordert dich")
    for part in (f"{ORIGIN}/m/{match_id}/", "8. Januar 2027, 13:00", ORIGIN + stop_link(mail)):
        assert part in mail.get_content()


@pytest.mark.parametrize("choices", [{"mail": False}, {"verified": False}])
def test_nothing_goes_unasked_or_to_an_unconfirmed_address(host, visitor, ask_for_mail, mail_server, choices):
    ask_for_mail(visitor, **choices)
    challenge(host, visitor)
    deliver()
    assert (mail_server.mails, Delivery.objects.count()) == ([], 0)


def test_nothing_goes_that_could_not_be_read_in_time(host, visitor, ask_for_mail, mail_server):
    ask_for_mail(visitor)
    paired(host, visitor)
    deliver()
    assert mail_server.mails == []


def test_someone_who_is_here_has_ten_minutes_to_see_it(
    host, visitor, ask_for_mail, mail_server, time_machine
):
    ask_for_mail(visitor)
    presence.note_here([visitor.pk])
    challenge(host, visitor, clock=DAY)
    for wait, count in ((0, 0), (590, 0), (20, 1)):
        time_machine.shift(wait)
        deliver()
        assert len(mail_server.mails) == count


def test_one_post_unsubscribes_with_no_cookie_and_opening_the_link_does_not(
    host, visitor, ask_for_mail, mail_server
):
    ask_for_mail(visitor)
    challenge(host, visitor)
    deliver()
    [mail], program = mail_server.mails, Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = stop_link(mail)
    assert program.get(link).status_code == 200
    assert program.post(link.replace(f"/{visitor.pk}.", f"/{host.pk}.")).status_code == 404
    assert Preferences.objects.get().mail

    challenge(host, visitor)
    catch_up()
    for _ in range(2):
        assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    deliver()
    assert len(mail_server.mails) == 1


def test_names_stay_text_in_the_subject_and_the_body(visitor, ask_for_mail, mail_server):
    ask_for_mail(visitor)
    guest = create_guest()
    User.objects.filter(pk=guest.pk).update(nickname="<b>&\r\nBcc: x@y.z")
    Site.objects.update_or_create(pk=1, defaults={"name": "Ann & Bea’s"})
    challenge(guest, visitor)
    deliver()
    [mail] = mail_server.mails
    assert (mail["Bcc"], mail["Subject"].strip()[:37]) == (None, "Ann & Bea’s: <b>& Bcc: x@y.z challeng")
    assert "&amp;" not in mail.get_content()


@pytest.mark.parametrize(("answer", "sent"), [("451 Try later", 1), ("550 No such mailbox", 0), (None, 1)])
def test_a_server_that_is_busy_or_down_is_tried_again_and_a_refusal_is_final(
    host, visitor, ask_for_mail, mail_server, settings, time_machine, caplog, answer, sent
):
    ask_for_mail(visitor)
    if answer:
        mail_server.answers = [answer]
    else:
        settings.EMAIL_PORT = free_port()
    challenge(host, visitor)
    deliver()
    assert mail_server.mails == []
    settings.EMAIL_PORT = mail_server.port
    time_machine.shift(6)
    deliver()
    assert (len(mail_server.mails), Delivery.objects.count()) == (sent, 0)
    assert "visitor@" not in "".join(each.message for each in caplog.records if each.name.startswith("games"))


def test_one_person_gets_twenty_mails_an_hour_and_the_rest_wait(
    visitor, ask_for_mail, mail_server, time_machine
):
    time_machine.move_to(datetime(2027, 1, 5, 12, 1, tzinfo=UTC))
    ask_for_mail(visitor)
    for challenger in map(person, ("ann", "bea")):
        for number in range(11):
            challenge(challenger, visitor, clock=DAY + number)
    deliver()
    assert len(mail_server.mails) == 20
    time_machine.shift(3600)
    deliver()
    assert len(mail_server.mails) == 22


def test_the_page_offers_mail_only_where_it_can_go(visitor, settings):
    assert "This site sends no mail." in browser_for(visitor).get("/settings/notifications/").text
    settings.TAPROOM_SENDS_MAIL = True
    assert "Nothing is sent until you have" in browser_for(visitor).get("/settings/notifications/").text
    assert 'name="mail"' not in browser_for(create_guest()).get("/settings/notifications/").text
