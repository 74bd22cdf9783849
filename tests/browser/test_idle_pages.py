"""A page holds one socket, and makes no request until that socket says that something has changed."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.notifications.subjects import SUBJECTS
from tests.browser.support import DESKTOP
from tests.nights.evenings import MIA
from tests.support.processes import PATIENCE
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

# In seconds. This is longer than any pause between two readings of a subject, or between two fallback polls.
QUIET = max(subject.seconds for subject in SUBJECTS.values()) + 2


class Traffic:
    """The requests and sockets of some tabs."""

    def __init__(self):
        self.requests, self.sockets = [], {}

    def of(self, tab):
        self.sockets[tab] = []
        tab.page.on("request", lambda request: self.requests.append(request.url))
        tab.page.on("websocket", lambda socket: self.sockets[tab].append(socket.url))
        return tab

    def wait_for_silence(self, tab):
        """Wait out the requests with which the pages start. A polling page is never silent."""
        give_up_at = time.monotonic() + 3 * QUIET + PATIENCE
        seen, silent_from = len(self.requests), time.monotonic()
        while time.monotonic() < silent_from + QUIET:
            assert time.monotonic() < give_up_at, self.requests[-10:]
            tab.page.wait_for_timeout(250)
            if len(self.requests) > seen:
                seen, silent_from = len(self.requests), time.monotonic()


def test_idle_pages_hold_one_socket_each_make_no_request_and_still_update(browse, start):
    site, traffic = start(EmbeddedSite()), Traffic()
    stranger, friend = site.guest(), site.guest()
    visitor, home, table, night, screen, practice, result = (
        traffic.of(browse(DESKTOP, site)) for _ in range(7)
    )
    for tab in (home, table, night, practice, result):
        tab.become_guest()
    home.api("follows/", "POST", username=friend.username)
    night_id = night.api("nights/", "POST", name="Ours", rounds=[MIA])["id"]
    over = result.api("matches/", "POST", game="mia", seats=["me", "open"], clock=600)["id"]
    stranger.join(over)
    result.api(f"matches/{over}/resign/", "POST")
    rematch = stranger.post(f"matches/{over}/rematch/").json()["id"]

    visitor.goto("/")
    home.goto("/")
    table.open_table("mia")
    night.goto(f"/n/{night_id}/")
    screen.goto(f"/n/{night_id}/screen/")
    practice.goto("/practice/")
    expect(result.goto(f"/m/{over}/").button("Join the rematch")).to_be_visible()
    traffic.wait_for_silence(home)
    assert [len(urls) for urls in traffic.sockets.values()] == [1] * 7

    stranger.open_table("mia", ["me", "open"], private=False)
    for tab in (visitor, home):
        expect(tab.page.get_by_role("region", name="Open tables").get_by_role("listitem")).to_have_count(1)
    friend.socket(path="/ws/me/")
    expect(home.page.get_by_text("Here now")).to_be_visible()
    friend.post(f"nights/{night_id}/join/")
    for tab in (night, screen):
        expect(tab.page.locator("main")).to_contain_text("1 player")
    stranger.post(f"matches/{rematch}/close/")
    expect(result.result).to_contain_text("The rematch was called off.")
    for tab in (table, night, practice):
        stranger.open_table("mia", ["me", f"user:{tab.api('me/')['username']}"])
        expect(tab.page.get_by_text("challenges you").first).to_be_visible()
    table.api(f"matches/{table.match_id}/resign/", "POST")
    expect(table.result).to_be_visible()
    assert [len(urls) for urls in traffic.sockets.values()] == [1] * 7


def test_pages_whose_sockets_are_blocked_fall_back_on_polling(browse, start):
    site = start(EmbeddedSite())
    home, table = browse(DESKTOP, site), browse(DESKTOP, site)
    for tab in (home, table):
        tab.page.route_web_socket(re.compile("/ws/"), lambda route: route.close())
    home.goto("/")
    table.open_table("mia")

    stranger = site.guest()
    stranger.open_table("mia", ["me", "open"], private=False)
    stranger.open_table("mia", ["me", f"user:{table.api('me/')['username']}"])
    expect(home.page.get_by_role("region", name="Open tables").get_by_role("listitem")).to_have_count(1)
    expect(table.button("Menu, 1 unread")).to_be_visible()
