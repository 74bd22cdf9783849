import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SHORT_PHONE

pytestmark = pytest.mark.long


def colours(tab, within):
    return tab.page.locator(f"{within} .avatar:not(.vacant)").evaluate_all(
        """all => Object.fromEntries(
            all.map((one) => [one.closest("button").textContent.match(/Ann|Bea|Cat/), one.style.cssText]))"""
    )


def test_a_table_grows_loses_a_player_and_outlives_its_host(browse, member, embedded_site):
    host, heir = browse(SHORT_PHONE).count_sounds().become_guest("Ann"), member(SHORT_PHONE)
    match_id = host.open_table("tenthousand", ["me", "open"])
    expect(host.page.get_by_text("work only on this computer")).to_be_visible()
    host.button("One seat more").tap()
    expect(host.page.get_by_role("heading", name="Waiting for 2 more players")).to_be_visible()
    host.page.get_by_role("checkbox", name="Keep a seat free").click()
    expect(host.page.get_by_role("heading", name="Waiting for friends")).to_be_visible()

    heir.join(match_id)
    expect(host.page).to_have_title(re.compile(f"● {heir.name} has joined"))
    assert host.page.evaluate("sounds") > 0
    pest = browse().become_guest("Pest").join(match_id)
    expect(host.page.get_by_label("Seats")).to_have_text("4")
    host.check()
    host.button("Pest").tap()
    host.button("Remove from the table").tap()
    expect(pest.page.locator(".alerts")).to_contain_text("The host has removed you")

    host.button("Leave the table").tap()
    expect(host.page).to_have_url(f"{host.url}/")
    heir.button("Fill the seats with bots").tap()
    expect(heir.page.locator(".board")).to_have_attribute("data-seats", "4")


def test_the_deal_chimes_and_flags_the_title_and_keeps_everyones_colour(browse, embedded_site):
    tab = browse(DESKTOP).count_sounds().become_guest("Dot")
    match_id = tab.open_table("mia", ["me", *["open"] * 4], clock=3600)
    for name in ("Ann", "Bea", "Cat"):
        (guest := embedded_site.guest()).request("PATCH", "me/", {"nickname": name})
        guest.join(match_id)
    tab.button("Cat").click()
    tab.page.keyboard.press("Escape")
    before, heard = colours(tab, ".waiting"), tab.page.evaluate("sounds")

    embedded_site.guest().join(match_id)
    expect(tab.page).to_have_title(re.compile("● (The match has started|Your turn)"))
    tab.page.wait_for_function(f"sounds > {heard}")
    tab.api(f"matches/{match_id}/resign/", "POST")
    watcher = browse(DESKTOP).goto(f"/m/{match_id}/replay/")
    watcher.page.locator(".board").wait_for()
    after = colours(watcher, ".seat")
    assert [after[name] for name in ("Ann", "Bea", "Cat")] == [before[name] for name in ("Ann", "Bea", "Cat")]


def test_leaving_just_as_the_match_starts_asks_before_it_resigns(browse, embedded_site):
    host, tab = embedded_site.guest(), browse()
    tab.expect_error(409)
    match_id = host.open_table("mia", ["me", "open", "open"], clock=600)["id"]
    tab.join(match_id)
    tab.page.route("**/leave/", lambda route: (host.post(f"matches/{match_id}/start/"), route.continue_()))
    tab.button("Leave the table").tap()
    expect(tab.page.get_by_role("dialog", name="Resign this match?")).to_contain_text(
        "started just as you left"
    )
    tab.button("Keep playing").tap()
    assert (tab.frame()["status"], tab.frame()["forfeits"]) == ("playing", [])


def test_whoever_was_still_typing_is_told_why_they_are_watching(browse, embedded_site):
    host = embedded_site.guest()
    match_id = host.open_table("mia", ["me", "open"], clock=600)["id"]
    tab = browse().goto(f"/m/{match_id}/")
    tab.page.get_by_label("Your nickname").fill("Slowcoa")
    host.post(f"matches/{match_id}/start/", fill="easy")
    expect(tab.page.get_by_text("The match started before you had a seat")).to_be_visible()


def test_an_empty_nickname_is_not_said_to_be_saved(browse):
    tab = browse().become_guest("Ann")
    tab.open_table("mia", ["me", "open"], preset="maexchen", rules={"lives": 2})
    expect(tab.page.locator(".top-bar")).to_contain_text("House rules")
    tab.page.get_by_label("Your nickname").fill(" ")
    tab.button("Save").tap()
    expect(tab.page.locator(".toast.error")).to_contain_text("yours is unchanged")
