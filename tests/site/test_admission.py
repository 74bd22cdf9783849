"""Sign-ups that are open, by invitation or closed, and guests on or off."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.auth.admission import spending_invitation
from accounts.guests.users import create_guest
from accounts.models import User
from config.site.models import Invitation, Site
from tests.site.editing import SITE
from tests.support.cast import api_for, browser_for, start_match
from tests.support.forms import Visitor

pytestmark = pytest.mark.django_db

SIGN_UP = "/accounts/signup/"
PASSWORD = "a pint of the usual"


def form_of(browser, name, **more):
    return browser.fill_in("/accounts/login/", username=name, password1=PASSWORD, password2=PASSWORD, **more)


def sign_up(name, guest=None, **more):
    browser = Visitor(guest)
    return browser.post(SIGN_UP, form_of(browser, name, **more))


def accounts():
    return set(User.objects.filter(is_guest=False, is_superuser=False).values_list("username", flat=True))


@pytest.mark.parametrize("as_guest", [False, True])
def test_closed_sign_ups_take_nobody_and_no_page_offers_them(as_guest):
    Site.objects.create(sign_ups="closed")
    guest = create_guest() if as_guest else None
    assert "Sign-ups are closed" in sign_up("regular", guest).text
    assert accounts() == set()
    for path in ("/", "/ranked/", "/accounts/login/", "/settings/", "/accounts/logout/"):
        assert 'href="/accounts/signup/' not in browser_for(guest).get(path, follow=True).text, path


def test_an_invitation_admits_as_many_as_it_has_places(landlord):
    Site.objects.create(sign_ups="invitation")
    landlord.post("/admin/site/invitation/add/", {"label": "Quiz team", "places": 2})
    code = Invitation.objects.get().code
    link = f"http://testserver{SIGN_UP}?invitation={code}"
    assert link in landlord.get(SITE).text
    assert f'value="{code}"' in browser_for().get(link).text

    assert "required" in sign_up("uninvited").text
    assert "mistyped" in sign_up("guesser", invitation="0" * 20).text
    assert sign_up("x", invitation=code).status_code == 200  # a bad name costs no place
    twice = Visitor()
    form = form_of(twice, "first", invitation=f" {code.upper()} ")
    assert [each.post(SIGN_UP, form).status_code for each in (twice.in_flight(), twice)] == [302, 302]
    assert sign_up("second", create_guest(), invitation=link).status_code == 302
    assert "used up" in sign_up("third", invitation=code).text
    assert accounts() == {"first", "second"}
    assert link not in landlord.get(SITE).text


def test_an_expired_invitation_admits_nobody():
    Site.objects.create(sign_ups="invitation")
    old = Invitation.objects.create(label="Old", expires_at=timezone.now() - timedelta(seconds=1))
    assert "has expired" in sign_up("regular", invitation=old.code).text


def test_the_last_place_goes_to_one_and_comes_back_if_their_sign_up_fails():
    code = Invitation.objects.create(label="One").code
    with pytest.raises(ValidationError), spending_invitation(code), spending_invitation(code):
        pass
    assert Invitation.objects.get().used == 0


def test_with_guests_off_a_guest_finishes_their_match_and_takes_no_new_seat(host):
    guest = create_guest()
    live = start_match(guest, host, game="mia").header.id
    Site.objects.create(guests=False)
    table = {"game": "mia", "seats": ["me", "open"]}
    offered = api_for(host).post("/api/v1/matches/", table).json()["id"]
    refused = [
        api_for().post("/api/v1/guests/"),
        Visitor().api("guests/", session=True),
        api_for(guest).post("/api/v1/matches/", table),
        api_for(guest).post(f"/api/v1/matches/{offered}/join/"),
    ]
    assert {(each.status_code, each.json()["code"]) for each in refused} == {(403, "guests_off")}
    assert User.objects.filter(is_guest=True).count() == 1
    assert api_for(guest).post(f"/api/v1/matches/{live}/resign/").status_code == 200
    assert "no sign-up" not in browser_for().get("/").text
    assert sign_up("regular", guest).status_code == 302
