import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SHORT_PHONE
from tests.browser.test_fit import SMALLEST, measure
from tests.browser.test_german import move_in_mia

pytestmark = pytest.mark.long

DAY = 86_400
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def challenged(host, other, **terms):
    name = other.api("me/")["username"]
    return host.api(
        "matches/", "POST", **{"game": "mia", "seats": ["me", f"user:{name}"], "clock": DAY, **terms}
    )["id"]


def pass_the_turn(tab, match_id):
    while (frame := tab.api(f"matches/{match_id}/"))["prompt"] is not None:
        action = next(each for each in frame["legal"] if each["type"] in ("roll", "announce"))
        tab.api(f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=action)


def waiting_for(tab, other, **terms):
    match_id = challenged(other, tab, **terms)
    tab.api(f"matches/{match_id}/join/", "POST")
    pass_the_turn(other, match_id)
    return match_id


def test_the_most_pressing_turn_comes_first_and_a_move_offers_the_next(member):
    tab, other = member(SHORT_PHONE), member()
    later, sooner = (waiting_for(tab, other, clock=clock) for clock in (7 * DAY, 4 * 3600))
    first = tab.goto("/").page.get_by_role("region", name="Your tables").get_by_role("link").first
    expect(first).to_contain_text("4 hours left")
    tab.check()
    first.tap()
    tab.my_turn()
    assert tab.match_id == sooner
    expect(tab.button("Menu, 1 unread")).to_be_visible()
    while (frame := tab.frame())["prompt"] is not None:
        prompt = tab.my_turn()
        if frame["view"]["must_announce"]:
            move_in_mia(tab, frame)
        else:
            tab.button(re.compile("^Roll")).tap()
        tab.answered(prompt)
    offer = tab.page.get_by_role("link", name="Next match")
    expect(offer).to_be_visible()
    tab.check(axe=False)
    assert not measure(tab.page, SMALLEST)["problems"]
    offer.tap()
    expect(tab.page.locator(".countdown")).to_contain_text("7d")
    assert tab.match_id == later


def test_what_i_missed_is_told_once_and_what_i_watched_is_not(member):
    tab, other = member(SHORT_PHONE), member()
    match_id, recap = waiting_for(tab, other), tab.button("Since you last looked")
    pass_the_turn(tab, match_id)
    pass_the_turn(other, match_id)
    tab.goto(f"/m/{match_id}/")
    expect(recap).to_contain_text(re.compile("rolled.*claimed"))
    assert not measure(tab.page, SMALLEST)["problems"]
    recap.tap()
    expect(tab.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)
    tab.check()
    tab.page.keyboard.press("Escape")

    pass_the_turn(tab, match_id)
    pass_the_turn(other, match_id)
    seq = tab.frame()["seq"]
    expect(tab.page.locator(".screen")).to_have_attribute("data-seq", str(seq))
    expect(recap).to_have_count(0)
    tab.until(lambda: f'"seen":{seq}' in tab.page.request.get(tab.page.url).text())

    tab.page.evaluate(HIDE, True)
    pass_the_turn(tab, match_id)
    pass_the_turn(other, match_id)
    expect(tab.page.locator(".screen")).to_have_attribute("data-seq", str(seq + 4))
    tab.page.evaluate(HIDE, False)
    recap.tap()
    expect(tab.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(4)


def test_everyone_agrees_to_a_pause_and_to_its_end(member):
    tab, other = member(SHORT_PHONE), member(DESKTOP)
    other.join(tab.open_table("shithead", ["me", "open"], clock=300))
    tab.page.locator(".board").wait_for()
    tab.button("Menu").tap()
    tab.button("Ask for a pause").tap()
    expect(tab.page.get_by_text("The clock runs until")).to_be_visible()
    tab.check()
    assert not measure(tab.page, SMALLEST)["problems"]
    other.button("Agree").click()
    for each in (tab, other):
        expect(each.page.locator(".status")).to_contain_text("Paused")
        expect(each.page.locator(".countdown")).to_have_count(0)
    tab.page.reload()
    tab.button("Play on").tap()
    expect(other.page.get_by_role("timer")).to_contain_text("Play goes on in")
    other.button("I’m ready").click()
    expect(tab.page.locator(".countdown")).to_be_visible()


def test_the_inbox_is_live_and_a_challenge_is_declined_from_it(member):
    tab, other = member(SHORT_PHONE), member()
    expect(tab.goto("/inbox/").page.get_by_text("Nothing needs you.")).to_be_visible()
    listed = tab.page.get_by_role("list", name="Notifications").get_by_role("listitem")
    withdrawn, declined = (challenged(other, tab, clock=clock) for clock in (86400, 3600))
    other.goto(f"/m/{declined}/")
    expect(listed).to_have_count(2)
    tab.check()
    other.api(f"matches/{withdrawn}/close/", "POST")
    expect(listed).to_have_count(1)
    tab.button("Decline").tap()
    expect(listed).to_have_count(0)
    expect(other.page.get_by_role("heading", name="This table has closed")).to_be_visible()


def test_a_result_leads_to_a_challenge_of_all_its_people_and_the_form_forgets_them(browse):
    ann, bea, cat = (browse(SHORT_PHONE).become_guest(name) for name in ("Ann", "Bea", "Cat"))
    match_id = ann.open_table("mia", ["me", "open", "open"])
    for tab in (bea, cat):
        tab.join(match_id)
    for tab in (bea, cat):
        tab.api(f"matches/{match_id}/resign/", "POST")
    ann.result.get_by_role("link", name="Challenge").tap()
    ann.page.get_by_role("radio", name="10,000").check()
    expect(ann.page.locator(".seat-choices option:checked")).to_have_text(["Bea", "Cat"])
    ann.check()
    ann.button("Send the challenge").tap()
    expect(ann.page.get_by_role("heading", name="Waiting for Bea and Cat to answer")).to_be_visible()
    expect(cat.page.locator(".alerts")).to_contain_text("Ann challenges you to 10,000")
    expect(ann.goto("/new/").page.locator(".seat-choices option:checked")).to_have_text(["A person"] * 2)


def test_the_queues_page_does_not_poll_while_it_waits_and_still_hears_who_else_does(member):
    tab, other, asked = member(), member(), []
    tab.api("queue/", "POST", games=["shithead"], max_players=2)
    tab.goto("/ranked/")
    stopwatch = tab.page.locator(".queue-waiting .figure")
    expect(stopwatch).to_have_text(re.compile("0:0[2-9]"))
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.wait_for_timeout(4500)
    # The server's first reading of the calls, at any time in the first 30 s, causes one refetch.
    assert sum("/queue/" in url for url in asked) <= 1
    tab.button("Leave the queue").tap()
    other.api("queue/", "POST", games=["shithead"], max_players=2)
    expect(tab.page.locator(".queue-games label").first).to_contain_text("1 waiting")
    other.api("queue/", "DELETE")
