"""What other browsers and bad networks do to a table, acted out in Chromium."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.pictures import kinds_drawn
from tests.browser.test_table import roll, sit_down
from tests.browser.test_tenthousand import SHORT, can_bank

pytestmark = pytest.mark.long

# As Chrome's translator: each text node is replaced by a copy inside two <font>s.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((each) => each.data.trim() && !each.parentElement.closest("font"))) {
        const outer = document.createElement("font");
        outer.appendChild(document.createElement("font")).append(text.data);
        text.replaceWith(Object.assign(outer, { original: text }));
    }
}"""
SHOW_ORIGINAL = """() => {
    for (const font of document.querySelectorAll(":not(font) > font")) font.replaceWith(font.original);
}"""

WORDS = "document.querySelector('.screen').textContent"

# As iOS: audio stays suspended until resume() is called inside a tap's own handler.
IOS_AUDIO = """
    delete Navigator.prototype.userActivation;
    window.sounded = 0;
    window.awake = false;
    const waiting = [];
    Object.defineProperty(AudioContext.prototype, "state", { get: () => (awake ? "running" : "suspended") });
    AudioContext.prototype.resume = () => new Promise((resolve) => {
        waiting.push(resolve);
        awake ||= ["touchend", "click"].includes(window.event?.type);
        if (awake) for (const wake of waiting.splice(0)) wake();
    });
    for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
        Object.assign(prototype, { start: () => { sounded += awake; }, stop() {} });
    }
    localStorage.setItem("taproom.sound", "true");
"""


def pictures(tab):
    return kinds_drawn(tab.page.evaluate, lambda: b64encode(tab.page.screenshot()).decode())


def test_new_cards_are_drawn_while_offline_once_the_cache_has_expired(browse, embedded_site):
    def expired(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"cache-control": "max-age=0"})

    match_id, session = embedded_site.python("""
        from tests.browser.staging import POSITIONS
        result = POSITIONS["attacked"].stage()
    """)
    tab, failed = browse().use_session(session), []
    tab.expect_error("WebSocket")
    tab.page.route("**/static/**", expired)
    tab.goto(f"/m/{match_id}/").my_turn()
    tab.page.wait_for_load_state("networkidle")

    tab.page.unroute_all()
    tab.page.context.set_offline(True)
    tab.page.on("requestfailed", lambda request: failed.append(request.url))
    tab.button(re.compile("^Pile")).tap()
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    assert pictures(tab) == {"card", "icon"}
    assert failed == []


def test_a_blank_picture_is_noticed(browse):
    tab = browse().goto("/rules/")
    tab.page.locator(".brand .logo").evaluate("logo => { logo.innerHTML = '<g/>'; }")
    with pytest.raises(AssertionError, match="Blank pictures"):
        pictures(tab)


def test_on_ios_any_tap_lets_later_moves_sound(browse, embedded_site):
    tab = browse()
    tab.page.add_init_script(IOS_AUDIO)
    rival = sit_down(tab, embedded_site, mine_first=False)
    for action in ({"type": "roll"}, {"type": "announce", "value": 54}):
        tab.page.get_by_role("heading", level=1).tap()
        tab.page.evaluate("sounded = 0")
        rival.act(action)
        tab.until(lambda: tab.page.evaluate("sounded"))
        tab.page.evaluate("awake = false")  # the screen was locked


def test_on_ios_the_sounds_that_were_missed_do_not_come_with_the_first_tap(browse, embedded_site):
    tab = browse()
    tab.page.clock.install()
    tab.page.add_init_script(IOS_AUDIO)
    sit_down(tab, embedded_site, mine_first=False).act({"type": "roll"})
    expect(tab.page.get_by_role("log", name="Announcements")).to_contain_text("rolled")
    tab.page.clock.fast_forward(2000)

    tab.page.get_by_role("heading", level=1).tap()
    assert tab.page.evaluate("[awake, sounded]") == [True, 0]


def test_a_translated_clock_runs_on_and_the_rest_stays_translated(browse, embedded_site):
    tab = browse()
    sit_down(tab, embedded_site, clock=90)
    clock = tab.page.locator(".countdown .avatar")
    expect(clock).to_be_visible()
    for _ in range(2):
        tab.page.evaluate(TRANSLATE)
        expect(clock).not_to_have_text(clock.inner_text())
        expect(clock).to_have_text(re.compile(r"^\d\d$"))
    expect(roll(tab).locator("font").first).to_be_visible()
    expect(tab.page.locator("[translate=no], .notranslate")).to_have_count(0)


def test_a_translated_table_keeps_the_same_scores_and_words_as_an_untranslated_one(browse):
    tab = browse()
    tab.open_table("tenthousand", rules=SHORT)
    plain = tab.second_tab()
    tab.page.bring_to_front()
    for prompt in tab.turns():
        plain.page.locator(f".screen[data-prompt='{prompt}']").wait_for()
        tab.until(lambda: tab.page.evaluate(WORDS) == plain.page.evaluate(WORDS))
        frame = tab.frame()
        if frame["view"]["scores"][frame["seat"]]:
            break
        tab.page.evaluate(TRANSLATE)
        if rolled := frame["view"]["roll"]:
            tab.button("Take all").tap()
            tab.page.evaluate(TRANSLATE)
        tab.button(re.compile("^Bank" if rolled and can_bank(frame) else "^Roll")).tap()


def test_a_translated_island_outside_a_table_changes_too(browse):
    tab = browse(color_scheme="light").goto("/rules/")
    tab.page.evaluate(TRANSLATE)
    tab.press(tab.button("Dark theme"))
    expect(tab.page.locator(":focus")).to_have_text("Light theme")


def test_an_island_keeps_its_words_when_the_reader_goes_back_to_the_original(browse):
    tab = browse(color_scheme="light").goto("/rules/")
    tab.page.evaluate(TRANSLATE)
    tab.page.evaluate(SHOW_ORIGINAL)
    tab.press(tab.button("Dark theme"))
    expect(tab.page.locator(":focus")).to_have_text("Light theme")
