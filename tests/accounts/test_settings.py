"""The settings page and the password's pages say what is so."""

import re
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command

from accounts.auth.tokens import issue_token
from accounts.guests.users import create_guest
from tests.accounts.test_signing_in import PASSWORD, sign_in, sign_up
from tests.support.cast import api_for, browser_for, person
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db

NEW = dict.fromkeys(["password1", "password2"], "a half of mild")


@pytest.fixture
def browser(db):
    """Of someone who has just signed up."""
    browser = browser_for()
    sign_up(browser, "regular")
    return browser


@pytest.fixture
def no_mail_server(settings):
    settings.TAPROOM_SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()


def test_a_password_typed_seconds_ago_is_not_asked_for_again(browser):
    assert browser.post("/settings/tokens/").context["new_token"]
    other = browser_for()
    sign_in(other, "regular")
    assert other.post("/settings/tokens/").context["new_token"]

    session = other.session
    session["password_typed_at"] -= 301
    session.save()
    assert other.post("/settings/tokens/").url.startswith("/accounts/reauthenticate/")


def test_the_second_factors_key_stays_the_same_when_its_page_is_reopened(browser):
    keys = [
        re.search(r"<code>(\w{32})</code>", browser.get("/accounts/2fa/totp/activate/").text)[1]
        for _ in range(3)
    ]
    assert len(set(keys)) == 1


@pytest.mark.parametrize("revoke", [False, True])
@pytest.mark.parametrize("how", ["change", "reset"])
def test_a_new_password_lists_my_tokens_and_offers_to_revoke_them(how, revoke):
    user = person("regular", password=PASSWORD)
    issue_token(user, "My old script")
    call_command("reset_link", "regular", stdout=(printed := StringIO()))
    browser = browser_for(user if how == "change" else None)
    page = browser.get(
        "/accounts/password/change/" if how == "change" else printed.getvalue().strip(), follow=True
    )
    assert "My old script" in page.text
    browser.post(page.request["PATH_INFO"], NEW | {"oldpassword": PASSWORD, "revoke_tokens": revoke})
    user.refresh_from_db()
    assert (user.check_password(NEW["password1"]), user.tokens.exists()) == (True, not revoke)


def test_saving_an_address_says_that_its_mail_went(browser, settings):
    settings.TAPROOM_SENDS_MAIL = True
    page = browser.post("/settings/email/", {"email": "me@example.org"}, follow=True).text
    assert ("is on its way to me@example.org" in page, len(mail.outbox)) == (True, 1)


def test_saving_an_address_says_that_its_mail_did_not_go(browser, no_mail_server):
    page = browser.post("/settings/email/", {"email": "me@example.org"}, follow=True).text
    assert ("could not be sent" in page, "on its way" in page) == (True, False)


def test_a_reset_says_that_the_mail_server_is_away_whatever_the_address(no_mail_server):
    assert (
        "no link was sent" in browser_for().post("/accounts/password/reset/", {"email": "a@example.org"}).text
    )


def test_an_empty_nickname_is_not_saved():
    guest = create_guest("Ann")
    assert (
        "is saved" not in browser_for(guest).post("/settings/nickname/", {"nickname": " "}, follow=True).text
    )
    assert api_for(guest).patch("/api/v1/me/", {"nickname": ""}).json()["code"] == "bad_nickname"


def test_a_nickname_may_hold_the_joiners_that_its_script_needs_but_not_hide_behind_them(host):
    assert create_guest("نیک\u200cنام").nickname == "نیک\u200cنام"
    for posing in ("ho\u200cst", "mo\u200dd", "\u200c"):
        assert api_for().post("/api/v1/guests/", {"nickname": posing}).status_code == 400
