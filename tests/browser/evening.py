"""Phones and a TV at a friends' table."""

import re

from playwright.sync_api import expect

from tests.browser.support import PHONE
from tests.support.players import choose, is_over

AT_THE_TABLE = re.compile(r"/n/\w+/$")
TV = {"viewport": {"width": 1280, "height": 720}}


def _sat_down(phone, name):
    phone.page.wait_for_url(AT_THE_TABLE)
    phone.name, phone.night = name, f"nights/{phone.page.url.split('/')[-2]}/"
    phone.page.evaluate("window.neverReloaded = true")
    phone.page.get_by_label("Your nickname").fill(name)
    return phone


def open_table(browse, name, game="Shithead", device=PHONE, **options):
    """From the home page, with one tap and a name."""
    phone = browse(device, **options).goto("/")
    phone.button(f"With friends: {game}").tap()
    return _sat_down(phone, name)


def code_of(phone):
    return phone.page.locator(".lobby .short-code").inner_text()


def join_by_code(browse, code, name, device=PHONE, **options):
    """From the home page, with two taps and a name."""
    phone = browse(device, **options).goto("/")
    phone.page.get_by_label("A table’s code").fill(code.lower())
    phone.button("Join", exact=True).tap()
    _sat_down(phone, name).button("Join the table").tap()
    expect(phone.button("Join the table")).to_be_hidden()
    return phone


def switch_on_tv(browse, code, **options):
    tv = browse(TV, **options).goto("/tv")
    tv.page.get_by_label("The table’s code").fill(code)
    tv.page.keyboard.press("Enter")
    tv.page.locator(".television").wait_for()
    return tv


def gather(browse, *names, game="Shithead", device=PHONE, **options):
    host = open_table(browse, names[0], game, device, **options)
    host.page.get_by_label("Your nickname").blur()
    return [host, *(join_by_code(browse, code_of(host), name, device, **options) for name in names[1:])]


def dealt_to(*phones):
    """Wait until these phones all show one game in play, and return its id."""
    ids = {phone.page.locator(".stage[data-status=playing]").get_attribute("data-match") for phone in phones}
    [match_id] = ids
    return match_id


def next_game(*phones):
    """One tap each."""
    for phone in phones:
        phone.button(re.compile("^(Start|Next game|Deal me in:)")).tap()


def move(phone, match_id):
    """Make the phone's move through the API, if it has one. Returns the frame from before."""
    frame = phone.api(f"matches/{match_id}/")
    if frame["prompt"] is not None:
        phone.api(f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=choose(frame))
    return frame


def play_out(phones, match_id):
    while not is_over(frame := [move(phone, match_id) for phone in phones][-1]):
        pass
    return frame


def tally_on(screen):
    """By name, the wins, losses and points that a phone or a TV shows."""
    rows = screen.page.locator(".tally tbody tr:visible").evaluate_all(
        "rows => rows.map((row) => [...row.querySelectorAll('b, td')].map((cell) => cell.textContent))"
    )
    return {name: tuple(map(float, figures)) for name, *figures in rows}
