"""Pages that were opened before I became who I am, and buttons that are pressed twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PASSWORD

pytestmark = pytest.mark.long


def play_now(tab):
    tab.page.get_by_role("button", name="Play now: Mia").first.click()


def is_playing(tab):
    expect(tab.page.locator(".screen")).to_have_attribute("data-status", "playing")


def test_an_invitation_opened_in_three_tabs_makes_one_guest_with_one_seat(browse, embedded_site):
    match_id = embedded_site.guest().open_table("mia", ["me", "open", "open", "open"])["id"]
    first = browse(DESKTOP).goto(f"/m/{match_id}/")
    second, rules = first.second_tab(), first.second_tab("/rules/mia/")
    first.expect_error(403)
    for button in [tab.button("Take a seat").element_handle() for tab in (first, second)]:
        button.evaluate("button => setTimeout(() => button.click(), 300)")
    for tab in (first, second):
        expect(tab.button("Leave the table")).to_be_visible()
    me = first.api("me/")

    play_now(rules)
    is_playing(rules)
    assert first.api("me/") == me
    assert [player["kind"] for player in first.frame()["players"]] == ["guest", "guest", "open", "open"]
    assert first.frame()["me"] == 1


def test_the_rules_are_put_in_words_though_i_become_a_guest_while_the_question_leaves(browse):
    tab, held = browse(), []
    tab.page.route("**/summary/", lambda route: held.append(route), times=1)
    tab.goto("/new/").until(lambda: held)
    tab.become_guest()
    with tab.page.expect_response("**/summary/") as answer:
        held[0].continue_()
    assert answer.value.status == 200


def test_an_old_home_page_plays_as_my_account_and_later_says_that_i_am_signed_out(browse):
    home = browse(DESKTOP).goto("/")
    home.expect_error(401)
    home.second_tab().sign_up("two_tabs")
    play_now(home)
    is_playing(home)
    assert "two_tabs" in [player["name"] for player in home.frame()["players"]]

    home.goto("/")
    elsewhere = browse(DESKTOP).goto("/accounts/login/?next=/accounts/password/change/")
    elsewhere.page.get_by_label("Username").fill("two_tabs")
    elsewhere.page.get_by_label("Password").fill(PASSWORD)
    elsewhere.button("Sign in").click()
    elsewhere.page.get_by_label("Current password").fill(PASSWORD)
    for label in ("New password", "New password (again)"):
        elsewhere.page.get_by_label(label, exact=True).fill("a half of mild")
    elsewhere.button("Change password").click()
    expect(home.page.get_by_text("You are no longer signed in.")).to_be_visible()

    play_now(home)
    dialog = home.page.get_by_role("dialog", name="You are signed out")
    expect(dialog.get_by_role("link", name="Sign in")).to_be_visible()
    home.check()
    home.button("Carry on as a guest").click()
    is_playing(home)
    assert home.api("me/")["guest"]


def test_a_table_keeps_my_seat_when_i_sign_up_in_another_tab(browse):
    table = browse(DESKTOP)
    table.open_table("mia")
    prompt = table.my_turn()
    table.second_tab().sign_up("late_bloomer")
    expect(table.page.locator(".alerts")).to_contain_text("You are now late_bloomer")
    table.page.locator(".mia-choices button:enabled").first.click()
    table.answered(prompt)
    expect(table.page.locator(".toast")).to_have_count(0)


@pytest.mark.parametrize("one_table", [True, False])
def test_a_friends_table_and_a_night_say_who_i_have_become_in_another_tab(browse, one_table):
    tab, name = browse(DESKTOP).become_guest(), f"regular_{one_table:d}"
    night = tab.api("nights/", "POST", name="Thursday", one_table=one_table, rounds=[{"game": "mia"}])
    tab.goto(f"/n/{night['id']}/").second_tab().sign_up(name)
    expect(tab.page.get_by_text(f"You are now {name}")).to_be_visible()


@pytest.mark.parametrize("known", [True, False])
def test_play_now_tapped_again_while_the_table_loads_makes_one_match(browse, known):
    tab = (browse(DESKTOP).become_guest() if known else browse(DESKTOP)).goto("/rules/mia/")
    # The table's page never comes, so this page stays as it would on a slow link.
    tab.page.route(re.compile("/m/"), lambda route: route.fulfill(status=204))
    for _ in range(2):
        with tab.page.expect_request(re.compile("/m/")):
            play_now(tab)
        tab.page.wait_for_timeout(800)
    assert len(tab.api("tables/")["mine"]) == 1


def test_a_write_whose_answer_was_lost_is_not_done_again(browse):
    tab = browse(DESKTOP).become_guest().goto("/")
    tab.expect_error("ERR_FAILED")
    tab.page.route("**/api/v1/matches/", lambda route: (route.fetch(), route.abort()), times=1)
    play_now(tab)
    expect(tab.page.locator(".toast")).to_contain_text("cannot be reached")
    play_now(tab)
    is_playing(tab)
    assert len(tab.api("tables/")["mine"]) == 1


def test_a_double_click_on_a_slow_link_gives_one_sanction(member):
    player, moderator = member(), member(DESKTOP, moderator=True)
    page = moderator.goto(player.admin_page).page
    page.get_by_label("Sanction").select_option("Mute")
    page.get_by_label("Reason").fill("Rudeness.")
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    moderator.button("Give the sanction").evaluate("b => { b.click(); setTimeout(() => b.click(), 150) }")
    expect(page.get_by_text("Sanction given: mute.")).to_be_visible()
    assert len(player.api("sanctions/")["results"]) == 1
