import re

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, SHORT_PHONE


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_one_tap_on_the_home_page_starts_a_match_with_no_sign_up(browse, game):
    tab = browse().goto("/")
    tab.button(f"Play now: {game.names.title}").tap()

    expect(tab.page.locator(".screen")).to_have_attribute("data-status", "playing")
    frame = tab.frame()
    assert frame["game"] == game.key
    assert sorted(player["kind"] for player in frame["players"]) == ["bot", "guest"]


@pytest.mark.long
def test_the_home_page_lists_tables_by_itself_and_leads_back_to_my_own(browse, embedded_site):
    tab = browse(DESKTOP)
    mine = tab.open_table("shithead", rules={"swap": True}, private=True)
    tab.page.clock.install()
    tab.goto("/")
    expect(tab.page.get_by_role("region", name="Your tables")).to_contain_text("Your turn")

    other = embedded_site.guest()
    listed = other.open_table("mia", ["me", "open"])["id"]
    unlisted = other.open_table("mia", ["me", "open"], private=True)["id"]
    live = other.open_table("mia", clock=600)["id"]
    tab.page.clock.fast_forward(5000)

    def link(region, match_id):
        return tab.page.get_by_role("region", name=region).locator(f"a[href='/m/{match_id}/']")

    expect(link("Open tables", listed)).to_contain_text("1 seat free")
    expect(link("Being played now", live)).to_contain_text("Watch")
    assert unlisted not in tab.page.content()
    tab.check()
    link("Your tables", mine).click()
    assert tab.my_turn() is not None


@pytest.mark.long
def test_the_form_explains_its_rules_as_they_change_and_remembers_them(browse):
    tab = browse().goto("/new/?game=shithead")
    page, summary = tab.page, tab.page.get_by_role("region", name="Summary")
    expect(summary).to_contain_text("3 in hand")

    page.get_by_role("radio", name="School").check()
    page.get_by_role("checkbox", name="Queens attack too").check()
    page.get_by_text("Every option").tap()
    page.get_by_role("spinbutton").first.fill("5")
    expect(summary).to_contain_text("5 in hand")
    expect(summary).to_contain_text(re.compile("queen", re.IGNORECASE))
    tab.button("One player more").tap()
    page.get_by_label("Player 3").select_option("Medium bot")
    page.get_by_role("radio", name="2 min").check()
    page.get_by_label("Your nickname").fill("Landlord")
    tab.check()
    tab.button("Open the table").tap()

    expect(page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    frame, rules = tab.frame(), tab.api(f"matches/{tab.match_id}/rules/")["rules"]
    assert (frame["preset"], frame["clock"], frame["private"]) == ("school", 120, True)
    assert [player["name"] for player in frame["players"]] == ["Landlord", "Open seat", "Medium bot"]
    assert (rules["hand_size"], rules["attack"]) == (5, "queens_and_kings")

    tab.goto("/new/")
    expect(page.get_by_role("checkbox", name="Queens attack too")).to_be_checked()
    expect(summary).to_contain_text("5 in hand")


@pytest.mark.long
def test_the_form_says_why_rules_cannot_be_played_and_keeps_what_was_typed(browse):
    tab = browse().goto("/new/?game=mia")
    tab.expect_error(422)
    tab.page.get_by_text("Every option").tap()
    lives = tab.page.get_by_role("spinbutton", name="Lives")
    lives.fill("40")
    complaint = tab.page.locator(".field", has=lives).get_by_role("alert")
    expect(complaint).to_have_text("“Lives” must be a whole number from 1 to 6.")

    tab.button("Open the table").tap()
    expect(tab.page.locator(".toast")).to_contain_text("from 1 to 6")
    expect(lives).to_have_value("40")


@pytest.mark.long
def test_the_host_can_start_with_those_present(browse):
    host = browse()
    match_id = host.open_table("mia", ["me", "open", "open"])
    expect(host.page.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
    expect(host.button("Start with")).to_have_count(0)
    host.check()

    friend = browse().join(match_id)
    expect(friend.button("Leave the table")).to_be_visible()
    expect(friend.button("Fill the seats")).to_have_count(0)
    host.button("Start with the 2 who are here").tap()

    expect(friend.page.locator(".board")).to_have_attribute("data-seats", "2")


@pytest.mark.long
def test_the_host_can_fill_the_seats_with_bots(browse):
    host = browse()
    host.open_table("mia", ["me", "open", "open"])
    host.page.get_by_role("radio", name="Medium").check()
    host.button("Fill the seats with bots").tap()

    expect(host.page.locator(".board")).to_have_attribute("data-seats", "3")
    assert [player["level"] for player in host.frame()["players"]].count("medium") == 2


@pytest.mark.long
def test_those_waiting_are_told_when_the_host_closes_the_table(browse, embedded_site):
    host = embedded_site.guest()
    match_id = host.open_table("mia", ["me", "open", "open"])["id"]
    friend = browse().join(match_id)
    host.post(f"matches/{match_id}/resign/")

    expect(friend.page.get_by_text("The host closed the table.")).to_be_visible()


@pytest.mark.long
def test_on_a_short_phone_nothing_is_pinned_over_the_form_and_the_bots_level_comes_first(browse):
    tab = browse(SHORT_PHONE).goto("/")
    level, play = tab.page.get_by_role("radio", name="Hard"), tab.button("Play now").first
    assert level.bounding_box()["y"] < play.bounding_box()["y"]
    for control in (level, play):
        expect(control).to_be_in_viewport()

    tab.goto("/new/")
    expect(tab.button("One player more")).to_be_in_viewport()
    expect(tab.button("Open the table")).not_to_be_in_viewport()


@pytest.mark.long
def test_a_table_with_friends_is_private_though_the_last_was_open_to_all(browse):
    tab = browse()
    for path, private in (("/new/?open", False), ("/new/?game=shithead", True)):
        tab.goto(path).button("Open the table").tap()
        expect(tab.page.locator(".waiting")).to_be_visible()
        assert tab.frame()["private"] == private


@pytest.mark.long
def test_my_matches_are_listed_by_my_opponents_whole_name(member):
    me, rival = member(SHORT_PHONE), member()
    rival.api(f"matches/{me.open_table('mia', ['me', 'open'], clock=3600)}/join/", "POST")
    title = me.goto("/").page.get_by_role("region", name="Your tables").locator("b")
    expect(title).to_have_text(f"Mia with {rival.name}")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
    me.check(axe=False)
