import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.support.players import is_over
from tests.support.processes import wait_until

pytestmark = pytest.mark.long


def verdict_of(tab):
    return tab.page.get_by_role("region", name="The coach’s verdict")


def match_with_a_fault(player, game):
    """Play until the coach clearly dislikes a choice, make it, and resign. Returns the match's id."""
    while True:
        match_id = player.open_table(game, rules={}, clock=600)["id"]
        socket = player.socket(match_id)
        while not is_over(frame := socket.my_turn()):
            if len(frame["legal"]) == 1:
                socket.act()
                continue
            *_, choice = choices = player.post(f"matches/{match_id}/hint/").json()["choices"]
            socket.act(choice["action"])
            if choices[0]["win"] - choice["win"] > 0.02 and not choice["as_good"]:
                player.post(f"matches/{match_id}/resign/")
                return match_id


@pytest.mark.parametrize("game", [key for key, game in all_games().items() if game.coach()])
def test_a_finished_match_is_analysed_and_leads_to_the_worst_decision(browse, embedded_site, game):
    player = embedded_site.guest()
    match_id = match_with_a_fault(player, game)
    frame = player.frame(match_id)
    tab = browse(SHORT_PHONE).goto(f"/m/{match_id}/replay/?as={frame['seat']}")
    panel = tab.page.get_by_role("region", name="Analysis")
    tab.button("Analyse this match").tap()
    expect(panel.locator(".analysis-players")).to_be_visible()

    report = player.get(f"matches/{match_id}/analysis/").json()["report"]
    own = [moment for moment in report["moments"] if moment["seat"] == frame["seat"] and moment["decision"]]
    worst = max(own, key=lambda moment: moment["decision"]["cost"])
    assert worst["decision"]["cost"] > 0
    tab.button("Last step").tap()
    panel.get_by_role("radio").nth(frame["seat"]).check()
    tab.button("Go to the worst decision").tap()
    expect(tab.page.locator(".replay")).to_have_attribute("data-seq", str(worst["seq"] - 1))
    expect(verdict_of(tab)).to_contain_text(f"{worst['decision']['reason']} {worst['decision']['text']}")
    for part in (verdict_of(tab), tab.button("Next step")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert verdict_of(tab).evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    # A long verdict is never cut short. It pushes the top of the table up instead.
    expect(tab.page.locator(".board")).to_be_in_viewport(ratio=0.85)
    expect(tab.page.locator(".dock")).to_contain_text(f"Better: {worst['decision']['better_phrase']}")
    expect(tab.page.locator("[data-better]").first).to_be_in_viewport()
    expect(panel.locator("header")).to_contain_text("Exact" if report["method"]["exact"] else "Estimates")
    tab.check()


@pytest.mark.parametrize("locale", ["en-GB", "de-DE", "en-XA"])
@pytest.mark.parametrize("device", [SHORT_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_long_names_leave_play_and_luck_readable(browse, crowded, device, locale):
    match_id, session = crowded["mia"]
    tab = browse(device, locale=locale).use_session(session).goto("/rules/")
    tab.api(f"matches/{match_id}/analysis/", "POST")
    tab.goto(f"/m/{match_id}/replay/")
    expect(tab.page.locator(".analysis-bar")).to_have_count(16)
    tab.check(axe=False)


def test_the_result_screen_leads_straight_to_the_analysis(browse):
    tab = browse(DESKTOP)
    tab.api(f"matches/{tab.open_table('mia')}/resign/", "POST")
    tab.result.get_by_role("link", name="Review").click()
    expect(verdict_of(tab)).to_have_text("You did not win. That was mostly through a forfeit.")


def test_against_a_bot_a_hint_can_be_asked_for_and_played(browse):
    tab = browse(DESKTOP)
    tab.open_table("tenthousand")
    for prompt in tab.turns():
        frame = tab.frame()
        if len(frame["legal"]) > 1:
            break
        tab.api(f"matches/{frame['id']}/actions/", "POST", prompt=prompt, action=frame["legal"][0])
    tab.press(tab.button("Hint"))
    expect(tab.page.get_by_role("dialog")).to_contain_text("will not count for your practice rating")
    tab.page.keyboard.press("Escape")
    assert tab.api(f"matches/{tab.match_id}/practice/")["counts"]
    expect(tab.button("Hint")).to_have_attribute("aria-busy", "false")
    tab.button("Hint").click()
    tab.button("Show the hint").click()
    dialog = tab.page.get_by_role("dialog", name="Hint", exact=True)
    expect(dialog).to_contain_text("Exact")
    tab.check()
    dialog.get_by_role("button", name="Best").first.click()
    tab.answered(prompt)
    expect(dialog).to_be_hidden()
    tab.api(f"matches/{tab.match_id}/resign/", "POST")
    expect(tab.result).to_contain_text("You had a hint, so this does not count as practice.")


def test_against_a_person_there_is_no_hint_button(browse, embedded_site):
    tab = browse(PHONE)
    embedded_site.guest().join(tab.open_table("mia", ("me", "open", "bot:easy")))
    expect(tab.page.locator(".screen .dock")).to_be_visible()
    expect(tab.button("Hint")).to_have_count(0)


def test_findings_appear_while_the_rest_is_being_worked_out(browse, embedded_site):
    player = embedded_site.guest()
    match_id = match_with_a_fault(player, "mia")
    player.post(path := f"matches/{match_id}/analysis/")
    wait_until(lambda: player.get(path).json()["report"], "the analysis")
    moments, finished = player.get(path).json()["report"]["moments"][:-1], []

    def hold_back(route):
        so_far = moments[int(route.request.url.partition("after=")[2]) :]
        working = {"status": "working", "progress": 0.9, "report": None, "so_far": so_far}
        route.continue_() if finished else route.fulfill(json=working)

    tab = browse(DESKTOP)
    tab.page.route("**/analysis/?after=*", hold_back)
    # The real analysis has ended, so a socket would never tell of a change. Without one, the page polls.
    tab.page.route_web_socket("**/ws/**", lambda route: route.close())
    tab.goto(f"/m/{match_id}/replay/#{len(moments) - 1}")
    expect(verdict_of(tab).locator("p").first).to_be_visible()
    expect(tab.page.get_by_text("Weighing every decision… 90%")).to_be_visible()
    expect(tab.page.get_by_text("Chance of winning")).to_be_visible()
    finished.append(True)
    expect(tab.page.locator(".analysis-players")).to_be_visible()
