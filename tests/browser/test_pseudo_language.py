"""In the pseudo-language, plain letters were never marked for translation, and every text is longer."""

import calendar
from pathlib import Path

import pytest

from games.nights.models.nights import CODE_ALPHABET
from games.rules import all_games
from tests.browser.staging import CROWDED, NAMES
from tests.browser.support import SHORT_PHONE
from tests.browser.test_pages import PAGES

pytestmark = pytest.mark.long

PSEUDO = "en-XA"
FINDER = Path(__file__).with_name("untranslated.js").read_text()
MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
ALLOWED = "|".join(
    [
        r"Taproom|https?://\S+|/standing/|\b[0-9a-f]{16}\b",
        # These tests' players, and a guest's code.
        rf"\b(W[0-9a-f]{{9}}|{'|'.join(NAMES)})\w*|\b[0-9A-Z]{{4}}\b",
        # A table's code, and the address for a TV.
        rf"\b[{CODE_ALPHABET}]{{3}} [{CODE_ALPHABET}]{{3}}\b|/tv\b",
        # Dates, lists, ordinals and units come from libraries, which take the pseudo-language for English.
        rf"\b({MONTHS}|UTC|AM|PM|and|or|\d+(st|nd|rd|th)|(second|minute|hour|day|sec|min|hr)s?)\b",
    ]
)


def faults(tab):
    where = tab.page.url.removeprefix(tab.url)
    if not where.startswith(("/c/", "/n/")):  # the others may list the tables of other tests' players
        tab.page.evaluate("document.querySelectorAll('.listings').forEach((each) => each.remove())")
    found = [f"Not translated: {text!r}" for text in tab.page.evaluate(FINDER, ALLOWED)]
    return [f"{where}: {each}" for each in found + tab.problems(axe=False)]


def faults_with_each_dialog(tab):
    found = faults(tab)
    plates = [] if tab.page.locator(".result").count() else tab.page.locator(".seat button.plate").all()
    for opener in [*tab.page.locator(".top-bar button:visible").all(), *plates[:1]]:
        opener.click()
        found += faults(tab)
        tab.page.keyboard.press("Escape")
    return found


def test_plain_text_and_a_plain_label_are_noticed(browse):
    tab = browse(SHORT_PHONE, locale=PSEUDO).goto("/rules/")
    assert faults(tab) == []
    tab.page.evaluate("() => { document.body.append('Last orders'); document.body.title = 'Time'; }")
    assert [each.rpartition(": ")[2] for each in faults(tab)] == ["'Last orders'", "'Time'"]


def test_a_visitors_pages(browse):
    tab, found = browse(SHORT_PHONE, locale=PSEUDO), []
    tab.expect_error("404.*/no/such/page/")
    accounts = [f"/accounts/{name}/" for name in ("login", "signup", "password/reset")]
    for path in [*PAGES, *accounts, "/ranked/", "/leaderboard/mia/", "/move/", "/move/gone/", "/offline/"]:
        found += faults(tab.goto(path))
    for game in all_games():
        tab.goto(f"/new/?game={game}").page.locator("details summary").last.click()
        found += faults(tab)
    tab.become_guest()
    for path in ("/settings/", "/accounts/logout/", "/accounts/login/", "/accounts/signup/"):
        found += faults(tab.goto(path))
    assert not found, "\n".join(found)


def test_a_members_pages(member, punish):
    tab, found = member(SHORT_PHONE, locale=PSEUDO), []
    for game in all_games():
        tab.api(f"matches/{tab.open_table(game)}/resign/", "POST")
    tab.open_table("mia", ["me", "open"])
    found += faults_with_each_dialog(tab)
    punish(tab, "mute", "…")
    own = ["/", "/ranked/", "/settings/", "/standing/", "/settings/delete/", f"/players/{tab.name}/"]
    other = member()
    tab.api("follows/", "POST", username=other.name)
    challenge = other.api("matches/", "POST", game="mia", seats=["me", f"user:{tab.name}"], clock=86_400)
    reached = [
        "/inbox/",
        "/settings/notifications/",
        f"/m/{challenge['id']}/",
        f"/new/?challenge={other.name}",
    ]
    for path in [*own, *reached, "/accounts/password/change/", "/accounts/2fa/"]:
        found += faults(tab.goto(path))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", all_games())
def test_tables_results_replays_and_analyses(browse, crowded, game):
    tab, found = browse(SHORT_PHONE, locale=PSEUDO), []
    for name in [name for name, position in CROWDED.items() if position.game == game] + [game]:
        match_id, session = crowded[name]
        tab.use_session(session).goto(f"/m/{match_id}/").page.locator(".seat").first.wait_for()
        found += faults_with_each_dialog(tab) if name == game or CROWDED[name].seats == 2 else faults(tab)

    match_id = tab.open_table(game, rules={})
    for _ in range(4):
        tab.my_turn()
        if (frame := tab.frame())["legal"]:
            tab.api(f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=frame["legal"][-1])
            tab.answered(frame["prompt"])
    if tab.my_turn() is not None:  # four bad calls can lose a match of Mia
        tab.api(f"matches/{match_id}/resign/", "POST")
    tab.api(f"matches/{match_id}/analysis/", "POST")
    tab.goto(f"/m/{match_id}/replay/#2").page.locator(".analysis-players").wait_for()
    found += faults(tab)
    assert not found, "\n".join(found)
