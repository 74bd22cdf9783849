"""One phone that is passed round. No seat's secret is ever in the page while another has it."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.evening import code_of, join_by_code, unhurried_site
from tests.browser.one_phone import from_home
from tests.browser.support import SHORT_PHONE
from tests.browser.test_shithead import play_by_touch
from tests.support.patches import Expander
from tests.support.players import is_over

pytestmark = pytest.mark.long

NAMES = ("Ann", "Ben", "Cat")
LONG_ENOUGH = 60  # turns, after which the players resign one by one
EVERYTHING = """document.documentElement.outerHTML
    + JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state])"""
SUITS = {"C": ("clubs", "♣"), "D": ("diamonds", "♦"), "H": ("hearts", "♥"), "S": ("spades", "♠")}
RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


@pytest.fixture(scope="module")
def site():
    with unhurried_site() as site:
        yield site


def prefer(phone, game, **rules):
    """Make these the rules that the phone last chose."""
    phone.page.add_init_script(
        f"if (location.host) localStorage['taproom.table.{game}'] = '{json.dumps({'rules': rules})}'"
    )
    return phone


class Passed:
    """The phone, with every frame that its page has been sent."""

    def __init__(self, phone, game, **rules):
        self.phone, self.page, self.frames = phone, phone.page, []
        self._expander = Expander()
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        prefer(phone, game.lower(), **rules)
        from_home(phone, *NAMES, game=game, pass_round=True)
        self.stage = self.page.locator(".stage[data-status]")
        self.path = f"matches/{self.stage.get_attribute('data-match')}/"

    def _hear(self, text):
        if (message := self._expander.read(text))["type"] == "frame":
            self.frames.append(message)

    def frame(self, seat=None):
        return self.phone.api(self.path + ("" if seat is None else f"?seat={seat}"))

    def turns(self):
        """Yield the frame of whoever is to act, while the curtain still names them."""
        while not is_over(public := self.frame()):
            expect(self.stage).to_have_attribute("data-seq", str(public["seq"]))
            yield self.frame(public["to_act"][0])

    def take(self, own):
        if self.stage.get_attribute("data-seat") != str(own["seat"]):
            self.phone.button(f"I am {own['players'][own['seat']]['name']}").tap()
        self.page.locator(f".stage[data-seat='{own['seat']}'][data-prompt]:not([data-busy])").wait_for()

    def assert_sent_only_on_turn(self):
        private = [frame for frame in self.frames if frame["seat"] is not None]
        assert private
        assert all(frame["seat"] in frame["to_act"] for frame in private)


def cards_in(page, cards):
    """Return those of the cards that the page or its storage holds, as a picture, a code or in words."""
    text = page.evaluate(EVERYTHING)

    def ways(card):
        rank, (suit, sign) = card[0], SUITS[card[1]]
        in_words = rf"\b{RANKS.get(rank, rank)} of {suit}|\b{rank.replace('T', '10')}{sign}"
        return rf'(card|mini)-{card}\b|["\\:]{card}["\\]|{in_words}'

    return {card for card in cards if re.search(ways(card), text)}


def test_three_play_shithead_and_no_other_hand_is_ever_in_the_page(browse, site):
    table = Passed(browse(site=site), "Shithead", packs=1, hand_size=7, swap=True, jokers=False)
    phone, page, seen_by_all, shown = table.phone, table.page, set(), set()

    def assert_shows_only(holder):
        for seat, secrets in enumerate(hands):
            found = cards_in(page, secrets)
            assert seat == holder or not found, (seat, holder, found)
            shown.update(found)

    def go_away_and_back():
        page.goto("/rules/")
        page.go_back()

    for number, own in enumerate(table.turns()):
        seen_by_all.update(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(table.frame())))
        hands = [set(table.frame(seat)["view"]["players"][seat]["hand"]) - seen_by_all for seat in range(3)]
        if table.stage.get_attribute("data-seat") is None:
            assert_shows_only(None)
        table.take(own)
        page.keyboard.press("h")  # a screen reader's message must go with the hand
        assert_shows_only(own["seat"])
        if number in (1, 5):
            phone.check()
            for leave in (page.reload, go_away_and_back, phone.button("Hide my hand").tap):
                leave()
                phone.button("I am").wait_for()
                assert_shows_only(None)
                table.take(own)
        if number == 8:
            phone.button("Chat").tap()
            phone.button("Log", exact=True).tap()
            expect(page.locator(".log li").first).to_be_visible()
            assert_shows_only(own["seat"])
            phone.button("Close").tap()
        if number < 3:
            phone.button("Keep them as dealt").tap()
        elif number < LONG_ENOUGH:
            play_by_touch(phone)
        else:
            phone.button("Menu").tap()
            for label in ("Resign", "Yes, resign"):
                phone.button(label).tap()
        expect(table.stage).not_to_have_attribute("data-seq", str(own["seq"]))
    assert len(shown) > 9  # so the search can find a card
    table.assert_sent_only_on_turn()
    page.get_by_role("link", name="Review").tap()
    page.wait_for_url(re.compile("/replay/"))
    expect(page.get_by_role("region", name="Analysis")).to_be_visible()


def test_three_play_mia_and_the_dice_show_only_while_their_roller_holds_the_cup(browse, site):
    table = Passed(browse(SHORT_PHONE, site=site), "Mia", lives=1)
    phone, page = table.phone, table.page

    def shown_dice():
        text = page.evaluate(EVERYTHING)
        return set(re.findall(r"The dice show (\w+)", text)) | set(re.findall(r"You rolled (\w+)", text))

    for own in table.turns():
        view = own["view"]
        if table.stage.get_attribute("data-seat") is None and view["trail"]:
            expect(page.locator(".mia-coaster .die")).to_have_count(0)
            assert shown_dice() == set()
        table.take(own)
        if view["must_announce"]:
            expect(page.locator(".mia-coaster .die")).to_have_count(0)
            phone.check()
            phone.button("Hold to peek").hover()
            page.mouse.down()
            expect(page.locator(".mia-coaster .die")).to_have_count(2)
            roll = f"{max(view['dice'])}{min(view['dice'])}".replace("21", "Mia")
            expect(page.locator(".mia-tag")).to_have_text(roll)
            page.mouse.up()
            expect(page.locator(".mia-coaster .die")).to_have_count(0)
            page.locator(".mia-rung button:enabled").first.tap()
            page.locator(".mia-choices .primary").tap()
        else:
            assert view["dice"] is None
            phone.button("Liar!" if len(view["trail"]) > 2 else "Roll").last.tap()
        expect(table.stage).not_to_have_attribute("data-seq", str(own["seq"]))
    expect(phone.result).to_be_visible()
    table.assert_sent_only_on_turn()


def test_a_hand_is_hidden_at_once_even_with_no_signal(browse, site):
    table = Passed(browse(site=site), "Shithead", packs=1, jokers=False)
    table.take(own := next(table.turns()))
    hand = set(own["view"]["players"][own["seat"]]["hand"])
    assert cards_in(table.page, hand)
    table.phone.expect_error("ERR_INTERNET_DISCONNECTED|WebSocket")
    table.page.context.set_offline(True)
    table.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    table.phone.button("I am").wait_for()
    assert cards_in(table.page, hand) == set()


def test_ten_thousand_needs_no_curtain_and_mixes_with_another_phone_and_a_bot(browse, site):
    ann = prefer(browse(site=site), "tenthousand", six_alike=3000).goto("/")
    ann.button("With friends: 10,000").tap()
    ann.page.get_by_label("Your nickname").fill("Ann")
    ann.button("Add by name").tap()
    ann.page.get_by_label("Their name").fill("Gran")
    ann.button("Add", exact=True).tap()
    ann.button("Close").tap()
    ann.button("Add a bot").tap()
    ben = join_by_code(lambda device: browse(device, site=site), code_of(ann), "Ben")
    expect(ann.page.locator(".lobby-chairs b")).to_have_count(4)
    ann.button("Start 10,000").tap()
    path = f"matches/{ann.page.locator('.stage[data-status=playing]').get_attribute('data-match')}/"
    played = set()
    while len(played) < 3:
        frame = ann.api(path)
        name = frame["players"][frame["to_act"][0]]["name"]
        if name == "Easy bot":
            ann.page.wait_for_timeout(50)
            continue
        phone = ben if name == "Ben" else ann
        stage = phone.page.locator(f".stage[data-seq='{frame['seq']}'][data-prompt]:not([data-busy])")
        expect(stage).to_have_attribute("data-seat", str(frame["to_act"][0]))
        assert frame["deadline"] is None
        if frame["view"]["roll"]:
            phone.page.locator(".tt-worth button").tap()
        phone.button("Bank" if frame["view"]["roll"] else "Roll the dice").tap()
        expect(phone.page.locator(f".stage[data-seq='{frame['seq']}']")).to_have_count(0)
        played.add(name)
    expect(ann.page.locator(".curtain")).to_have_count(0)


def test_a_night_has_no_clock_on_a_shared_phone_until_its_organiser_wants_one(browse, site):
    ann = browse(site=site).become_guest("Ann").goto("/nights/new/")
    ann.button("Open the night").tap()
    ann.page.wait_for_url(re.compile(r"/n/\w+/$"))
    path = f"nights/{ann.page.url.split('/')[-2]}/"
    ann.api(f"{path}players/", "POST", name="Gran")
    ann.page.get_by_role("radio", name="Settings").tap()
    ann.page.get_by_role("radio", name="1 min").tap()
    ann.until(lambda: ann.api(path)["clock"] == 60)
    assert not ann.api(path)["always_timed"]
    ann.page.get_by_role("checkbox", name="Use the clock on shared phones too").tap()
    ann.until(lambda: ann.api(path)["always_timed"])


def test_the_call_to_the_new_table_does_not_load_it_a_second_time(browse, site):
    phone, loads = browse(site=site).become_guest("Ann"), []

    def load_slowly(route):
        loads.append(route.request.url)
        time.sleep(1)  # the call arrives meanwhile
        route.continue_()

    phone.page.route(re.compile(r"/[mn]/\w+/$"), load_slowly)
    from_home(phone, *NAMES, game="Shithead", pass_round=True).button("I am").wait_for()
    assert len(loads) == 1
