import pytest
from selenium.webdriver import ActionChains, Keys

from games.rules import all_games
from tests.browser import webdriver
from tests.browser.test_tenthousand import SHORT, can_bank
from tests.browser.window import Window
from tests.support.fixtures import need
from tests.support.processes import wait_until
from tests.support.services import find_firefox, find_webkit

pytestmark = pytest.mark.webdriver

BROWSERS = {"webkit": (find_webkit, webdriver.webkit), "firefox": (find_firefox, webdriver.firefox)}


@pytest.fixture(scope="module", params=BROWSERS)
def driver(request, tmp_path_factory):
    find, launch = BROWSERS[request.param]
    with launch(need(find), tmp_path_factory.mktemp(request.param)) as driver:
        driver.set_window_size(500, 950)  # as narrow as their windows go
        yield driver


@pytest.fixture
def window(driver, embedded_site):
    window = Window(driver, embedded_site.url)
    yield window
    assert window.errors == []


def move_in_mia(window, frame):
    if frame["view"]["must_announce"]:
        window.click(among="[aria-label='Claims, lowest first'] button")
        window.click("^Claim")
    else:
        window.click("^Liar!" if frame["view"]["claim"] else "^Roll")


def move_in_shithead(window, frame):
    choice = ".mine [data-autofocus]"
    lifts = window.evaluate("(choice) => document.querySelector(choice).ariaPressed", choice)
    window.click(among=choice)
    if lifts:
        window.click(among=".sh-actions .primary")


def move_in_tenthousand(window, frame):
    if rolled := frame["view"]["roll"]:
        window.click("^Take all")
    window.click("^Bank" if rolled and can_bank(frame) else "^Roll")


GAMES = {
    "mia": (move_in_mia, {"lives": 2}, "die"),
    "shithead": (move_in_shithead, {"hand_size": 7}, "card"),
    "tenthousand": (move_in_tenthousand, SHORT, "die"),
}


@pytest.mark.parametrize("game", all_games())
def test_a_whole_match_is_played_by_clicks_and_its_pieces_are_drawn(window, game):
    move, rules, piece = GAMES[game]
    window.open_table(game, rules=rules)
    drawn = set()
    for frame in window.turns():
        if piece not in drawn:
            drawn |= window.kinds_drawn()
        move(window, frame)

    assert {piece, "icon"} <= drawn
    assert window.shows(".result")
    assert window.frame()["forfeits"] == []


def test_the_servers_pictures_are_drawn(window):
    window.goto("/rules/shithead/")
    assert {"logo", "icon"} <= window.kinds_drawn()
    window.evaluate("() => document.querySelector('.example').scrollIntoView({ block: 'center' })")
    assert "card" in window.kinds_drawn()


def test_no_fieldset_of_the_form_has_a_gap_under_it(window):
    gaps = """() => [...document.querySelectorAll("fieldset:not(details *)")].map((each) =>
        each.getBoundingClientRect().bottom - each.lastElementChild.getBoundingClientRect().bottom)"""
    window.goto("/new/")
    assert max(wait_until(lambda: window.evaluate(gaps), "the form")) < 1


def test_the_menu_and_a_dialog_open_and_close(window):
    def opens_and_closes(selector):
        assert not window.shows(selector)
        window.click("^Menu")
        wait_until(lambda: window.shows(selector), f"{selector} to open")
        ActionChains(window.driver).send_keys(Keys.ESCAPE).perform()
        wait_until(lambda: not window.shows(selector), f"{selector} to close")

    opens_and_closes("nav[aria-label='Site']")
    window.open_table("mia")
    opens_and_closes("dialog")


def test_a_score_pad_fits_its_window_and_takes_a_turn(window):
    rounds = [{"game": "tenthousand", "real": True}]
    table = window.api("nights/", one_table=True, rounds=rounds, players=["Gran", "Uncle Bo"], start=True)
    window.goto(f"/n/{table['id']}/")
    for key in ("^3$", "^50$", "^Bank"):
        window.click(key)
    wait_until(lambda: window.api(f"scorecards/{table['my_match']}/")["scores"] == [350, 0, 0], "the entry")
    assert window.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
