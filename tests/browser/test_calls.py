"""Whatever needs me reaches me, on whichever page I am."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SHORT_PHONE
from tests.browser.test_fit import SMALLEST, measure

pytestmark = pytest.mark.long


def strip(tab):
    return tab.page.locator(".alerts")


def finished_match(host, friend, **terms):
    match_id = host.open_table("mia", ["me", "open"], **{"clock": 300, **terms})
    friend.join(match_id).api(f"matches/{match_id}/resign/", "POST")
    return match_id


def test_a_pairing_calls_me_in_a_replay_names_the_game_and_outlasts_escape(member):
    tab, other = member(SHORT_PHONE), member()
    match_id = tab.open_table("mia")
    tab.goto(f"/m/{match_id}/replay/")
    for each in (tab, other):  # as if from another device
        each.api("queue/", "POST", games=["tenthousand"], max_players=2)

    dialog = tab.page.get_by_role("dialog", name="Match found")
    expect(dialog).to_contain_text("A ranked match of 10,000")
    expect(tab.page).to_have_title(re.compile("Match found"))
    for _ in range(3):
        tab.page.keyboard.press("Escape")
    tab.check(axe=False)
    tab.button("Turn it down").tap()
    expect(strip(tab)).to_contain_text("You turned down a match")
    other.api("queue/", "DELETE")


def test_sanctions_reach_the_table_and_can_be_put_away(member, punish):
    tab = member(SHORT_PHONE, timezone_id="Pacific/Auckland")
    tab.open_table("shithead")
    tab.my_turn()
    punish(tab, "mute", "Rudeness, at length. " * 20)
    expect(strip(tab)).to_contain_text(re.compile(r"You are muted until [^U]*\d\d:\d\d\. The reason"))
    tab.check()
    assert not measure(tab.page, SMALLEST)["problems"]
    assert strip(tab).bounding_box()["height"] <= 48  # what the other tests of fit allow for
    tab.button("Dismiss").tap()
    expect(strip(tab)).to_be_empty()

    tab.api(f"matches/{tab.match_id}/resign/", "POST")
    tab.result.wait_for()
    punish(tab, "rename")
    tab.button("Read", exact=True).tap()
    expect(tab.page.get_by_role("dialog")).to_contain_text("You are now called player-")
    tab.button("I understand").tap()
    expect(strip(tab)).not_to_contain_text("A moderator")


def test_a_ban_in_mid_match_says_that_it_is_one(member, punish):
    tab, other = member(SHORT_PHONE), member(DESKTOP)
    other.join(tab.open_table("mia", ["me", "open", "bot:easy"], clock=3600))
    expect(tab.page.locator(".board")).to_be_visible()
    tab.expect_error("403.*/seen/")  # the page may ask before it hears of the ban
    punish(tab, "ban")
    expect(strip(tab)).to_contain_text(re.compile("You are banned until .*Rudeness"))
    expect(tab.page.locator(".status")).to_contain_text("You are banned, so you cannot play.")
    expect(other.page.get_by_role("list", name="Moves so far")).to_contain_text(
        f"A moderator banned {tab.name}"
    )


def test_a_sanctions_notice_goes_by_itself_when_it_ends(member, punish, embedded_site):
    tab = member()
    punish(tab, "mute")
    embedded_site.python(f"""
        from datetime import timedelta
        from django.utils import timezone
        from accounts.models import Sanction
        soon = timezone.now() + timedelta(seconds=5)
        Sanction.objects.filter(user__username="{tab.name}").update(expires_at=soon)
    """)
    tab.goto("/rules/")
    # Sooner than the page would ask anyway.
    expect(tab.page.get_by_text("You are muted")).to_have_count(0, timeout=20_000)


def test_a_timeout_is_counted_at_the_table(browse):
    tab = browse(SHORT_PHONE)
    tab.open_table("tenthousand", clock=5)
    expect(strip(tab)).to_contain_text("You ran out of time: 1 of 3 turns in a row. At 3 you forfeit")


def test_a_rematch_waits_for_the_asker_and_calls_them_back(browse):
    asker, friend = browse(DESKTOP).become_guest("Ann"), browse().become_guest("Bea")
    finished_match(asker, friend)
    asker.button("Rematch").click()
    expect(asker.page.get_by_text("invited")).to_be_visible()
    asker.open_table("tenthousand")

    friend.button("Join the rematch").tap()
    expect(friend.page.get_by_role("heading", name="Waiting for Ann to come back")).to_be_visible()
    expect(asker.page).to_have_title(re.compile("●"))
    strip(asker).get_by_role("link", name="Your table of Mia is ready").click()
    for tab in (asker, friend):
        expect(tab.page.locator(".board")).to_be_visible()
    assert asker.match_id == friend.match_id

    asker.goto("/leaderboard/")
    expect(asker.page.get_by_text("Your match of Mia is under way")).to_be_visible()
    asker.check()


@pytest.mark.parametrize(
    ("button", "news", "way_on"),
    [
        ("Close the table", "The rematch was called off.", re.compile("^Rematch")),
        ("Fill the seats with bots", "The rematch started without you.", "Watch the rematch"),
    ],
    ids=["closed", "started"],
)
def test_the_result_says_what_became_of_the_rematch(browse, button, news, way_on):
    asker, friend = browse(DESKTOP), browse()
    finished_match(asker, friend)
    asker.button("Rematch").click()
    expect(friend.button("Join the rematch")).to_be_visible()
    asker.button(button).click()
    expect(friend.result).to_contain_text(news)
    expect(friend.result.locator(".primary")).to_have_text(way_on)
