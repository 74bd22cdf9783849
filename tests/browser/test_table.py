"""The shell round every game. Mia is the stand-in, as its first action is always one button."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long


def sit_down(tab, site, *, mine_first=True, **terms):
    """Deal Mia to the tab and a scripted rival, until the right one opens. Returns the rival's socket."""
    rival = site.guest()
    tab.become_guest()
    while True:
        match_id = rival.open_table("mia", ["me", "open"], **{"clock": 600, "rules": {}, **terms})["id"]
        if (tab.api(f"matches/{match_id}/join/", "POST")["prompt"] is not None) == mine_first:
            tab.goto(f"/m/{match_id}/")
            return rival.socket(match_id)


def roll(tab):
    return tab.page.locator(".mine").get_by_role("button", name=re.compile("^Roll"))


def shows_step(tab, seq):
    expect(tab.page.locator(".screen")).to_have_attribute("data-seq", str(seq))


class Wire:
    """Stands between a tab and its socket. These handlers run only while a test waits on the page."""

    def __init__(self, tab, alter=lambda message: message):
        self.routes, self.alter, self.up = [], alter, True
        tab.page.route_web_socket(re.compile("/ws/matches/"), self._connect)

    def _connect(self, route):
        if not self.up:
            route.close()
            return
        self.routes.append(route)
        server = route.connect_to_server()
        route.on_message(
            lambda text: (sent := self.alter(json.loads(text))) and server.send(json.dumps(sent))
        )

    def cut(self):
        self.up = False
        self.routes[-1].close()


def test_my_turn_shows_in_the_title_and_moves_are_announced(browse, embedded_site):
    tab = browse()
    rival = sit_down(tab, embedded_site, mine_first=False)
    expect(tab.page).to_have_title("Mia · Taproom")

    rival.act({"type": "roll"})
    rival.act({"type": "announce", "value": 54})

    expect(tab.page).to_have_title(re.compile("Your turn"))
    expect(tab.page.get_by_role("log", name="Announcements")).to_contain_text(
        re.compile("claimed 54.*Your turn")
    )
    tab.page.reload()
    tab.button("Log", exact=True).tap()
    expect(tab.page.get_by_role("list", name="Moves so far")).to_contain_text(
        re.compile("rolled.*claimed 54")
    )
    tab.check()


def test_the_clock_is_the_servers_even_when_the_phones_is_wrong(browse, embedded_site):
    tab = browse()
    tab.page.clock.set_system_time("2001-01-01")
    sit_down(tab, embedded_site, clock=90)
    clock = tab.page.locator(".dock .countdown .avatar")
    expect(clock).to_have_text(re.compile(r"^[3-8]\d$"))


NOTE_THE_TABLES_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (url.includes("/ws/matches/")) this.addEventListener("message", () => (window.heard = true));
  }
};
"""


def test_steps_that_come_at_once_are_shown_one_by_one(browse, embedded_site):
    tab = browse(quick=False)
    tab.page.clock.install(time=0)
    tab.page.add_init_script(NOTE_THE_TABLES_SOCKET)
    rival = sit_down(tab, embedded_site, mine_first=False)
    # The jump would time out a socket that is still opening, and a stopped clock never retries it.
    tab.until(lambda: tab.page.evaluate("window.heard"))
    tab.page.clock.pause_at(3600)
    rival.act({"type": "roll"})
    rival.act({"type": "announce", "value": 54})
    shows_step(tab, 2)
    tab.page.wait_for_timeout(200)
    shows_step(tab, 2)

    tab.page.clock.run_for(3000)
    shows_step(tab, 3)


def test_a_refused_move_says_why(browse, embedded_site):
    tab = browse()
    Wire(tab, lambda message: message | {"action": {"type": "call"}})
    sit_down(tab, embedded_site)
    roll(tab).tap()

    expect(tab.page.locator(".toast.error")).to_contain_text("claim")
    assert tab.my_turn() == 1


def test_a_dropped_connection_shows_and_heals_and_loses_no_move(browse, embedded_site):
    tab = browse()
    wire = Wire(tab)
    sit_down(tab, embedded_site)
    tab.until(lambda: wire.routes)
    wire.cut()
    expect(tab.page.get_by_text("Connection lost")).to_be_visible()

    roll(tab).tap()
    assert tab.frame()["seq"] == 1
    wire.up = True

    shows_step(tab, 2)
    expect(tab.page.get_by_text("Connection lost")).to_be_hidden()


def test_a_socket_that_dies_in_silence_is_replaced_and_the_move_sent_again(browse, embedded_site):
    tab = browse()
    tab.page.clock.install()
    swallowed = []
    wire = Wire(tab, lambda message: message if len(wire.routes) > 1 else swallowed.append(message))
    sit_down(tab, embedded_site)
    roll(tab).tap()
    tab.until(lambda: swallowed)

    tab.page.clock.fast_forward(7000)
    shows_step(tab, 2)


def test_a_killed_server_keeps_the_move_and_the_table_says_that_time_was_given_back(browse, start):
    site = start(EmbeddedSite())
    tab = browse(site=site)
    tab.expect_error("WebSocket|ERR_CONNECTION")
    sit_down(tab, site)
    roll(tab).tap()
    shows_step(tab, 2)

    site.web.kill()
    expect(tab.page.get_by_text("Connection lost")).to_be_visible()
    site.web.start()

    expect(tab.page.get_by_text("the lost time has been given back")).to_be_visible()
    assert tab.my_turn() == 2


def test_resigning_asks_first_and_ends_in_last_place(browse, embedded_site):
    tab = browse(DESKTOP, color_scheme="dark")
    sit_down(tab, embedded_site)
    tab.press(tab.button("Menu"))
    tab.check()
    tab.press(tab.button("Resign"))
    assert tab.frame()["status"] == "playing"
    tab.press(tab.button("Yes, resign"))

    expect(tab.result.get_by_role("listitem").last).to_contain_text(re.compile("2nd.*you.*forfeited"))
    expect(tab.result.get_by_role("heading")).to_be_focused()
    tab.check()


@pytest.mark.parametrize(("motion", "sound"), [(True, False), (False, True)])
def test_things_move_and_sound_only_when_wanted(browse, embedded_site, motion, sound):
    tab = browse(motion=motion)
    tab.page.add_init_script("""
        window.counts = { animate: 0, start: 0 };
        for (const [owner, method] of [[Element, "animate"], [AudioScheduledSourceNode, "start"]]) {
            const real = owner.prototype[method];
            owner.prototype[method] = function (...all) { counts[method]++; return real.apply(this, all); };
        }""")
    sit_down(tab, embedded_site)
    if sound:
        tab.button("Sound").tap()
    roll(tab).tap()
    expect(tab.page.get_by_role("log", name="Announcements")).to_contain_text("You rolled")

    counts = tab.page.evaluate("counts")
    assert (counts["animate"] > 0, counts["start"] > 0) == (motion, sound)


@pytest.mark.parametrize("key", all_games())
def test_a_full_table_fits_a_phone_for_a_player_and_a_spectator(browse, key):
    player, seats = browse(), all_games()[key].max_seats
    match_id = player.open_table(key, ["me", *["bot:easy"] * (seats - 1)], rules={})
    player.my_turn()
    player.check(axe=False)
    expect(player.page.locator(".seat")).to_have_count(seats - 1)

    spectator = browse().goto(f"/m/{match_id}/")
    expect(spectator.page.get_by_text("You are watching.")).to_be_visible()
    expect(spectator.page.locator(".seat")).to_have_count(seats)
    spectator.check()


def test_the_countdown_follows_the_server_when_the_phones_clock_is_corrected(browse, embedded_site):
    tab = browse()
    sit_down(tab, embedded_site, clock=90)
    clock = tab.page.locator(".dock .countdown .avatar")
    before = int(clock.inner_text())
    tab.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600_000; }")
    expect(clock).not_to_have_text(str(before))
    assert 0 < int(clock.inner_text()) < before


def test_a_proxy_that_drops_sockets_is_named_as_the_trouble(browse, embedded_site):
    tab = browse()
    tab.expect_error("WebSocket")
    # To a browser, a handshake that is not upgraded fails just as one whose subprotocol is ignored.
    tab.page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(address) { super(address, 'none'); } };"
    )
    sit_down(tab, embedded_site)
    expect(tab.page.get_by_text("WebSockets are not getting through")).to_be_visible()


def test_my_roll_stays_off_the_felt_and_the_log_until_i_peek(browse, embedded_site):
    tab = browse(DESKTOP)
    sit_down(tab, embedded_site)
    roll(tab).click()
    tab.page.locator(".mia-rung button").first.click()
    tab.button(re.compile("^Claim")).click()
    expect(tab.page.get_by_role("list", name="Moves so far")).to_contain_text("You rolled.You claimed")
    expect(tab.page.get_by_text(re.compile(r"rolled (\d|Mia)"))).to_have_count(0)
    tab.button("Peek under the cup").click()
    expect(tab.page.get_by_role("img", name="The dice show")).to_be_visible()
