"""No page, however old, replaces or duplicates who I am."""

import time
from datetime import timedelta

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from accounts.guests.users import create_guest
from accounts.models import Token, User
from games.matches.log import reader
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from tests.accounts.test_signing_in import PASSWORD, sign_in, who
from tests.support.cast import api_for, browser_for, person, start_match
from tests.support.forms import Visitor

pytestmark = pytest.mark.django_db


def test_a_guest_who_asks_to_be_a_guest_again_stays_who_they_are():
    browser = Visitor()
    first, again = browser.api("guests/", session=True), browser.api("guests/", session=True, nickname="Ann")
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["username"] == again.json()["username"] == browser.username
    assert User.objects.get().nickname == "Ann"


def test_an_account_is_not_replaced_by_a_guest_or_handed_a_token(host):
    browser = Visitor(host)
    assert browser.api("guests/", session=True, nickname="Ann").json() == {"username": "host", "token": None}
    assert (browser.username, User.objects.count(), Token.objects.count()) == ("host", 1, 0)


def test_two_tabs_that_ask_at_the_same_moment_are_one_guest():
    first = Visitor()
    first.get("/")
    second, later, stranger = first.in_flight(), first.in_flight(), Visitor()
    for browser in (first, second, stranger):
        browser.api("guests/", session=True)
    assert first.username == second.username != stranger.username

    User.objects.update(date_joined=F("date_joined") - timedelta(minutes=3))
    later.api("guests/", session=True)
    assert later.username not in (None, first.username)


def test_a_program_gets_a_new_guest_each_time():
    browser = Visitor()
    assert browser.api("guests/").json()["username"] != browser.api("guests/").json()["username"]


def test_a_form_drawn_for_someone_else_does_not_act_as_me(host):
    browser = Visitor(host)
    deletion = browser.fill_in("/settings/delete/", sure="on")
    browser.post("/accounts/logout/", browser.fill_in("/accounts/logout/"))
    browser.api("guests/", session=True, nickname="Ann")
    page = browser.post("/settings/delete/", deletion, headers={"Referer": "http://testserver/settings/"})
    assert (page.status_code, User.objects.exclude(deleted_at=None).count()) == (403, 0)
    assert "before you became <b><bdi>Ann" in page.text
    assert 'href="http://testserver/settings/">Reload' in page.text


def test_a_session_lasts_while_it_is_used_and_is_written_once_a_day():
    browser = browser_for(create_guest())
    assert "sessionid" not in browser.get("/").cookies
    Session.objects.update(expire_date=timezone.now() + timedelta(hours=1))
    assert browser.get("/").cookies["sessionid"]["max-age"] == 90 * 86400
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=89)


def test_a_poll_that_set_out_before_i_signed_in_does_not_erase_my_new_cookie(client):
    client.cookies["sessionid"] = "ended-by-signing-in"
    assert "sessionid" not in client.get("/api/v1/calls/").cookies


def test_a_session_stored_by_djangos_own_engine_still_opens(host):
    browser = browser_for(host)
    stock = SessionStore()
    stock.update(browser.session)
    stock.create()
    browser.cookies["sessionid"] = stock.session_key
    assert who(browser) == "host"


def test_a_guest_who_signs_in_takes_their_seats_along(host):
    guest, account = create_guest(), person("regular", password=PASSWORD)
    live = start_match(guest, host)
    waiting = seating.open_table(Terms("mia"), [guest, None], host=guest).header.id
    against_themselves = start_match(guest, account)
    sign_in(browser_for(guest), "regular")
    assert reader.load(live.header.id).seat_of(account.pk) == live.seat_of(guest.pk)
    assert api_for(account).get(f"/api/v1/matches/{waiting}/").json()["host"]
    assert reader.load(against_themselves.header.id).header.user_ids == against_themselves.header.user_ids


@pytest.mark.parametrize("way_back", ["/accounts/login/cancel/", "/api/v1/guests/", "the code"])
def test_a_guest_is_not_lost_at_the_second_factor(host, way_back):
    secret, guest = totp.generate_totp_secret(), create_guest()
    totp.TOTP.activate(person("regular", password=PASSWORD), secret)
    match_id, browser = start_match(guest, host).header.id, browser_for(guest)
    page = sign_in(browser, "regular").url
    if way_back == "the code":
        browser.post(page, {"code": totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))})
    else:
        browser.post(way_back, {"session": True}, content_type="application/json")
    assert who(browser) == ("regular" if way_back == "the code" else guest.username)
    assert browser.get(f"/api/v1/matches/{match_id}/").json()["seat"] is not None


def test_a_guest_who_signs_out_leaves_no_ownerless_seat(host):
    guest = create_guest()
    match_id = seating.open_table(Terms("mia"), [guest, None, None], host=guest).header.id
    seating.join(match_id, host)
    browser_for(guest).post("/accounts/logout/")
    header = reader.load(match_id).header
    assert (header.people, header.host_id) == ([host.pk], host.pk)
