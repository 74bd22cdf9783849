import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE

pytestmark = pytest.mark.long

# Cards overlap, and their left edges always show.
EDGE = {"x": 15, "y": 30}


def hand(tab):
    return tab.page.get_by_role("group", name="Your hand").get_by_role("button")


def my_view(tab):
    frame = tab.frame()
    return frame["view"]["players"][frame["seat"]]


def play_by_touch(tab):
    choice = tab.page.locator(".mine [data-autofocus]").first
    lifts = choice.get_attribute("aria-pressed")
    choice.tap(position=EDGE)
    if lifts:
        tab.page.locator(".sh-actions .primary").tap()


def test_a_whole_match_is_played_by_touch_and_replayed(browse):
    tab = browse(PHONE)
    match_id = tab.open_table("shithead", rules={"hand_size": 7})
    tab.my_turn()
    tab.check()
    for turn, _ in enumerate(tab.turns()):
        if turn % 10 == 0:
            tab.check(axe=False)
        play_by_touch(tab)
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []

    tab.goto(f"/m/{match_id}/replay/#5")
    expect(tab.button(re.compile("^Pile"))).to_be_visible()
    tab.check()


def test_a_whole_match_is_played_by_keyboard_alone(browse):
    tab = browse(PHONE)
    tab.open_table("shithead", preset="hostel", rules={"hand_size": 7})
    turns = tab.turns()
    next(turns)
    tab.press(hand(tab).last)
    tab.press(tab.page.get_by_role("group", name="Your face-up cards").get_by_role("button").first)
    tab.press(tab.page.locator(".sh-actions .primary"))
    for _ in turns:
        # The focus is handed to a card that fits, or else to the one thing left to do.
        focused = tab.page.locator(".mine :focus")
        if focused.get_attribute("aria-pressed"):
            tab.page.keyboard.press("Enter")
            expect(focused).to_have_attribute("aria-pressed", "true")
        tab.page.keyboard.press("Enter")
    expect(tab.result).to_be_visible()
    assert tab.frame()["forfeits"] == []


def test_play_starts_at_the_deadline_when_one_player_never_confirms_the_swap(browse, embedded_site):
    sleeper, tab = embedded_site.guest(), browse(PHONE)
    match_id = tab.open_table("shithead", ["me", "open"], preset="hostel", clock=5)
    dealt = sleeper.join(match_id)
    expect(tab.page.locator(".sh-demand")).to_be_visible()
    view, seat = tab.frame()["view"], dealt["seat"]
    assert view["phase"] == "play"
    assert view["players"][seat]["face_up"] == dealt["view"]["players"][seat]["face_up"]


def test_two_taps_swap_a_card_from_the_hand_with_a_face_up_one(browse, embedded_site):
    tab = browse(PHONE)
    match_id = tab.open_table("shithead", ["me", "open"], preset="school", rules={"swap": True})
    embedded_site.guest().join(match_id)
    prompt, dealt = tab.my_turn(), my_view(tab)
    hand(tab).last.tap()
    tab.page.get_by_role("group", name="Your face-up cards").get_by_role("button").first.tap()
    tab.check()
    tab.button("Lay these face up").tap()
    tab.answered(prompt)
    expect(tab.page.get_by_text("Your choice is sealed")).to_be_visible()
    assert set(my_view(tab)["sealed"]) == {dealt["hand"][-1], *dealt["face_up"][1:]}


def test_blind_slots_are_alike_and_a_double_tap_on_a_ten_flips_one_card(sit_at):
    tab = sit_at("blind ten", quick=False, motion=True)
    slots = tab.page.get_by_role("group", name="Your blind cards").get_by_role("button")
    drawn = slots.evaluate_all("all => all.map((slot) => [slot.ariaLabel, slot.className + slot.innerHTML])")
    assert [label for label, _ in drawn] == ["Left blind card", "Middle blind card", "Right blind card"]
    assert len({look for _, look in drawn}) == 1

    box, before = slots.first.bounding_box(), tab.frame()["seq"]
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tab.page.get_by_text("It fits!")).to_be_attached()
    assert tab.my_turn() == before + 1
    assert my_view(tab)["blind"] == [1, 2]


def test_some_of_a_rank_can_be_chosen_and_a_card_that_does_not_fit_says_why(sit_at):
    tab = sit_at("three fives")
    prompt = tab.my_turn()
    hand(tab).and_(tab.button(re.compile(r"^3\b"))).tap(position=EDGE, force=True)
    expect(tab.page.locator("#toasts")).to_contain_text("does not fit")

    tab.button("5, 3 cards").tap(position=EDGE)
    expect(tab.button("Play 3 × 5")).to_be_visible()
    tab.page.get_by_role("group", name="Cards to play").get_by_role("button").first.tap()
    tab.button("Play 2 × 5").tap()
    tab.answered(prompt)
    assert [card[0] for card in tab.frame()["events"][0]["cards"]] == ["5", "5"]


def test_too_many_of_a_rank_for_a_switch_each_are_counted_out_by_colour(sit_at):
    tab = sit_at("seven kings", {**PHONE, "viewport": {"width": 360, "height": 550}})
    prompt = tab.my_turn()
    tab.button("king, 4 cards, attack").tap(position=EDGE)
    tab.button(re.compile("^One fewer .*(clubs|spades)")).tap()
    for _ in range(2):
        tab.button(re.compile("^One more .*(diamonds|hearts)")).tap()
    tab.check()
    tab.button("Play 5 × king").tap()
    tab.answered(prompt)
    assert sorted(card[1] in "CS" for card in tab.frame()["events"][0]["cards"]) == [False] * 2 + [True] * 3


def test_thirty_cards_and_eight_players_fit_a_phone(sit_at):
    tab = sit_at("thirty cards")
    labels = hand(tab).evaluate_all("all => all.map((bunch) => bunch.ariaLabel)")
    counts = [int(many[1]) if (many := re.search(r"(\d+) cards", label)) else 1 for label in labels]
    assert sum(counts) == my_view(tab)["hand_count"] >= 30
    for bunch in hand(tab).all():
        expect(bunch).to_be_in_viewport(ratio=1)
    tab.check()


def test_an_attack_shows_its_price_and_the_pile_can_be_looked_through(sit_at):
    tab = sit_at("attacked", DESKTOP)
    prompt, held = tab.my_turn(), my_view(tab)["hand_count"]
    expect(tab.page.locator(".centre")).to_contain_text("You must answer, or take 10 cards")
    expect(tab.page.locator(".centre")).to_contain_text(re.compile("clockwise", re.IGNORECASE))
    tab.button(re.compile("^Pile")).click()
    expect(tab.page.get_by_role("dialog").get_by_role("img").first).to_have_accessible_name(
        re.compile("^king")
    )
    tab.check()
    tab.page.keyboard.press("Escape")
    tab.button("Take 10 cards").click()
    tab.answered(prompt)
    assert my_view(tab)["hand_count"] > held


def test_the_stalemate_countdown_starts_at_thirty(sit_at):
    expect(sit_at("stalemate").page.get_by_text("Stalemate in 30")).to_be_visible()


def test_the_force_turns_over_the_top_of_the_stock(sit_at):
    tab = sit_at("open to the force")
    tab.button("Use the Force").tap()
    expect(tab.page.locator("#announcements")).to_contain_text("You used the Force and turned up")
