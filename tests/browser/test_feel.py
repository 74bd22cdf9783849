"""Bubbles, a card chosen while waiting, keys, vibration and the screen's lock, which every table has."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.evening import move
from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.support.players import is_over

pytestmark = pytest.mark.long

WATCH_BUBBLES = Path(__file__).with_name("bubbles.js").read_text()
FAKE_PHONE = """
    window.buzzes = window.locks = 0;
    Navigator.prototype.vibrate = () => ++buzzes;
    WakeLock.prototype.request = async () => (locks++, { released: false, release: () => locks-- });
"""


def two_at_a_table(browse, game, device=PHONE, bots=0, **terms):
    """Only the first of them has the table's page open."""
    ann, ben = browse(device).become_guest("Ann"), browse().become_guest("Ben")
    seats = ["me", "open", *["bot:easy"] * bots]
    match_id = ann.api("matches/", "POST", game=game, seats=seats, clock=900, private=True, **terms)["id"]
    ben.api(f"matches/{match_id}/join/", "POST")
    return ann, ben, match_id


def open_page(tab, match_id):
    heard = []
    tab.page.once("websocket", lambda socket: socket.once("framereceived", lambda text: heard.append(text)))
    tab.goto(f"/m/{match_id}/").until(lambda: heard)
    tab.page.evaluate(WATCH_BUBBLES)


def heard(tab, text):
    tab.page.wait_for_function("(text) => bubbles.some((each) => each.includes(text))", arg=text)


@pytest.mark.parametrize("game", all_games())
def test_a_bubble_covers_no_hand_and_no_control_even_at_a_full_table_on_a_short_phone(browse, game):
    ann, ben, match_id = two_at_a_table(browse, game, SHORT_PHONE, bots=6)
    open_page(ann, match_id)
    for text in ("😈", "Is that all you’ve got?", "<b>Bold</b> " + "and so on " * 28):
        ben.api(f"matches/{match_id}/chat/", "POST", text=text)
        heard(ann, text[:20])
        for tab in (ann, ben):
            move(tab, match_id)
        expect(ann.page.locator(".bubble")).to_have_count(0)
    ann.button("Chat").tap()
    ann.button("🍻").tap()
    heard(ann, "Ann 🍻")
    assert ann.page.evaluate("covered") == []


def test_bubbles_come_after_the_end_too_but_not_from_the_blocked_or_once_switched_off(browse):
    ann, ben, match_id = two_at_a_table(browse, "mia")
    ben.api(f"matches/{match_id}/chat/", "POST", text="Before the page opened")
    open_page(ann, match_id)

    def say(text, shown=True):
        ben.api(f"matches/{match_id}/chat/", "POST", text=text)
        if shown:
            expect(ann.page.locator(".chat-lines")).to_contain_text(text)

    def switch():
        ann.button("Menu").tap()
        ann.page.get_by_label("Speech bubbles").tap()
        ann.page.keyboard.press("Escape")

    switch()
    say("While they were off")
    switch()
    ann.api("blocks/", "POST", username=(username := ben.api("me/")["username"]))
    say("While blocked", shown=False)
    ann.api(f"matches/{match_id}/chat/", "POST", text="Quiet")
    heard(ann, "Quiet")
    assert ann.page.evaluate("bubbles") == ["Ann Quiet"]
    ann.api(f"blocks/{username}/", "DELETE")
    ann.api(f"matches/{match_id}/resign/", "POST")
    ann.result.wait_for()
    say("Good game!")
    heard(ann, "Ben Good game!")


def test_a_card_chosen_while_waiting_is_played_only_if_it_still_fits(browse):
    outcomes = set()
    while len(outcomes) < 2:
        ann, ben, match_id = two_at_a_table(browse, "shithead", preset="basic", rules={"swap": False})
        ann.goto(f"/m/{match_id}/")
        while len(outcomes) < 2 and not is_over(frame := ann.frame()) and frame["view"]["stock_count"]:
            if frame["prompt"] is not None:
                move(ann, match_id)
                continue
            ann.page.locator(f".screen[data-seq='{frame['seq']}']:not([data-busy])").wait_for()
            lowest = ann.page.locator(".sh-bunch").first
            for chosen in ("true", "false", "true"):  # a second tap takes the choice back
                lowest.tap()
                expect(lowest).to_have_attribute("aria-pressed", chosen)
            hand = frame["view"]["players"][frame["seat"]]["hand"]
            move(ben, match_id)
            while ben.api(f"matches/{match_id}/")["to_act"] == frame["to_act"] and not own_steps(ann, frame):
                move(ben, match_id)  # a burn gives him another go
            ann.page.locator(".sh-bunch[aria-pressed=true]").wait_for(state="detached")
            outcomes.add(premove_outcome(ann, frame, hand[0]))


def own_steps(ann, before):
    steps = ann.api(f"matches/{before['id']}/replay/?as={before['seat']}")["steps"]
    return [step for step in steps[before["seq"] :] if step["actor"] == before["seat"]]


def premove_outcome(ann, before, card):
    ann.page.locator(".screen:not([data-busy])").wait_for()
    if own := own_steps(ann, before):
        assert card in own[0]["events"][0]["cards"]
        return "played"
    assert not [
        each for each in ann.frame()["legal"] if each["type"] == "play" and each["cards"][0][0] == card[0]
    ]
    expect(ann.page.locator(".sh-bunch.playable, .sh-actions .button").first).to_be_visible()
    return "dropped"


@pytest.mark.parametrize(
    ("game", "middle", "held"),
    [
        ("shithead", "Pile: ", "Your hand: "),
        ("mia", "claim", "6 lives"),
        ("tenthousand", "This turn", "Score: 0"),
    ],
)
def test_keys_read_the_table_out_and_the_question_mark_lists_them(browse, game, middle, held):
    ann, _, match_id = two_at_a_table(browse, game, DESKTOP)
    open_page(ann, match_id)
    said = ann.page.locator("#announcements p")
    for key, words in (("p", middle), ("H", held), ("s", "Ben: "), ("c", "minutes left")):
        ann.page.keyboard.press(key)
        expect(said.filter(has_text=words).last).to_be_attached()
    ann.page.keyboard.press("?")
    expect(ann.page.get_by_role("dialog").locator("kbd").first).to_have_text("P")
    ann.check()
    ann.page.get_by_label("Use the keys that read out").uncheck()
    ann.page.keyboard.press("Escape")
    ann.page.evaluate("document.querySelector('#announcements').replaceChildren()")
    ann.page.keyboard.press("s")
    ann.button("Chat").click()
    ann.page.get_by_label("Say something").press_sequentially("s?")
    expect(ann.page.get_by_label("Say something")).to_have_value("s?")
    expect(said).to_have_count(0)


def test_the_screen_stays_on_my_turn_can_buzz_and_sound_is_one_tap_away(browse):
    ann, ben, match_id = two_at_a_table(browse, "mia")
    ann.page.add_init_script(FAKE_PHONE)
    open_page(ann, match_id)
    ann.button("Sound").tap()
    expect(ann.button("Sound")).to_have_attribute("aria-pressed", "true")

    def pass_the_turn_round():
        for tab in (ann, ben):
            while (frame := move(tab, match_id))["prompt"] is not None:
                pass
            ann.page.locator(f".screen[data-seq='{frame['seq']}']").wait_for()

    pass_the_turn_round()
    assert ann.page.evaluate("[locks, buzzes]") == [1, 0]
    ann.button("Menu").tap()
    ann.page.get_by_label("Vibrate").check()
    pass_the_turn_round()
    ann.page.wait_for_function("() => buzzes > 0")
    ann.api(f"matches/{match_id}/resign/", "POST")
    ann.page.wait_for_function("() => locks === 0")


def test_play_now_remembers_how_many_bots_and_home_shows_progress(browse):
    tab = browse(SHORT_PHONE).goto("/")
    expect(tab.page.get_by_role("region", name="Your progress")).to_have_count(0)
    match_id = tab.open_table("mia")
    tab.api(f"matches/{match_id}/resign/", "POST")
    expect(tab.goto("/").page.get_by_role("region", name="Your progress")).to_contain_text(
        "Practice rating: Mia"
    )
    for _ in range(2):
        tab.button("One bot more").tap()
    tab.page.reload()
    tab.check()
    tab.button("Play now: Mia").tap()
    expect(tab.page.locator(".seat")).to_have_count(3)
