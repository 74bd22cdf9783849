"""No table scrolls, or hides anything that play needs, in any window."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.staging import CROWDED
from tests.browser.support import DESKTOP

pytestmark = pytest.mark.long

SMALLEST, LAPTOP, LARGEST = (360, 550), (1280, 800), (1920, 1080)
PHONES = [SMALLEST, (375, 553), (390, 664), (390, 720), (390, 844), (667, 375), (844, 390)]
WINDOWS = [*PHONES, (768, 1024), LAPTOP, (1366, 650), (1440, 790), LARGEST]
EXTREMES = [SMALLEST, (667, 375), (1366, 650)]

CHECKER = Path(__file__).with_name("fit.js").read_text()
# The tallest alert is one with a button.
ALERT = """(shown) => {
    const alerts = document.querySelector(".alerts");
    alerts.style.height = shown ? "48px" : "";
}"""
TIP = "alerts => alerts.appendChild(document.createElement('section')).style.height = '48px'"
PLACES = "all => all.map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth])"
# What to choose in a position, for the most buttons and the longest labels.
CHOICES = {
    "the largest hand": ".sh-bunch.playable:has([data-count='11'])",
    "a raise unseen": ".mia-rung.top button",
    "a raise": ".mia-rung.top button",
    "the last round": ".tt-worth button",
    "a card with the pile": ".sh-actions .button",
    "a second roll": ".mia-rung.top button",
    "two busts": ".tt-worth button",
}


@pytest.fixture
def tab(browse, request):
    return browse(DESKTOP, locale=getattr(request, "param", "en-GB"))


@pytest.fixture
def visit(tab, crowded):
    def go(name, page="", *, watching=False):
        match_id, session = crowded[name]
        tab.page.context.clear_cookies()
        if not watching:
            tab.use_session(session)
        tab.goto(f"/m/{match_id}/{page}").page.locator(".seat").first.wait_for()
        return tab.page

    return go


def measure(page, window):
    page.set_viewport_size({"width": window[0], "height": window[1]})
    return page.evaluate(CHECKER)


def misfits(page, label, windows):
    """The extremes are tried with an alert showing."""
    found = []
    for window in windows:
        page.evaluate(ALERT, window in EXTREMES)
        found += [f"{label} at {window}: {problem}" for problem in measure(page, window)["problems"]]
    return found


def positions(game, seats=range(2, 9)):
    return [name for name, position in CROWDED.items() if position.game == game and position.seats in seats]


@pytest.mark.parametrize("game", all_games())
def test_a_players_table_fits_every_window_with_any_number_of_seats(visit, game):
    found = []
    for name in positions(game):
        page = visit(name)
        if name in CHOICES:
            page.locator(CHOICES[name]).first.click()
        found += misfits(page, name, WINDOWS if CROWDED[name].seats in (2, 8) else EXTREMES)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("tab", ["de", "en-XA"], indirect=True)
@pytest.mark.parametrize("game", all_games())
def test_tables_results_and_replays_fit_in_longer_languages(tab, visit, game):
    found = []
    for name in [*positions(game), game]:
        page = visit(name)
        if name in CHOICES:
            page.locator(CHOICES[name]).first.click()
        found += misfits(page, name, [*EXTREMES, (390, 844)])
    found += misfits(visit(game, "replay/#999"), "replay", EXTREMES)
    assert not found, "\n".join(found)


def test_mias_dice_can_be_read_and_claimed_on_the_shortest_screens(tab, visit):
    page = visit("a second roll")
    page.locator(".alerts").evaluate(TIP)
    for window in (SMALLEST, (667, 320)):
        measure(page, window)
        tag = page.locator(".mia-tag").bounding_box()
        for die in (each.bounding_box() for each in page.locator(".mia-coaster .die").all()):
            assert die["width"] >= 30
            assert tag["y"] + tag["height"] <= die["y"] + 2
        expect(tab.button(re.compile("^Claim"))).to_be_in_viewport(ratio=1)
    assert page.locator(".mia-coaster .die").count() == 2


def test_shitheads_labels_can_be_read_on_the_smallest_phone(visit):
    page = visit("a threat")
    page.evaluate(ALERT, True)
    measure(page, SMALLEST)
    labels = page.locator(".centre :is(.eyebrow, .badge, small)")
    assert (
        min(labels.evaluate_all("all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"))
        >= 10
    )


@pytest.mark.parametrize("position", ["the largest hand", "face-up cards"])
def test_lifting_cards_leaves_the_hand_where_it_lies(visit, position):
    """The second tap of two must find the card that the first one lifted."""
    page = visit(position)

    def places(window):
        measure(page, window)
        return page.locator(".sh-bunch").evaluate_all(PLACES)

    before = {window: places(window) for window in WINDOWS}
    assert all(before.values())
    for bunch in page.locator(".sh-bunch.playable").all()[:2]:
        bunch.press("Enter")
        expect(bunch).to_have_attribute("aria-pressed", "true")
        assert [window for window in WINDOWS if places(window) != before[window]] == []
        bunch.press("Escape")


@pytest.mark.parametrize("game", all_games())
def test_a_spectators_table_and_a_replay_fit(visit, game):
    found = []
    for name in positions(game, (7, 8)):
        found += misfits(visit(name, watching=True), name, EXTREMES)
    for viewer in ("all", "0"):
        found += misfits(visit(game, f"replay/?as={viewer}#999"), f"replay as {viewer}", EXTREMES)
    assert not found, "\n".join(found)


def test_the_result_fits_with_eight_long_names(tab, visit):
    page = visit("shithead")
    tab.result.wait_for()
    assert not misfits(page, "the result", [*EXTREMES, (390, 664), (390, 720)])


@pytest.mark.parametrize("game", all_games())
def test_pieces_and_names_grow_with_the_window(visit, game):
    page = visit(positions(game, [8])[0])
    small, medium, large = (measure(page, window) for window in (SMALLEST, LAPTOP, LARGEST))
    for thing in ("piece", "name"):
        assert small[thing] * 1.15 < medium[thing] < large[thing] / 1.15


def test_the_checker_finds_each_kind_of_fault(visit):
    page = visit("four choices")
    for selector, style, problem in [
        (".board", "min-height: 600px", "The page scrolls"),
        (".mia-mine", "overflow: auto; height: 60px", '" scrolls'),
        (".ticker", "translate: 0 600px", "is off the screen"),
        (".mia-coaster", "translate: 0 -70px", "is outside its room"),
        (".top-bar", "position: fixed; inset: 0; z-index: 9", "is covered by"),
        (".mia-choices .button", "margin-right: -20px", "overlaps"),
        (".mia-choices .button", "min-height: 0; height: 30px", "is too small to tap"),
        (".mia-choices .button", "flex: 0 0 44px", "is too small for its words"),
    ]:
        element = page.locator(selector).first
        before = element.evaluate("element => element.style.cssText")
        element.evaluate("(element, style) => element.style.cssText += style", style)
        assert problem in " ".join(measure(page, SMALLEST)["problems"])
        element.evaluate("(element, style) => element.style.cssText = style", before)
    assert not measure(page, SMALLEST)["problems"]
