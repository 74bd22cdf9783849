import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE

pytestmark = pytest.mark.long

SHORT = {"target": 2000}


def dice(tab):
    return tab.page.get_by_role("group", name="Your roll").get_by_role("button")


def can_bank(frame):
    view = frame["view"]
    return view["turn_points"] + view["selections"][0]["points"] >= view["minimum"]


def test_a_whole_match_is_played_by_touch(browse):
    tab = browse(PHONE)
    tab.open_table("tenthousand", rules=SHORT)
    for turn, _ in enumerate(tab.turns()):
        tab.check(axe=turn < 2)
        frame = tab.frame()
        if roll := frame["view"]["roll"]:
            for face in frame["view"]["selections"][0]["dice"]:
                position = roll.index(face)
                roll[position] = None
                if dice(tab).nth(position).get_attribute("aria-pressed") == "false":
                    dice(tab).nth(position).tap()
        tab.button(re.compile("^Bank" if roll and can_bank(frame) else "^Roll")).tap()
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []


def test_a_whole_match_is_played_by_keyboard_alone(browse):
    tab = browse(PHONE)
    tab.open_table("tenthousand", preset="farkle", rules=SHORT)
    for _ in tab.turns():
        frame = tab.frame()
        if rolled := frame["view"]["roll"]:
            tab.press(tab.button("Take all"))
            expect(tab.page.locator(".tt-worth .figure")).to_be_visible()
        tab.press(tab.button(re.compile("^Bank" if rolled and can_bank(frame) else "^Roll")))
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []


def test_three_dice_tapped_at_once_are_all_chosen_and_their_value_shows_first(sit_at):
    tab = sit_at("three scorers")
    before = tab.frame()["seq"]
    scoring = dice(tab).and_(tab.button(re.compile("showing [15]$")))
    scoring.evaluate_all("all => all.forEach((die) => die.click())")  # before a single redraw
    expect(tab.page.locator(".tt-spot[aria-pressed='true']")).to_have_count(3)
    expect(tab.page.locator(".tt-worth")).to_contain_text("+250")
    assert tab.frame()["seq"] == before


def test_a_roll_from_two_tabs_at_once_is_one_roll_shown_in_both(sit_at):
    first = sit_at("first roll")
    second = first.second_tab()
    prompt, click = second.my_turn(), "button => setTimeout(() => button.click(), 300)"
    for button in [tab.button("Roll the dice").element_handle() for tab in (first, second)]:
        button.evaluate(click)
    for tab in (first, second):
        expect(tab.page.locator(".screen")).to_have_attribute("data-seq", str(prompt + 1))
    assert first.frame()["seq"] == prompt + 1


def test_a_sleeping_phone_keeps_its_seat_and_its_900_points_are_banked_at_the_deadline(browse, embedded_site):
    match_id, session = embedded_site.python("""
        from tests.browser.staging import POSITIONS
        result = POSITIONS["nine hundred"].stage(clock=5)
    """)
    tab = browse(PHONE).use_session(session)
    before = tab.api(f"matches/{match_id}/")
    watcher = embedded_site.player().socket(match_id)
    watcher.until(lambda frame: frame["seat"] is None and before["seat"] not in frame["to_act"])

    tab.goto(f"/m/{match_id}/")
    steps = tab.api(f"matches/{match_id}/replay/")["steps"]
    timeout = next(step for step in steps if step["source"] == "timeout")
    assert [event["type"] for event in timeout["events"]][:3] == ["timed_out", "kept", "banked"]
    assert timeout["events"][2]["points"] == 900
    expect(tab.page.locator(".mine")).to_be_visible()
    assert tab.frame()["forfeits"] == []
