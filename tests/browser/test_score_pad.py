"""Real cards and dice, with one phone to keep the score."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.evening import TV, code_of, join_by_code, switch_on_tv, tally_on
from tests.browser.one_phone import (
    PAST_A_DOUBLE_TAP,
    all_sent,
    from_home,
    lose_signal,
    make_entry,
    open_pad,
    shows,
    turn,
    type_in,
    undo,
)
from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.browser.test_installing import KEPT, with_worker
from tests.browser.test_pseudo_language import PSEUDO, faults, faults_with_each_dialog
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

EIGHT = ("Ann", "Bartholomew Longname", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal")
SCROLLS = "document.documentElement.scrollHeight > innerHeight"


def league_of(phone, club):
    rows = phone.goto(f"/c/{club['id']}/").page.locator(".league tbody tr")
    return {row.locator("th").inner_text(): row.locator("td").last.inner_text() for row in rows.all()}


def test_one_phone_scores_a_game_with_an_undo_and_two_minutes_offline_and_it_is_in_the_league(browse):
    phone = browse().become_guest("Ann")
    phone.page.clock.install()
    club = phone.api("clubs/", "POST", name="The Regulars")
    from_home(phone, "Ann", "Ben", "Cat", "Dev", club="The Regulars")
    tv = switch_on_tv(browse, code_of(phone))
    phone.check()
    turn(phone, "3", "50")
    turn(phone)
    turn(phone, "5", "1", "00")
    undo(phone)
    expect(tv.page.locator(".pad-ticker")).to_have_text("Ann undid: Cat banked 5,100, making 5,100.")
    turn(phone, "1", "5", "00")
    shows(tv, "350", "0", "1,500", "0")

    lose_signal(phone)
    for keys in (["6", "00"], [], ["4", "0", "00"], ["9", "00"]):
        turn(phone, *keys)
        phone.page.clock.run_for(30_000)
    undo(phone)
    turn(phone, "9", "0", "00")
    shows(phone, "350", "4,000", "10,500", "600")
    expect(phone.page.locator(".pad-offline")).to_contain_text("6 entries are kept")
    shows(tv, "350", "0", "1,500", "0")

    closed, phone.page = phone.page, phone.page.context.new_page()
    closed.close()
    phone.page.context.set_offline(False)
    phone.watch(phone.page)
    phone.goto("/").page.get_by_role("link", name="Send them").tap()
    all_sent(phone)
    shows(tv, "350", "4,000", "10,500", "600")
    expect(phone.page.get_by_text("Last round! Dev needs 9,950.")).to_be_visible()
    for keys in ([], ["7", "00"], []):
        turn(phone, *keys)
    for screen in (phone, tv):
        expect(screen.page.get_by_role("heading", name="Dev loses!")).to_be_visible()
    phone.check()
    tv.until(lambda: tally_on(tv)["Cat"] == (1, 0, 12))
    assert league_of(phone, club) == {"Cat": "12", "Ben": "8", "Ann": "4", "Dev": "0"}
    expect(phone.page.get_by_text("1 result is from a real game, and was typed in.")).to_be_visible()

    phone.page.get_by_role("link", name="Score pad").tap()
    phone.button("Cat", exact=True).tap()
    expect(phone.page.get_by_label("Player 2")).to_have_value("Cat")


def test_a_slip_of_back_leads_to_the_game_again(browse):
    phone = from_home(browse(SHORT_PHONE), "Ann", "Ben")
    turn(phone, "3", "50")
    phone.page.go_back()
    phone.page.get_by_role("link", name="Back to the table").tap()
    shows(phone, "350", "0")


def test_a_pad_opens_again_while_the_site_is_out_of_reach(start, browse):
    site = start(EmbeddedSite())
    phone = open_pad(with_worker(browse(site=site, service_workers="allow")), "Ann", "Ben")
    phone.expect_error("net::ERR_|WebSocket")
    phone.until(lambda: len(phone.page.evaluate(KEPT)) == 2)
    turn(phone, "3", "50")
    all_sent(phone)
    site.web.stop()
    turn(phone, "1", "00")
    shows(phone.goto("/"), "350", "100")
    turn(phone, "2", "00")
    site.web.start()
    all_sent(phone)
    assert phone.api(phone.card)["scores"] == [550, 100]
    phone.api(f"{phone.card}entries/", "POST", seq=3, abandon=True)
    phone.until(lambda: phone.page.evaluate(KEPT) == ["/offline/"])


def test_two_phones_that_disagree_are_both_shown(browse):
    ann = open_pad(browse(SHORT_PHONE), "Ann", "Gran")
    ben = join_by_code(browse, code_of(ann), "Ben")
    lose_signal(ann)
    ann.expect_error(409)
    turn(ann, "3", "50")
    turn(ben, "4", "50")
    all_sent(ben)
    ann.page.context.set_offline(False)
    expect(ann.page.get_by_label("Entered on another phone")).to_have_text("Ann banked 450, making 450. Ben")
    expect(ann.page.get_by_label("Entered on this phone")).to_have_text("Ann banked 350. not sent yet")
    ann.check()
    ann.button("Undo theirs, and use mine").tap()
    shows(ben, "350", "0")
    ben.page.locator(".pad-latest .piece").tap()
    expect(ben.page.get_by_role("dialog")).to_contain_text("Ann undid: Ann banked 450, making 450.")


def test_an_entry_that_breaks_a_rule_says_which_and_holds_up_nothing_for_good(browse):
    phone = open_pad(browse(SHORT_PHONE), "Ann", "Ben", preset="farkle")
    phone.expect_error(422)
    type_in(phone, "3", "50", "Bank")
    expect(phone.page.locator(".pad-latest")).to_contain_text("You need 500 to get on the table")
    lose_signal(phone)
    turn(phone, "6", "0")
    turn(phone, "7", "00")
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".pad-refusal")).to_contain_text(
        "Every score is a multiple of 50, and 60 is not."
    )
    phone.check()
    turn(phone, "6", "00")
    all_sent(phone)
    assert phone.api(phone.card)["scores"] == [600, 700]


def test_a_double_tap_makes_one_entry_and_a_keyboard_may_group_its_digits(browse):
    desk = open_pad(browse(DESKTOP), "Ann", "Ben", "Cat")
    desk.button("Bust").evaluate("(bust) => [bust, bust].forEach((each) => each.click())")
    for seq, typed in (("1", "1.500"), ("2", "1 500")):
        expect(desk.page.locator(".pad")).to_have_attribute("data-seq", seq)
        desk.page.wait_for_timeout(PAST_A_DOUBLE_TAP)
        desk.page.keyboard.type(typed)
        desk.page.keyboard.press("Enter")
    shows(desk, "0", "1,500", "1,500")
    all_sent(desk)
    assert desk.api(desk.card)["scores"] == [0, 1500, 1500]


def test_the_dice_are_tapped_as_they_fell_and_the_next_player_takes_over(browse):
    phone = open_pad(browse(SHORT_PHONE), "Ann", "Ben", take_over=True)

    def throw(*faces):
        buttons = [phone.button(f"die showing {face}") for face in faces]
        for button in buttons[:-1]:
            button.tap()
        make_entry(phone, buttons[-1])

    phone.button("Tap the dice instead").tap()
    throw(2, 2, 2, 1, 5, 6)
    phone.button("Bank 350").wait_for()
    phone.check()
    phone.button("2, 2, 2 200").tap()
    phone.button("Roll 3 dice").tap()
    throw(1, 3, 4)
    make_entry(phone, phone.button("Bank 300"))
    phone.button("Take over 300").tap()
    throw(5, 5)
    make_entry(phone, phone.button("Bank 400"))
    shows(phone, "300", "400")


def test_mia_has_matchsticks_and_its_order_of_rolls_and_then_shithead_has_a_loser(browse):
    phone = open_pad(browse(), "Ann", "Ben", "Cat", game="mia", lives=2, doubles="descending")
    expect(phone.page.get_by_label("The order of the rolls")).to_contain_text("65665544332211Mia")
    make_entry(phone, phone.button("Ben loses 1 life"))
    expect(phone.page.locator(".pad-scores li", has_text="Ben").get_by_role("img")).to_have_accessible_name(
        "1 life"
    )
    phone.check()
    for button in ("Ben loses 2 lives", "Ann loses 2 lives"):
        make_entry(phone, phone.button(button))
    expect(phone.page.get_by_role("heading", name="Ben loses!")).to_be_visible()

    phone.button("Change the game").tap()
    phone.page.get_by_role("radio", name="Shithead").tap()
    phone.button("Done").tap()
    phone.button("Next game: Shithead").tap()
    phone.page.get_by_role("radio", name="Only who lost").tap()
    phone.button("Cat").tap()
    make_entry(phone, phone.button("Save the result"))
    expect(phone.page.get_by_role("heading", name="Cat is the Shithead!")).to_be_visible()

    phone.button("Change the game").tap()
    phone.page.get_by_role("radio", name="On phones").tap()
    phone.button("Done").tap()
    phone.until(lambda: not phone.api(phone.night)["friends"]["next"]["real"])
    phone.button("Next game: Shithead").tap()
    expect(phone.button("I am")).to_be_visible()


def test_a_night_of_eight_with_two_real_tables_adds_up(browse):
    organiser = browse().become_guest("Olga").goto("/nights/new/")
    organiser.page.get_by_role("checkbox", name="Real cards or dice").check()
    organiser.page.get_by_role("radio", name="Shithead").tap()
    organiser.button("Open the night").tap()
    organiser.page.wait_for_url(re.compile(r"/n/\w+/$"))
    path = f"nights/{organiser.page.url.split('/')[-2]}/"
    guest = browse().become_guest("Ann")
    guest.api(f"{path}join/", "POST")
    guest.goto(organiser.page.url)
    organiser.button("Add by name").tap()
    for name in EIGHT[1:]:
        organiser.page.get_by_label("Their name").fill(name)
        organiser.page.keyboard.press("Enter")
    organiser.button("Close").tap()
    expect(organiser.page.get_by_text("8 players are in.")).to_be_visible()
    screen = browse(TV).goto(f"{organiser.page.url}screen/")
    organiser.button("Start round 1").tap()
    expect(screen.page.locator(".night-tables > li")).to_have_count(2)

    guest.page.wait_for_url(re.compile("/card/"))
    organiser.page.get_by_role("radio", name="Tables").tap()
    organiser.page.locator(f".night-tables a:not([href*='{guest.page.url.split('/')[-2]}'])").tap()
    expected = {}
    for phone in (guest, organiser):
        buttons = phone.page.locator(".pad-names button")
        expect(buttons).to_have_count(4)
        expected |= zip(buttons.all_inner_texts(), ("0", "4", "8", "12"), strict=True)
        for index in (3, 2, 1):
            buttons.nth(index).tap()
        phone.check()
        make_entry(phone, phone.button("Save the result"))
    expect(screen.page.get_by_text("Typed in")).to_have_count(2)
    rows = screen.page.locator(".standings li").all()
    assert {
        row.locator(".who b").inner_text(): row.locator(".score").inner_text() for row in rows
    } == expected
    assert sorted(expected) == sorted(EIGHT)

    organiser.page.get_by_role("link", name="Back to the night").last.tap()
    organiser.button("Start round 2").tap()
    guest.page.locator(".pad[data-status=playing]").wait_for()
    organiser.button("Scorecards: 2 results were typed in").tap()
    organiser.page.get_by_role("dialog").get_by_role("link").last.tap()
    organiser.button("More").tap()
    organiser.button("Correct the result").tap()
    organiser.page.get_by_role("radio", name="Only who lost").tap()
    organiser.page.locator(".pad-names button").last.tap()
    make_entry(organiser, organiser.button("Save the result"))
    all_sent(organiser)
    assert sorted(row["points"] for row in organiser.api(path)["standings"]) == [0, 0, 4, 8, 8, 8, 8, 12]


def test_a_player_takes_their_name_over_on_a_phone_of_their_own(browse):
    ann = open_pad(browse(), "Ann", "Gran")
    ann.button("Tally").tap()
    ann.page.locator(".tally").get_by_role("button", name="Gran").tap()
    ann.button("Hand the name over").tap()
    link = ann.page.get_by_label("The link", exact=True).input_value()
    ann.check()
    gran = browse().goto(link)
    gran.check()
    gran.button("I am Gran").tap()
    gran.page.locator(".night-list a").tap()
    turn(gran, "50")
    shows(ann, "50", "0")


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
@pytest.mark.parametrize("game", ["tenthousand", "mia", "shithead"])
def test_eight_players_fit_every_window(browse, game, locale):
    rules = {"tenthousand": {"take_over": True, "four_twos": True}, "mia": {"uncover": True}}.get(game, {})
    phone = open_pad(browse(PHONE, locale=locale), *EIGHT, game=game, **rules)
    for width, height in [(360, 550), (390, 844), (667, 375), (1280, 800)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert not phone.page.evaluate(SCROLLS), (width, height)
        phone.check(axe=height == 550)
        if height >= 550:
            expect(phone.page.locator(".pad-scores li, .pad-names button").last).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("game", ["tenthousand", "mia", "shithead"])
def test_every_word_is_translated(browse, game):
    phone = browse(SHORT_PHONE, locale=PSEUDO)
    found = faults(phone.goto("/pad/"))
    open_pad(phone, "Ned", "Humphrey", game=game)
    found += faults_with_each_dialog(phone)
    phone.api(f"{phone.card}entries/", "POST", seq=0, places=[1, 2])
    phone.page.locator(".ending").wait_for()
    found += faults(phone) + faults(phone.goto("/settings/"))
    assert not found, "\n".join(found)
