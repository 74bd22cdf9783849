"""Asking the coach about a position, the chart, and a player's habits."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser import one_phone
from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.browser.test_analysis import match_with_a_fault, verdict_of
from tests.browser.test_practice import play_any_move

pytestmark = pytest.mark.long

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


def tap(tab, *names):
    for name in names:
        tab.page.get_by_role("button", name=re.compile(f"^{name}")).tap()


def enter_ten_thousand(tab):
    tap(tab, "Add a 1", "Add a 5", "Add a 2")
    for label, points in (("Kept this turn", "350"), ("Your score", "3,000"), ("Player 2", "4500")):
        tab.page.get_by_label(label).fill(points)


def enter_mia(tab):
    tap(tab, "54", "65", "Add a 3", "Add a 1")


def enter_shithead(tab):
    tap(tab, "Add the 4", "Add the king", "Player 2: Other cards in their hand: one more")
    tab.page.get_by_role("group", name="The pile").get_by_role("button", name="Add cards").tap()
    tap(tab, "Add the 3")


ENTER = {"tenthousand": enter_ten_thousand, "mia": enter_mia, "shithead": enter_shithead}
BEST = {"tenthousand": "Banking 500", "mia": "Claiming", "shithead": "Playing"}


@pytest.mark.parametrize("game", all_games())
def test_a_position_is_tapped_in_advised_on_shared_and_played_on(browse, game):
    tab = browse(SHORT_PHONE, permissions=["clipboard-read", "clipboard-write"]).goto("/practice/")
    tab.page.locator(f"[href='/coach/{game}/']").tap()
    ENTER[game](tab)
    tab.check()
    tap(tab, "Ask the coach")
    best = verdict_of(tab).get_by_role("listitem").first
    expect(best).to_contain_text(BEST[game])
    expect(best).to_be_in_viewport(ratio=0.99)
    tab.check()

    tap(tab, "Copy a link")
    expect(tab.page.get_by_text("Link copied")).to_be_visible()
    friend = browse(DESKTOP).goto(tab.page.evaluate("navigator.clipboard.readText()"))
    expect(verdict_of(friend).get_by_role("listitem").first).to_have_text(
        best.inner_text(), use_inner_text=True
    )

    tap(tab, "Play on from here")
    tab.page.wait_for_url("**/m/*/")
    play_any_move(tab)
    tab.until(lambda: tab.frame()["seq"] > 1)
    if tab.frame()["status"] == "playing":
        tab.api(f"matches/{tab.match_id}/resign/", "POST")
    expect(tab.result.locator("[data-outcome='open']")).to_be_visible()


def test_an_impossible_position_says_why_and_old_advice_goes_when_the_position_changes(browse):
    tab = browse(SHORT_PHONE).goto("/coach/tenthousand/")
    tab.expect_error(422)
    enter_ten_thousand(tab)
    tap(tab, "Ask the coach")
    expect(verdict_of(tab)).to_be_visible()
    tap(tab, "Take away the 1", "Take away the 5")
    expect(verdict_of(tab)).to_have_count(0)
    tap(tab, "Ask the coach")
    expect(tab.page.get_by_text("2 is a bust, so there is nothing to decide.")).to_be_in_viewport()
    tab.page.reload()
    expect(tab.page.get_by_label("Player 2")).to_have_value("4500")


@pytest.mark.parametrize("fragment", ["%7B%22rules", '{"rules":{},"position":{"lives":7}}', "null"])
def test_a_broken_link_says_so_and_leaves_a_page_that_works(browse, fragment):
    tab = browse(SHORT_PHONE).goto(f"/coach/mia/?ask#{fragment}")
    tab.expect_error(422)
    expect(tab.page.get_by_text("That link holds no whole position")).to_be_visible()
    enter_mia(tab)
    tap(tab, "Ask the coach")
    expect(verdict_of(tab)).to_be_visible()


def test_a_score_pad_opens_the_coach_with_its_scores_and_its_rules(browse):
    phone = one_phone.open_pad(browse(SHORT_PHONE), "Ann", "Bo", "Cy", preset="zilch")
    one_phone.turn(phone, "6", "00")
    one_phone.all_sent(phone)
    phone.button("More").tap()
    phone.page.get_by_role("link", name="Ask the coach").tap()
    expect(phone.page.get_by_label("Player 3", exact=True)).to_have_value("600")
    expect(phone.page.get_by_role("button", name="Rules: Zilch")).to_be_visible()
    tap(phone, *(f"Add a {face}" for face in (1, 1, 1, 2, 3, 4)), "Ask the coach")
    expect(verdict_of(phone)).to_contain_text("Estimates")


@pytest.mark.parametrize("game", all_games())
def test_a_step_of_a_replay_opens_the_coach_and_the_controls_fit_a_narrow_phone(browse, embedded_site, game):
    player = embedded_site.guest()
    match_id = match_with_a_fault(player, game)
    tab = browse(NARROW_PHONE).goto(f"/m/{match_id}/replay/#{player.frame(match_id)['seq'] - 1}")
    expect(tab.page.get_by_role("button", name="Speed")).to_be_in_viewport(ratio=0.99)
    tap(tab, "Ask the coach about this position")
    expect(verdict_of(tab).get_by_role("listitem").first).to_contain_text("%")
    tab.check()


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_the_chart_fits_a_narrow_phone_and_prints_on_one_page(browse, locale):
    tab = browse(NARROW_PHONE, locale=locale).goto("/coach/tenthousand/chart/")
    expect(tab.page.locator(".strategy table")).to_have_count(3)
    tab.check()
    for paper in ("A4", "Letter"):
        printed = tab.page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "1cm"))
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_the_chart_follows_a_change_of_rules(browse):
    tab = browse(PHONE).goto("/coach/tenthousand/chart/")
    expect(tab.page.get_by_text("The chart is exact")).to_be_visible()
    tap(tab, "Rules:")
    tab.page.get_by_role("radio", name="Zilch").check()
    tab.button("Save", exact=True).tap()
    expect(tab.page.get_by_text("The chart is an estimate")).to_be_visible()


def test_a_habit_is_named_and_drilled(browse):
    tab = browse(SHORT_PHONE)
    for _ in range(5):
        tab.open_table("tenthousand", rules={"target": 20_000})
        for turn, prompt in enumerate(tab.turns()):
            legal = tab.frame()["legal"]
            # The last of these keeps the least, and so banks with the most dice left.
            action = [legal[0], *(each for each in legal if each.get("then") == "bank")][-1]
            tab.api(f"matches/{tab.match_id}/actions/", "POST", prompt=prompt, action=action)
            if turn == 15:
                tab.api(f"matches/{tab.match_id}/resign/", "POST")
                break
    tab.goto("/practice/").page.locator("[href='/practice/tenthousand/habits/']").tap()
    expect(tab.page.get_by_role("heading", name="times in 5 matches").first).to_be_visible()
    tab.check()
    tab.page.get_by_role("link", name="Drill it").first.tap()
    expect(tab.page.get_by_text("Do better than banking")).to_be_visible()
    play_any_move(tab)
    tab.button("Next mistake").tap()
    expect(tab.page.get_by_text("Mistake 2 of")).to_be_visible()
