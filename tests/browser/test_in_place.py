"""A table that is shown in place of the home page or of a night, and what those pages ask the server for."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SHORT_PHONE
from tests.browser.test_nights import AT_A_TABLE, AT_THE_NIGHT, scan, wait_for_the_deal
from tests.nights.evenings import MIA

pytestmark = pytest.mark.long


class Asked(list):
    """The paths of a tab's requests and sockets, static files aside, with `ID` for each id."""

    def __init__(self, tab):
        for event in ("request", "websocket"):
            tab.page.on(event, self._note)

    def _note(self, request):
        if not (path := urlsplit(request.url).path).startswith(("/static/", "/manifest")):
            self.append(re.sub("[a-z0-9]{16}", "ID", path))


def test_play_now_is_two_requests_and_a_socket_and_a_reload_is_the_page_and_its_socket(browse):
    tab = browse(DESKTOP)
    asked = Asked(tab)
    tab.goto("/").until(lambda: "/ws/me/" in asked)
    asked.clear()
    tab.button("Play now: 10,000").dblclick()
    tab.my_turn()
    tab.until(lambda: "/ws/matches/ID/" in asked)
    # A quick bot may have moved twice before the socket opened, and the log is then fetched.
    assert sorted(set(asked) - {"/api/v1/matches/ID/log/"}) == [
        "/api/v1/matches/",
        "/api/v1/matches/ID/join/",
        "/ws/matches/ID/",
    ]
    assert len(asked) <= 4
    assert len(tab.api("tables/")["mine"]) == 1
    expect(tab.page).to_have_title(re.compile("10,000 · Taproom$"))
    tab.check()

    frame = tab.frame()
    tab.api(f"matches/{tab.match_id}/actions/", "POST", prompt=frame["prompt"], action=frame["legal"][0])
    tab.until(lambda: tab.frame()["prompt"])
    asked.clear()
    tab.page.reload(wait_until="networkidle")
    expect(tab.page.locator(".log")).to_contain_text("You roll")
    assert asked == ["/m/ID/", "/ws/matches/ID/"]


def test_back_from_play_now_is_the_home_page_and_forward_is_the_table(browse):
    tab = browse().goto("/")
    tab.button("Play now: Mia").tap()
    tab.page.locator(".mia-mine").wait_for()
    tab.page.evaluate("history.back()")
    expect(tab.page.get_by_role("region", name="Your tables")).to_contain_text("Mia")
    tab.page.evaluate("history.forward()")
    tab.page.locator(".mia-mine").wait_for()


def test_if_a_tables_files_have_gone_play_now_loads_the_tables_page(browse):
    tab = browse().goto("/")
    tab.expect_error("404|dynamically imported|MIME type")
    asked = Asked(tab)
    tab.page.route(
        "**/game-mia-*", lambda route: route.fallback() if "/m/ID/" in asked else route.fulfill(status=404)
    )
    with tab.page.expect_request(AT_A_TABLE):
        tab.button("Play now: Mia").tap()
    tab.page.locator(".mia-mine").wait_for()


def test_a_nights_phone_loads_no_page_and_opens_no_socket_from_round_to_round(browse):
    organiser = browse().become_guest()
    night = organiser.api("nights/", "POST", name="Ours", rounds=[MIA, {"game": "shithead"}], clock=600)["id"]
    ann, ben = phones = [scan(browse, f"/n/{night}/", name, SHORT_PHONE) for name in ("Ann", "Ben")]
    # Becoming a guest opened each phone's socket afresh, and this waits for that.
    organiser.api(f"nights/{night}/", "PATCH", name="Thursday")
    for phone in phones:
        expect(phone.page.get_by_role("heading", name="Thursday")).to_be_visible()
    asked = [Asked(phone) for phone in phones]

    [first] = organiser.api(f"nights/{night}/next/", "POST", round=1)["tables"]
    wait_for_the_deal(phones)
    assert ann.match_id == first
    ann.check()
    ben.api(f"matches/{first}/chat/", "POST", text="Good luck")
    expect(ann.button("Chat, 1 unread")).to_be_visible()
    ben.api(f"matches/{first}/resign/", "POST")
    ann.page.get_by_role("link", name="Back to the night").tap()
    expect(ann.page.get_by_role("heading", name="Place 1 of 2")).to_be_visible()
    expect(ann.page).to_have_url(AT_THE_NIGHT)
    expect(ann.page).to_have_title("Ours · Taproom")
    ann.check()

    # Ben is still looking at the result when the next round is seated.
    ben.result.get_by_role("heading").tap()
    [second] = organiser.api(f"nights/{night}/next/", "POST", round=2)["tables"]
    for phone in phones:
        phone.page.locator(f"[data-match='{second}'] .sh-mine").wait_for()
    assert [path for each in asked for path in each if not path.startswith("/api/") or "join" in path] == []
    assert ann.frame()["own_entropy"] or ann.frame()["seq"] > 1

    # Back leads to the night, which leaves the player there, and a reload of a table is its own page.
    ann.page.evaluate("history.back()")
    expect(ann.page.get_by_role("link", name="Back to table 1")).to_be_visible()
    ben.page.reload()
    ben.page.locator(".sh-mine").wait_for()


def test_a_tv_that_is_signed_in_keeps_its_socket_when_that_brings_a_visitors_calls(browse):
    tab, routes = browse(DESKTOP).become_guest(), []
    table = tab.api("nights/", "POST", one_table=True, rounds=[MIA])["id"]
    tab.page.route_web_socket("**/ws/**", lambda route: routes.append((route, route.connect_to_server())))
    tab.goto(f"/n/{table}/screen/").until(lambda: routes)
    tab.page.wait_for_load_state("networkidle")
    with tab.page.expect_response("**/calls/"):
        routes[0][0].send(
            json.dumps({"type": "changed", "subject": "calls", "answer": browse().api("calls/")})
        )
    tab.page.wait_for_timeout(500)
    assert len(routes) == 1
