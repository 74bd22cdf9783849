import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE

pytestmark = pytest.mark.long


def rungs(tab):
    return tab.page.get_by_role("list", name="Claims, lowest first").get_by_role("button")


def test_a_whole_match_is_played_by_touch(browse):
    tab = browse(PHONE)
    tab.open_table("mia", rules={"lives": 2})
    for turn, _ in enumerate(tab.turns()):
        tab.check(axe=turn < 2)
        view = tab.frame()["view"]
        if view["must_announce"]:
            rungs(tab).first.tap()
            tab.button(re.compile("^Claim")).tap()
        else:
            tab.button(re.compile("^Liar!" if view["claim"] else "^Roll")).tap()
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []


def test_a_whole_match_is_played_by_keyboard_alone(browse):
    tab = browse(PHONE)
    tab.open_table("mia", preset="maexchen", rules={"lives": 2})
    turns = tab.turns()
    next(turns)
    tab.press(tab.page.locator(".mia-choices button:enabled").first)
    for _ in turns:
        expect(tab.page.locator(".mine :focus")).to_be_visible()
        if tab.frame()["view"]["must_announce"]:
            tab.page.keyboard.press("ArrowRight")
            expect(tab.page.locator(".mine :focus")).to_have_attribute("aria-pressed", "true")
        tab.page.keyboard.press("Enter")
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []


def test_the_ladder_marks_the_claim_and_a_call_lifts_the_cup_for_long_enough_to_read(sit_at):
    tab = sit_at("a claim")
    assert tab.frame()["view"]["dice"] is None
    claim = tab.frame()["view"]["claim"]["value"]
    expect(tab.page.locator(f".mia-rung[data-value='{claim}']")).to_contain_text("the standing claim")
    expect(tab.page.locator(".centre")).to_contain_text("claims this")
    tab.button(re.compile("^Liar!")).tap()
    expect(tab.page.locator(".centre")).to_contain_text(re.compile("(A|No) lie!.*found"))
    tab.check()
