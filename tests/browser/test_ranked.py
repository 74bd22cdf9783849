import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE

pytestmark = pytest.mark.long


def queue_for_mia(tab):
    for other in ("Shithead", "10,000"):
        tab.page.get_by_role("checkbox", name=other).uncheck()
    tab.page.get_by_role("radio", name="One on one").check()
    tab.button("Find a match").click()


def play_mia(tab):
    """Always a claim of Mia, and always a call, so that it is soon over."""
    prompt, view = tab.my_turn(), tab.frame()["view"]
    if view["must_announce"]:
        tab.page.locator(".mia-rung button").last.click()
    tab.button(
        re.compile("^Claim" if view["must_announce"] else "^Liar!" if view["claim"] else "^Roll")
    ).click()
    tab.answered(prompt)


def test_two_people_sign_up_queue_play_and_see_their_ratings_move(browse):
    early, late = browse(PHONE).become_guest(), browse(DESKTOP)
    early.goto("/ranked/").check()
    early.sign_up(
        "early_bird", early.page.get_by_role("main").get_by_role("link", name="Sign up").get_attribute("href")
    )
    early.check()
    queue_for_mia(early)
    expect(early.page.get_by_text("Others waiting: 0 for Mia")).to_be_visible()
    early.check()
    early.button("Play a bot meanwhile").tap()
    early.my_turn()

    late.sign_up("night_owl").goto("/ranked/")
    expect(late.page.get_by_text("1 waiting")).to_be_visible()
    queue_for_mia(late)
    for tab in (late, early):
        with tab.page.expect_navigation():
            tab.button("Join the match").click()
    assert early.match_id == late.match_id

    while (frame := early.frame())["status"] == "playing":
        play_mia(early if frame["prompt"] is not None else late)

    match_id = early.match_id
    winner, loser = (early, late) if frame["places"][frame["seat"]] == 1 else (late, early)
    for tab, change in ((winner, r"15\d\d \+\d+"), (loser, r"14\d\d −\d+")):
        expect(tab.result).to_contain_text(re.compile(change))
        expect(tab.result.locator(".primary")).to_have_text("Queue again")
        expect(tab.button("Unrated rematch")).to_be_visible()
        rating = tab.result.locator(".rating-change .figure").inner_text()
        tab.check()
        tab.goto(f"/players/{tab.api('me/')['username']}/")
        expect(tab.page.locator(".game-card").nth(1)).to_contain_text(re.compile(rf"{rating}\s+Provisional"))
        expect(tab.page.locator(f"#history a[href='/m/{match_id}/replay/']")).to_contain_text("Ranked")
        tab.check()


def test_an_accounts_pages_are_accessible(browse):
    tab = browse(PHONE, color_scheme="dark")
    for path in ("/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/leaderboard/"):
        tab.goto(path).check()
    tab.sign_up("settler")
    for path in ("/settings/", "/standing/", "/accounts/2fa/", "/accounts/logout/", "/settings/delete/"):
        tab.goto(path).check()
