"""Playing out of turn, on three phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE, SHORT_PHONE
from tests.browser.test_german import move_in_shithead

pytestmark = pytest.mark.long


class Link:
    """A phone's socket, which can be made to lag in the direction from the server."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._hear)

    def _hear(self, message):
        if self.held is None:
            self.socket.send(message)
        else:
            self.held.append(message)

    def catch_up(self):
        held, self.held = self.held, None
        for message in held:
            self.socket.send(message)


@pytest.fixture
def phones(browse, embedded_site):
    """The phones of the player who may jump in and burn the pile, the one to act, and a third."""
    match_id, sessions = embedded_site.python("""
        from tests.browser.staging import stage_a_race
        result = stage_a_race()
    """)
    tabs = [browse(device, quick=False) for device in (SHORT_PHONE, PHONE, PHONE)]
    for tab, session in zip(tabs, sessions, strict=True):
        tab.link = Link(tab.page)
        tab.use_session(session).count_sounds().goto(f"/m/{match_id}/")
        tab.page.locator(".sh-bunch").first.wait_for()
    return tabs


def glowing(tab):
    return tab.page.locator(".sh-bunch.jumping")


def name_of(tab):
    frame = tab.frame()
    return frame["players"][frame["me"]]["name"]


def shows(tab, seq):
    tab.page.locator(f".screen[data-seq='{seq}']:not([data-busy])").wait_for()


def is_told_kindly(tab, winner):
    expect(tab.page.locator(".toast")).to_have_text(f"{name_of(winner)} was quicker.")
    expect(tab.page.locator(".toast.error")).to_have_count(0)


def test_one_tap_jumps_in_everyone_sees_who_and_the_match_is_played_to_the_end(phones):
    jumper, mover, third = phones
    assert [glowing(tab).count() for tab in phones] == [1, 0, 0]
    assert ("Your turn" in jumper.page.title(), jumper.page.evaluate("sounds")) == (False, 0)
    jumper.check()
    glowing(jumper).tap()
    expect(jumper.page.locator(".sh-jumped")).to_have_text("You jumped in!")
    for tab in (mover, third):
        expect(tab.page.locator(".sh-jumped")).to_have_text(
            re.compile(f"^{name_of(jumper)[:5]}.* jumped in!")
        )

    while (frames := [tab.frame() for tab in phones])[0]["status"] == "playing":
        able = [(tab, frame) for tab, frame in zip(phones, frames, strict=True) if frame["legal"]]
        tab, frame = min(able, key=lambda pair: pair[1]["seat"] in pair[1]["to_act"])
        tab.page.locator(".baize").dispatch_event("click")
        shows(tab, frame["seq"])
        if frame["seat"] in frame["to_act"]:
            move_in_shithead(tab, frame)
        else:
            tab.button("Jump in!").tap()
        shows(tab, frame["seq"] + 1)
    for tab in phones:
        tab.result.wait_for()
    record = third.goto(f"/m/{third.match_id}/replay/").page.get_by_role("region", name="Record")
    expect(record).to_contain_text("Your browser found nothing wrong")
    expect(record).to_contain_text("as the seed gives them")


def test_a_jump_that_comes_too_late_is_answered_kindly(phones):
    jumper, mover, _ = phones
    before = mover.frame()
    jumper.link.held = []
    move_in_shithead(mover, before)
    shows(mover, before["seq"] + 1)
    glowing(jumper).tap()
    jumper.until(lambda: any("stale_prompt" in str(message) for message in jumper.link.held))
    jumper.link.catch_up()
    is_told_kindly(jumper, mover)
    assert jumper.frame()["seq"] == before["seq"] + 1


def test_a_move_that_a_jump_beats_is_answered_kindly_and_costs_no_card(phones):
    jumper, mover, _ = phones
    before = mover.frame()
    mover.link.held = []
    glowing(jumper).tap()
    shows(jumper, before["seq"] + 1)
    move_in_shithead(mover, before)
    mover.until(lambda: any("stale_prompt" in str(message) for message in mover.link.held))
    mover.link.catch_up()
    is_told_kindly(mover, jumper)
    after, seat = mover.frame(), before["seat"]
    assert (after["view"]["players"][seat], after["timeouts"]) == (before["view"]["players"][seat], 0)


def test_a_tap_that_is_too_early_or_on_the_wrong_card_is_no_error_and_chooses_nothing(phones):
    third = phones[2]
    third.page.locator(".sh-bunch").first.tap(force=True)
    expect(third.page.locator(".toast.info")).to_have_text("Only a card that glows can jump in.")
    expect(third.page.locator(".sh-bunch[aria-pressed=true]")).to_have_count(0)
