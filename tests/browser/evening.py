"""Phones and a TV at a friends' table."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.support import PHONE
from tests.support.players import choose, is_over
from tests.support.sites import EmbeddedSite

AT_THE_TABLE = re.compile(r"/n/\w+/$")
TV = {"viewport": {"width": 1280, "height": 720}}


@contextmanager
def unhurried_site(**variables):
    """A site on which a countdown lasts an hour, so that no test depends on how fast it taps."""
    with EmbeddedSite(**variables) as site:
        site.python("""
            from django.db import connection
            connection.cursor().execute('''
                CREATE TRIGGER unhurried AFTER INSERT ON matches_match WHEN NEW.first_chair IS NOT NULL
                BEGIN UPDATE matches_match SET join_within = 3600 WHERE id = NEW.id; END
            ''')
        """)
        yield site


def end_countdown(site):
    site.python("""
        from config import clock
        from games.matches.models import Match
        Match.objects.filter(status="open").update(join_within=0, wake_at=clock.now())
    """)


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
    _sat_down(phone, name).api(phone.night, "PATCH", clock=900)
    return phone


def code_of(phone):
    return phone.page.locator(".top-bar hgroup p").inner_text()[-7:]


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
        phone.page.locator(".next-game .button.primary").tap()


def move(phone, match_id):
    """Make the phone's move through the API, if it has one. Returns the frame from before."""
    frame = phone.api(f"matches/{match_id}/")
    if frame["prompt"] is None:
        return frame
    if frame["view"].get("stalemate_in") == 1:  # A stalemate could end in a tie, with no loser.
        phone.api(f"matches/{match_id}/resign/", "POST")
    else:
        phone.api(f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=choose(frame))
    return frame


def play_out(phones, match_id):
    """The API is far quicker than a person, so it waits for a page to catch up now and then."""
    shown = phones[-1].page.locator(".stage")
    while not is_over(frame := [move(phone, match_id) for phone in phones][-1]):
        phones[-1].until(lambda: int(shown.get_attribute("data-seq")) > frame["seq"] - 10)
    return frame


def tally_on(screen):
    """By name, the wins, losses and points that a phone or a TV shows."""
    rows = screen.page.locator(".tally tbody tr:visible").evaluate_all(
        "rows => rows.map((row) => [...row.querySelectorAll('b, td')].map((cell) => cell.textContent))"
    )
    return {name: tuple(map(float, figures)) for name, *figures in rows}
