import json
import re

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP
from tests.support.players import play_to_the_end

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def finished(embedded_site):
    """The last frame of one finished match of each game."""
    player = embedded_site.guest()
    return {
        key: play_to_the_end(player.socket(player.open_table(key, clock=600)["id"])) for key in all_games()
    }


def open_replay(tab, frame, suffix=""):
    tab.goto(f"/m/{frame['id']}/replay/{suffix}")
    tab.page.locator(".board").wait_for()
    return tab.page


def shows_step(page, seq):
    expect(page.locator(".replay")).to_have_attribute("data-seq", str(seq))


@pytest.mark.parametrize("key", all_games())
def test_every_step_can_be_shown_through_any_eyes(browse, finished, key):
    tab, frame = browse(), finished[key]
    page = open_replay(tab, frame, "#2")
    tab.check()
    for viewer in ("0", "spectator", "all"):
        with page.expect_response(re.compile(f"as={viewer}")):
            page.get_by_label("Watch as").select_option(viewer)
        expect(page.locator(".seat")).to_have_count(1 if viewer == "0" else 2)
        page.evaluate("""async () => {
            for (const move of document.querySelectorAll(".move")) {
                move.click();
                await null;
            }
        }""")
        shows_step(page, frame["seq"])
    tab.check(axe=False)


def test_keys_the_scrubber_the_move_list_the_chart_and_links_all_go_to_a_step(browse, finished):
    frame = finished["shithead"]
    page = open_replay(browse(DESKTOP), frame, "#17")
    shows_step(page, 17)
    for key, seq in [("ArrowRight", 18), ("ArrowLeft", 17), ("End", frame["seq"]), ("Home", 1)]:
        page.keyboard.press(key)
        shows_step(page, seq)

    page.get_by_role("list", name="Moves").get_by_role("button").nth(2).click()
    shows_step(page, 3)
    page.get_by_role("slider", name="Step").fill("9")
    shows_step(page, 9)
    expect(page).to_have_url(re.compile("#9$"))
    page.locator(".chart > svg").first.click(position={"x": 0.5, "y": 20})
    shows_step(page, 1)
    page.evaluate("location.hash = 999999")
    shows_step(page, frame["seq"])


def test_it_plays_at_the_chosen_speed_and_pauses(browse, finished):
    tab = browse()
    page = open_replay(tab, finished["shithead"])
    tab.button("Speed").tap()
    tab.button("Speed: 2×").tap()
    tab.button("Play", exact=True).tap()
    expect(page.locator(".replay")).to_have_attribute("data-seq", re.compile(r"^([4-9]|\d\d)$"))

    tab.button("Pause").tap()
    paused_at = page.locator(".replay").get_attribute("data-seq")
    page.wait_for_timeout(600)
    shows_step(page, paused_at)


def test_the_record_downloads_and_is_said_to_check_out(browse, finished):
    page = open_replay(browse(), finished["mia"])
    expect(page.get_by_role("region", name="Record")).to_contain_text("fell as the seed gives them")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").tap()
    assert json.loads(download.value.path().read_text())["seed"] == finished["mia"]["seed"]


def test_a_live_match_can_be_replayed_only_through_eyes_that_were_there(browse):
    tab = browse()
    tab.open_table("shithead")
    tab.my_turn()
    frame = tab.frame()
    page = open_replay(tab, frame, "?as=all")

    viewers = page.get_by_label("Watch as").locator("option").evaluate_all("all => all.map(one => one.value)")
    assert viewers == [str(frame["seat"]), "spectator"]
    expect(page.get_by_role("link", name="Download the record")).to_have_count(0)
