"""Puzzles, mistakes tried again, the practice rating and a first match's tips."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, SHORT_PHONE
from tests.browser.test_analysis import verdict_of

pytestmark = pytest.mark.long


def play_any_move(tab):
    """With the table's own pieces and buttons."""
    page = tab.page
    page.locator(".dock.my-turn").wait_for()
    if (cards := page.locator(".sh-bunch.playable")).count():
        cards.first.click(position={"x": 8, "y": 30})
        page.locator(".sh-actions .primary").dblclick()
    elif page.locator(".tt-mine").count():
        tab.button("Take all").click()
        page.locator(".tt-roll").dblclick()
    elif (call := tab.button("Liar!")).count():
        call.dblclick()
    else:
        page.locator(".mia-rung button").last.click()
        page.locator(".mia-choices .primary").dblclick()


@pytest.mark.parametrize("game", all_games())
def test_the_daily_puzzle_is_played_on_the_table_and_its_result_kept_and_shared(browse, game):
    tab = browse(SHORT_PHONE, permissions=["clipboard-read", "clipboard-write"]).goto("/")
    heard = []
    tab.page.on("response", lambda response: "/puzzles/" in response.url and heard.append(response))
    tab.page.get_by_role("link", name="Today’s puzzles").click()
    card = tab.page.locator(f".game-card:has([href='/puzzles/{game}/'])")
    card.get_by_role("link", name="Today’s puzzle").click()
    expect(tab.page.get_by_text("Find the best move")).to_be_visible()
    tab.check()
    assert not any('"best"' in response.text() for response in heard)

    play_any_move(tab)
    expect(verdict_of(tab)).to_be_in_viewport(ratio=0.99)
    expect(tab.page.locator("[data-better]").first).to_be_in_viewport()
    tab.check()
    explanation = verdict_of(tab).locator("p").first
    solved, said = "That’s it!" in verdict_of(tab).inner_text(), explanation.inner_text()
    tab.page.reload()
    expect(explanation).to_have_text(said)
    tab.button("Share").click()
    expect(tab.page.get_by_text("Result copied.")).to_be_visible()
    shared = tab.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (shared[0][0], shared[-1]) == ("✅" if solved else "❌", f"{tab.url}/puzzles/{game}/daily/")

    tab.page.get_by_role("link", name="Back to practice").click()
    expect(card).to_contain_text("Streak: 1 day" if solved else "Today’s puzzle: missed")


def test_puzzles_go_on_by_difficulty_and_an_old_tab_cannot_change_an_answer(browse):
    tab = browse(DESKTOP).become_guest().goto("/puzzles/tenthousand/")
    tab.page.locator(".dock").wait_for()
    first, old = tab.page.url, tab.second_tab()
    old.page.locator(".dock").wait_for()
    path = f"puzzles/{first.partition('#')[2]}/"
    tab.page.bring_to_front()
    play_any_move(tab)
    tab.button("Next puzzle").click()
    tab.until(lambda: tab.page.url != first)
    answered = tab.api(f"{path}answer/")
    play_any_move(old)
    expect(verdict_of(old)).to_be_visible()
    assert tab.api(f"{path}answer/") == answered

    second = tab.page.url
    tab.page.get_by_label("Difficulty").select_option("medium")
    tab.until(lambda: tab.page.url != second)
    assert tab.api(f"puzzles/{tab.page.url.partition('#')[2]}/")["difficulty"] == "medium"


def test_a_mistake_is_tried_again_and_the_match_is_in_the_practice_record(browse):
    tab = browse(SHORT_PHONE).goto("/practice/")
    tab.check()
    tab.button("Play 10,000 against: Hard bot").click()
    tab.page.wait_for_url("**/m/*/")
    for prompt in tab.turns():
        frame = tab.frame()
        # Banking a single die with five to roll is a fault early in any match.
        poor = [each for each in frame["legal"] if each.get("then") == "bank" and each["dice"] in ([1], [5])]
        tab.api(f"matches/{frame['id']}/actions/", "POST", prompt=prompt, action=[*poor, *frame["legal"]][0])
        if poor:
            break
    tab.api(f"matches/{tab.match_id}/resign/", "POST")
    expect(tab.result).to_contain_text("Practice rating")
    tab.result.get_by_role("link", name="Review").click()
    tab.button("Go to the worst decision").click()
    tab.page.get_by_role("link", name="Try it again").click()
    expect(tab.page.get_by_text("Do better than banking")).to_be_visible()
    tab.check()
    play_any_move(tab)
    expect(verdict_of(tab)).to_contain_text("wins")
    tab.button("Once more").click()
    expect(tab.button("Take all")).to_be_visible()

    card = tab.goto("/practice/").page.get_by_role("region", name="10,000")
    expect(card).to_contain_text("Won 0, lost 1")
    expect(card).to_contain_text("Accuracy so far")
    tab.check()


@pytest.mark.parametrize("game", all_games())
def test_a_first_match_gives_the_goal_and_then_each_tip_once(browse, game):
    tab = browse(SHORT_PHONE, tips=True).goto("/")
    tab.page.locator(f".game-tile:has([href='/rules/{game}/']) .primary").click()
    tab.page.wait_for_url("**/m/*/")
    tip, given = tab.page.get_by_role("region", name="Tip"), []
    assert tab.frame()["clock"] == 900
    for prompt in tab.turns():
        expect(tab.page.locator(".dock .countdown")).to_have_count(0)
        while tip.count():
            given.append(tip.locator("p").inner_text())
            tab.check(axe=len(given) == 1)
            tab.button("Got it").click()
            expect(tab.page.get_by_text(given[-1])).to_have_count(0)
        if len(given) > 2:
            break
        frame = tab.frame()
        tab.api(f"matches/{frame['id']}/actions/", "POST", prompt=prompt, action=frame["legal"][-1])
    assert len(set(given)) == len(given) > 2
    tab.page.reload()
    tab.my_turn()
    expect(tip).to_have_count(0)


def test_tips_are_skipped_for_good_and_never_given_to_someone_who_has_played(browse):
    tab = browse(DESKTOP, tips=True)
    tab.open_table("mia")
    tab.button("Skip the tips").click()
    tab.page.reload()
    expect(tab.page.locator(".dock")).to_be_visible()
    expect(tab.page.locator(".tip")).to_have_count(0)

    tab.api(f"matches/{tab.match_id}/resign/", "POST")
    tab.page.evaluate("localStorage.clear()")
    for game, tips in (("mia", 0), ("shithead", 1)):
        tab.open_table(game)
        expect(tab.page.locator(".dock")).to_be_visible()
        expect(tab.page.locator(".tip")).to_have_count(tips)


@pytest.mark.parametrize("locale", ["de-DE", "en-XA"])
def test_practice_fits_a_short_phone_in_longer_words(browse, locale):
    tab = browse(SHORT_PHONE, tips=True, locale=locale)
    for game in all_games():
        tab.open_table(game)
        expect(tab.page.locator(".tip")).to_be_visible()
        tab.check(axe=False)
        puzzle = tab.api(f"puzzles/daily/{game}/")
        tab.api(f"puzzles/{puzzle['id']}/answer/", "POST", action=puzzle["legal"][0])
        tab.goto(f"/puzzles/{game}/daily/")
        expect(tab.page.locator(".exercise-verdict")).to_be_in_viewport(ratio=0.99)
        tab.check(axe=False)
    tab.goto("/practice/").check(axe=False)


def test_yesterdays_puzzle_in_an_old_tab_leads_on_to_todays(browse):
    tab = browse(DESKTOP)

    def dated_yesterday(route):
        today = datetime.now(UTC).date()
        dated = {"day": str(today - timedelta(days=1)), "ends_at": f"{today}T00:00:00Z"}
        route.fulfill(json=route.fetch().json() | dated)

    tab.page.route("**/api/v1/puzzles/daily/mia/", dated_yesterday, times=1)
    play_any_move(tab.goto("/puzzles/mia/daily/"))
    expect(verdict_of(tab)).to_contain_text("This puzzle’s day is over")
    tab.button("Today’s puzzle").click()
    expect(tab.button("Share")).to_be_visible()


def test_a_daily_puzzle_is_that_of_the_phones_own_date(browse):
    tab = browse(SHORT_PHONE, timezone_id="Pacific/Kiritimati").goto("/puzzles/mia/daily/")
    play_any_move(tab)
    expect(verdict_of(tab)).to_contain_text("The next puzzle comes in")
    assert tab.api("puzzles/daily/mia/")["ends_at"].endswith("T10:00:00Z")


def test_a_linked_puzzle_sets_the_selector_and_its_answer_is_not_cut_off(browse):
    tab = browse(SHORT_PHONE)
    puzzle = tab.api("puzzles/next/tenthousand/?difficulty=medium")
    tab.goto(f"/puzzles/tenthousand/#{puzzle['id']}")
    expect(tab.page.locator(".tt-mine")).to_be_visible()
    expect(tab.page.get_by_label("Difficulty")).to_have_value("medium")
    expect(tab.page.locator(".tt-last:not(:empty)")).to_have_count(0)
    play_any_move(tab)
    headline = tab.page.locator(".status b", has_text="Best:")
    assert headline.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_a_learners_clock_stays_away_after_the_last_tip(browse):
    tab = browse(SHORT_PHONE, tips=True)
    tab.open_table("mia")
    tab.my_turn()
    tab.button("Skip the tips").click()
    expect(tab.page.locator(".tip")).to_have_count(0)
    expect(tab.page.locator(".dock .countdown")).to_have_count(0)
