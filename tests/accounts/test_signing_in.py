"""Signing up, signing in, and getting back in."""

import re
import time
from io import StringIO

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.core import mail
from django.core.management import call_command

from accounts.guests.users import create_guest
from accounts.models import User
from games.matches.log import reader
from tests.support.cast import api_for, browser_for, person, start_match

pytestmark = pytest.mark.django_db

PASSWORD = "a pint of the usual"


def sign_up(browser, name, **more):
    return browser.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    )


def sign_in(browser, name, password=PASSWORD, **headers):
    return browser.post("/accounts/login/", {"login": name, "password": password}, headers=headers)


def who(browser):
    return browser.get("/api/v1/me/").json().get("username")


def choose_password(link):
    browser = browser_for()
    form = browser.get(link, follow=True)
    return browser.post(
        form.request["PATH_INFO"], dict.fromkeys(["password1", "password2"], "a half of mild")
    )


def test_a_name_and_a_password_are_enough_and_the_name_works_in_any_case():
    browser, other = browser_for(), browser_for()
    assert sign_up(browser, "Regular").status_code == 302
    sign_in(other, " rEGULAR ")
    assert who(browser) == who(other) == "Regular"


@pytest.mark.parametrize(
    "name",
    [
        "REGULAR",
        "Adm1n",
        "the_moderator",
        "HardBot",
        "Land1ord",
        "landlord2",
        "guest-1",
        "a b",
        "Ｒegular",
        "x",
    ],
)
def test_taken_names_and_look_alikes_of_staff_and_bots_are_refused(name):
    person("regular")
    person("landlord", is_staff=True)
    assert "username" in sign_up(browser_for(), name).context["form"].errors
    assert User.objects.count() == 2


@pytest.mark.parametrize("name", ["Talbot", "badminton", "modest", "regular2"])
def test_names_that_only_contain_a_reserved_word_are_welcome(name):
    person("regular")
    assert sign_up(browser_for(), name).status_code == 302


def test_a_guest_who_signs_up_in_mid_match_keeps_the_seat(host):
    guest = create_guest("Newcomer")
    match_id, browser = start_match(guest, host).header.id, browser_for(guest)
    seat = reader.load(match_id).seat_of(guest.pk)
    sign_up(browser, "Regular")
    frame = browser.get(f"/api/v1/matches/{match_id}/").json()
    assert (frame["seat"], frame["status"]) == (seat, "playing")
    assert (frame["players"][seat]["name"], frame["players"][seat]["kind"]) == ("Regular", "player")


def test_wrong_tries_lock_the_name_whatever_its_case_or_the_host_header():
    person("regular", password=PASSWORD)
    person("neighbour", password=PASSWORD)
    browser = browser_for()
    for port, name in enumerate(["regular", "Regular", "REGULAR", "regulaR", "regular"]):
        sign_in(browser, name, "wrong", host=f"localhost:{8000 + port}")
    assert b"Too many wrong tries" in sign_in(browser, "regular").content
    assert who(browser) is None
    sign_in(browser, "neighbour")
    assert who(browser) == "neighbour"


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_second_factor_is_asked_for_even_of_a_guest(as_guest):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(person("regular", password=PASSWORD), secret)
    browser = browser_for(create_guest() if as_guest else None)
    page = sign_in(browser, "regular").url
    assert who(browser) is None
    browser.post(page, {"code": totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))})
    assert who(browser) == "regular"


def test_a_demo_account_cannot_sign_in_or_use_a_token():
    demo, browser = person("demo-stout", password=PASSWORD, is_demo=True), browser_for()
    sign_in(browser, "demo-stout")
    assert who(browser) is None
    assert api_for(demo).get("/api/v1/me/").status_code == 401


def test_with_mail_a_password_is_reset_by_a_link(settings):
    settings.TAPROOM_SENDS_MAIL, settings.TAPROOM_LOCAL_URL = True, "http://testserver"
    sign_up(browser_for(), "regular", email="regular@example.org")
    browser_for().post("/accounts/password/reset/", {"email": "Regular@example.org"})
    choose_password(re.search(r"http\S+/key/\S+", mail.outbox[-1].body)[0])
    assert User.objects.get().check_password("a half of mild")


def test_without_mail_an_administrator_makes_a_link_that_works_once():
    person("regular", password=PASSWORD)
    assert b"sends no mail" in browser_for().get("/accounts/password/reset/").content
    call_command("reset_link", "Regular", stdout=(printed := StringIO()))
    link = printed.getvalue().strip()
    choose_password(link)
    assert User.objects.get().check_password("a half of mild")
    assert browser_for().get(link, follow=True).context["token_fail"]


@pytest.mark.parametrize("name", ["a\x00b", "é" * 40, "' OR 1=1 --", ""])
def test_odd_names_are_refused_in_words(name):
    assert sign_in(browser_for(), name).context["form"].errors
    assert sign_up(browser_for(), name).context["form"].errors
