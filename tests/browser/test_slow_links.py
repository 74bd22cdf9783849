"""A phone in a cellar: what a page fetches, and what a tap shows before the server has answered."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from frontend.bundles import files_of
from tests.browser.support import PHONE

pytestmark = pytest.mark.long


class Fetches(list):
    """The paths that came over the network, and not from the browser's cache."""

    def __init__(self, page):
        tools, paths = page.context.new_cdp_session(page), {}
        tools.send("Network.enable")
        tools.on(
            "Network.requestWillBeSent",
            lambda event: paths.update({event["requestId"]: urlsplit(event["request"]["url"]).path}),
        )
        tools.on(
            "Network.loadingFinished",
            lambda event: event["encodedDataLength"] and self.append(paths[event["requestId"]]),
        )

    @property
    def files(self):
        return [path for path in self if path.startswith("/static/")]


def test_a_visit_fetches_no_game_until_one_is_asked_for_and_nothing_twice(browse):
    tab = browse(locale="de")
    fetched = Fetches(tab.page)
    tab.page.goto("/", wait_until="networkidle")
    assert any("/match-" in path for path in fetched)
    assert not any("/game-" in path for path in fetched)

    fetched.clear()
    tab.page.goto("/", wait_until="networkidle")
    assert (fetched[0], fetched.files) == ("/", [])

    tab.page.locator(".game-tile .primary").nth(1).tap()
    expect(tab.page.locator(".mia-mine")).to_be_visible()
    assert fetched.files
    # A table loads the fairness check once it is drawn.
    wanted = {*files_of("game-mia", "de"), *files_of("audit", "de")} - set(files_of("match", "de"))
    assert {path.rpartition("/")[2] for path in fetched.files} <= wanted


def test_a_table_whose_deal_is_slow_to_be_asked_for_is_still_dealt(browse):
    tab, held = browse(), []
    tab.page.route("**/join/", lambda route: held.append(route), times=1)
    tab.goto("/").page.locator(".game-tile .primary").first.tap()
    expect(tab.page.locator(".sh-mine")).to_be_visible()
    assert held


def lift_and_play(page):
    page.locator(".sh-bunch.playable").first.tap()
    page.get_by_role("button", name=re.compile("^Play ")).tap()


def keep_and_bank(page):
    page.get_by_role("button", name="Take all").tap()
    page.get_by_role("button", name=re.compile("^Bank")).tap()


# By position: the taps, and how many pieces and buttons they send.
MOVES = {
    "cards to send": (lift_and_play, 2),
    "a blind card to send": (lambda page: page.locator(".sh-blind").first.tap(), 1),
    "dice to send": (keep_and_bank, 4),
    "a call to send": (lambda page: page.get_by_role("button", name="Liar!").tap(), 2),
}


@pytest.mark.parametrize("position", MOVES)
def test_a_move_shows_that_it_is_on_its_way_and_nothing_of_its_outcome(browse, staged, position):
    (match_id, session), (tap, marks), waiting = staged[position], MOVES[position], []

    def hold_moves(route):
        server = route.connect_to_server()
        route.on_message(
            lambda text: (
                waiting.append((server, text)) if json.loads(text)["type"] == "act" else server.send(text)
            )
        )

    tab = browse(PHONE).use_session(session)
    tab.page.route_web_socket(re.compile("/ws/matches/"), hold_moves)
    tab.goto(f"/m/{match_id}/").my_turn()

    def faces():
        pieces = tab.page.locator(".board :is(.card, .die)")
        return set(
            pieces.evaluate_all("all => all.map(each => each.dataset.picture.replace('mini', 'card'))")
        )

    before = faces()
    tap(tab.page)
    expect(tab.page.locator("[data-sent]")).to_have_count(marks)
    expect(tab.page.get_by_text("Your move is on its way")).to_be_visible()
    assert faces() <= before

    tab.until(lambda: waiting)
    server, text = waiting[0]
    server.send(text)
    expect(tab.page.locator("[data-sent]")).to_have_count(0)
    expect(tab.page.get_by_text("Your move is on its way")).to_be_hidden()
