"""Text that grows when it is tidied, and dates at the calendar's ends, never reach the database unfit."""

import pytest

from accounts.models import User
from games.chat.models import MAX_TEXT
from tests.accounts.test_signing_in import PASSWORD
from tests.nights.evenings import MIA
from tests.support.cast import api_for, browser_for, person, start_match
from tests.support.forms import fields_of
from tests.support.moderation import appointed

pytestmark = pytest.mark.django_db

DOUBLES = "\N{DEVANAGARI LETTER QA}"  # its normal form is two characters


def test_a_name_or_a_line_that_normalising_makes_too_long_is_refused(host, visitor):
    api, match_id = api_for(host), start_match(host, visitor).header.id
    answers = [
        api.post("/api/v1/clubs/", {"name": DOUBLES * 60}),
        api.post("/api/v1/nights/", {"name": DOUBLES * 60, "rounds": [MIA]}),
        api.post(f"/api/v1/matches/{match_id}/chat/", {"text": DOUBLES * MAX_TEXT}),
        api_for().post("/api/v1/guests/", {"nickname": DOUBLES * 20}),
    ]
    assert [(each.status_code, "at most" in each.json()["detail"]) for each in answers] == [(400, True)] * 4
    assert api.post("/api/v1/clubs/", {"name": DOUBLES * 30}).status_code == 201


@pytest.mark.parametrize(
    "email", [f"{'a' * 290}@example.org", f"{'a' * 240}@{'İ' * 9}.org"], ids=["long", "longer in lower case"]
)
def test_an_address_that_its_column_cannot_hold_is_refused(host, email):
    form = {"username": "regular", "password1": PASSWORD, "password2": PASSWORD, "email": email}
    for browser, page in ((browser_for(), "/accounts/signup/"), (browser_for(host), "/settings/email/")):
        assert "at most 254" in browser.post(page, form).text
    assert not User.objects.exclude(email="").exists()


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Kiritimati"])
def test_the_admin_filters_from_the_first_day_to_the_last_in_any_zone(host, visitor, zone):
    match_id, browser = start_match(host, visitor).header.id, browser_for(appointed("bouncer"))
    browser.cookies["zone"] = zone
    assert match_id in browser.get("/admin/matches/match/?from=0001-01-01&to=9999-12-31").text


def test_the_admin_refuses_a_time_that_does_not_exist_in_utc():
    browser = browser_for(person("landlord", is_staff=True, is_superuser=True))
    browser.cookies["zone"] = "America/Los_Angeles"
    page = "/admin/site/invitation/add/"
    form = fields_of(browser.get(page)) | {"label": "Quiz team", "expires_at": "9999-12-31T23:59"}
    assert "Choose a year between" in browser.post(page, form).text
