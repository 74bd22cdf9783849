import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.support.players import is_over

pytestmark = pytest.mark.long


def match_with_a_fault(player, game):
    """Play until the coach clearly dislikes a choice, make it, and resign. Returns the match's id."""
    while True:
        match_id = player.open_table(game, rules={}, clock=600)["id"]
        socket = player.socket(match_id)
        while not is_over(frame := socket.my_turn()):
            if len(frame["legal"]) == 1:
                socket.act()
                continue
            choice = player.post(f"matches/{match_id}/hint/").json()["choices"][-1]
            socket.act(choice["action"])
            if not choice["as_good"]:
                player.post(f"matches/{match_id}/resign/")
                return match_id


@pytest.mark.parametrize("game", [key for key, game in all_games().items() if game.coach()])
def test_a_finished_match_is_analysed_and_leads_to_the_worst_decision(browse, embedded_site, game):
    player = embedded_site.guest()
    match_id = match_with_a_fault(player, game)
    frame = player.frame(match_id)
    tab = browse(PHONE).goto(f"/m/{match_id}/replay/")
    panel = tab.page.get_by_role("region", name="Analysis")
    tab.button("Analyse this match").tap()
    expect(panel.get_by_text("Chance of winning")).to_be_visible()

    report = player.get(f"matches/{match_id}/analysis/").json()["report"]
    own = [moment for moment in report["moments"] if moment["seat"] == frame["seat"] and moment["decision"]]
    worst = max(own, key=lambda moment: moment["decision"]["cost"])
    assert worst["decision"]["cost"] > 0
    tab.button("Last step").tap()
    panel.get_by_role("radio").nth(frame["seat"]).check()
    tab.button("Go to the worst decision").tap()
    expect(tab.page.locator(".replay")).to_have_attribute("data-seq", str(worst["seq"] - 1))
    expect(panel.locator(".analysis-upcoming")).to_contain_text(worst["decision"]["text"])
    expect(panel.locator(".analysis-upcoming")).to_be_in_viewport()
    expect(panel.locator("header")).to_contain_text("Exact" if report["method"]["exact"] else "Estimates")
    tab.check()


@pytest.mark.parametrize("locale", ["en-GB", "de-DE", "en-XA"])
@pytest.mark.parametrize("device", [SHORT_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_names_stay_readable_beside_a_column_for_forfeits(browse, crowded, device, locale):
    match_id, session = crowded["mia"]
    tab = browse(device, locale=locale).use_session(session).goto("/rules/")
    tab.api(f"matches/{match_id}/analysis/", "POST")
    tab.goto(f"/m/{match_id}/replay/")
    expect(tab.page.locator(".analysis-players thead th")).to_have_count(5)
    tab.check(axe=False)


def test_the_result_screen_leads_straight_to_the_analysis(browse):
    tab = browse(DESKTOP)
    tab.api(f"matches/{tab.open_table('mia')}/resign/", "POST")
    tab.result.get_by_role("link", name="Was it luck or skill?").click()
    expect(tab.page.get_by_text("You did not win. That was mostly through a forfeit.")).to_be_visible()


def test_against_a_bot_a_hint_can_be_asked_for_and_played(browse):
    tab = browse(DESKTOP)
    tab.open_table("tenthousand")
    for prompt in tab.turns():
        frame = tab.frame()
        if len(frame["legal"]) > 1:
            break
        tab.api(f"matches/{frame['id']}/actions/", "POST", prompt=prompt, action=frame["legal"][0])
    tab.press(tab.button("Hint"))
    dialog = tab.page.get_by_role("dialog", name="Hint")
    expect(dialog).to_contain_text("Exact")
    tab.check()
    dialog.get_by_role("button", name="Best").click()
    tab.answered(prompt)
    expect(dialog).to_be_hidden()


def test_against_a_person_there_is_no_hint_button(browse, embedded_site):
    tab = browse(PHONE)
    embedded_site.guest().join(tab.open_table("mia", ("me", "open", "bot:easy")))
    expect(tab.page.locator(".screen .dock")).to_be_visible()
    expect(tab.button("Hint")).to_have_count(0)
