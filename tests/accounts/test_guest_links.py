from urllib.parse import urlsplit

import pytest

from accounts.guests.users import create_guest
from accounts.models import GuestLink, User
from tests.support.cast import browser_for


@pytest.fixture
def ann(db):
    return create_guest("Ann")


def link_of(guest):
    return urlsplit(browser_for(guest).post("/settings/move/").context["link"]).path


def name_in(browser):
    me = browser.get("/api/v1/calls/").json()["me"]
    return me and (me["nickname"] or me["username"])


def test_a_link_makes_one_more_browser_the_guest_and_looking_does_not_spend_it(ann):
    link, (preview, new, late) = link_of(ann), (browser_for() for _ in range(3))
    assert link.split("/")[2] not in str(list(GuestLink.objects.values()))
    assert "Play as Ann" in preview.get(link).text
    new.post(link)
    assert "no longer works" in late.post(link).text
    assert list(map(name_in, (preview, new, late))) == [None, "Ann", None]


@pytest.mark.parametrize("cause", ["time", "another link", "signing up"])
def test_a_link_lapses(ann, time_machine, cause):
    link, browser = link_of(ann), browser_for()
    if cause == "time":
        time_machine.shift(GuestLink.GOOD_FOR.seconds + 1)
    elif cause == "another link":
        link_of(ann)
    else:
        User.objects.update(is_guest=False)
    assert "no longer works" in browser.post(link).text
    assert name_in(browser) is None


def test_it_replaces_no_account_is_not_spent_by_its_maker_and_warns_another_guest(ann, host):
    link = link_of(ann)
    assert "Sign out first" in browser_for(host).post(link).text
    assert "here already" in browser_for(ann).post(link).text
    other = browser_for(create_guest("Bea"))
    assert "would leave behind" in other.get(link).text
    other.post(link)
    assert name_in(other) == "Ann"


def test_an_account_gets_no_link(host):
    assert "needs no link" in browser_for(host).post("/settings/move/", follow=True).text
    assert not GuestLink.objects.exists()


def test_a_pasted_link_is_found_among_other_words(ann):
    link = link_of(ann)
    assert browser_for().get("/move/", {"link": f"Here: HTTP://PUB{link.upper()}\r\n"}).url == link
    assert "a part of it is missing" in browser_for().get("/move/", {"link": link[:-5]}).text
