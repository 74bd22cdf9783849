"""A German and an English player, each on a phone, at one table."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import PHONE, SHORT_PHONE
from tests.browser.test_tenthousand import SHORT, can_bank
from tests.support.players import is_over

pytestmark = pytest.mark.long


def tap(tab, english, german):
    label = german if tab.page.locator("html").get_attribute("lang") == "de" else english
    tab.button(re.compile(label)).first.tap()


def move_in_mia(tab, frame):
    if frame["view"]["must_announce"]:
        tab.page.locator(".mia-rung button:enabled").first.tap()
        tap(tab, "^Claim ", " ansagen")
    elif frame["view"]["claim"]:
        tap(tab, "^Liar!", "^Aufdecken")
    else:
        tap(tab, "^Roll", "^Würfeln")


def move_in_shithead(tab, frame):
    choice = tab.page.locator(".mine [data-autofocus]").first
    lifts = choice.get_attribute("aria-pressed")
    choice.press("Enter")
    if lifts:
        tab.page.locator(".sh-actions .primary").tap()


def move_in_tenthousand(tab, frame):
    if rolled := frame["view"]["roll"]:
        tap(tab, "^Take all", "^Alle nehmen")
    if rolled and can_bank(frame):
        tap(tab, "^Bank", " sichern")
    else:
        tap(tab, "^Roll", "[Ww]ürfeln")


# How to move, short rules, and a verb of the log in each language.
GAMES = {
    "mia": (move_in_mia, {"lives": 2}, ("rolled", "würfelt")),
    "shithead": (move_in_shithead, {"hand_size": 3, "packs": 1}, ("drew", "zieht")),
    "tenthousand": (move_in_tenthousand, SHORT, ("rolled", "würfelt")),
}


@pytest.mark.parametrize("game", all_games())
def test_a_whole_match_with_its_replay_and_analysis(browse, game):
    move, rules, verbs = GAMES[game]
    english, german = browse(PHONE).become_guest("Bert"), browse(SHORT_PHONE, locale="de-DE")
    match_id = german.become_guest("Anna").open_table(game, ["me", "open"], rules=rules)
    english.join(match_id).page.locator(".seat").first.wait_for()
    while not is_over(frame := german.frame()):
        tab = english if frame["prompt"] is None else german
        prompt = tab.my_turn()
        if tab is german:
            tab.check(axe=False)
        move(tab, frame if tab is german else tab.frame())
        tab.answered(prompt)
    assert frame["forfeits"] == []

    expect(english.result).to_contain_text("Review")
    german.page.get_by_role("region", name="Ergebnis").get_by_role("link", name="Rückblick").tap()
    expect(german.page.get_by_role("region", name="Analyse")).to_contain_text("Siegchance")
    english.goto(f"/m/{match_id}/replay/")
    expect(english.page.get_by_role("region", name="Analysis")).to_contain_text("Chance of winning")
    german.button("Letzter Schritt").tap()
    english.button("Last step").tap()
    for tab, own, other in ((english, *verbs), (german, *verbs[::-1])):
        expect(tab.page.locator(".replay")).to_contain_text(own)
        expect(tab.page.locator(".replay")).not_to_contain_text(other)
    german.check()


def test_the_switch_changes_the_table_and_only_that_language_is_fetched(browse):
    tab, fetched = browse(PHONE, locale="de-DE"), []
    tab.page.on(
        "request",
        lambda request: fetched.extend(re.findall(r"/bundle/[\w-]+\.([\w-]+)-\w+\.js", request.url)),
    )
    match_id = tab.open_table("mia")
    tab.button("Menü").tap()
    tab.button("Sprache").tap()
    with tab.page.expect_navigation():
        tab.button("English").tap()
    expect(tab.button("Menu", exact=True)).to_be_visible()
    assert (tab.match_id, set(fetched)) == (match_id, {"de"})

    tab.goto("/rules/").button("Language").tap()
    tab.button("Use the browser’s language").tap()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("So wird gespielt")
