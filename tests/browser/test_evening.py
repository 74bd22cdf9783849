"""An evening at a friends' table, as the room has it: phones, and a TV."""

import struct
from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.evening import (
    code_of,
    dealt_to,
    end_countdown,
    gather,
    join_by_code,
    next_game,
    open_table,
    play_out,
    switch_on_tv,
    tally_on,
    unhurried_site,
)
from tests.browser.support import SHORT_PHONE
from tests.browser.test_feel import WATCH_BUBBLES, heard
from tests.browser.test_fit import CHECKER
from tests.browser.test_nights import CUT_OFF
from tests.browser.test_pseudo_language import PSEUDO, faults
from tests.nights.counting import count_points
from tests.nights.evenings import MIA

pytestmark = pytest.mark.long

MOVING = "document.querySelector('.medal').getAnimations({ subtree: true }).length"
# This notes whether the mark moves, as soon as it is drawn.
NOTE_MOTION = f"""new MutationObserver(() => {{
    if (document.querySelector(".medal")) window.moved ||= {MOVING} > 0;
}}).observe(document.body, {{ childList: true, subtree: true }})"""


@pytest.fixture(scope="module")
def site():
    with unhurried_site() as site:
        yield site


@pytest.fixture
def browse(browse, site):
    return partial(browse, site=site)


def count_tally(frames):
    """It shares no code with the site's own count."""
    wins, losses = Counter(), Counter()
    for frame in frames:
        for player, place in zip(frame["players"], frame["places"], strict=True):
            alone = frame["places"].count(place) == 1
            wins[player["name"]] += alone and place == min(frame["places"])
            losses[player["name"]] += alone and place == max(frame["places"])
    return {
        name: (wins[name], losses[name], round(points, 1)) for name, points in count_points(frames).items()
    }


def names_in(frame):
    return [player["name"] for player in frame["players"]]


def loser_of(frame):
    return names_in(frame)[frame["places"].index(len(frame["places"]))]


def test_five_games_of_two_kinds_on_four_phones_and_a_tv(browse, site):
    ann, ben, cat = phones = gather(browse, "Ann", "Ben", "Cat")
    code = code_of(ann)
    tv = switch_on_tv(browse, code)
    ben.button("Rules, clock and forfeit").tap()
    ben.page.get_by_label("The loser…").fill("buys <b>crisps</b>")
    ben.page.keyboard.press("Enter")
    ben.button("Done").tap()
    ben.api(f"{ben.night}rounds/", "POST", game="shithead", preset="basic", rules={"packs": 1})

    # 1. Shithead. The host's second tap deals everyone in. A latecomer watches.
    ann.button("Start Shithead").tap()
    match_id = dealt_to(*phones)
    dev = join_by_code(browse, code, "Dev", SHORT_PHONE)
    expect(dev.page.get_by_text("You watch this game, and are dealt into the next.")).to_be_visible()
    expect(tv.page.locator(".seat")).to_have_count(3)
    expect(tv.page.locator(".mine")).to_have_count(0)
    played = [play_out(phones, match_id)]
    loser = loser_of(played[0])
    for screen in (*phones, dev, tv):
        yours = getattr(screen, "name", None) == loser
        expect(screen.page.locator(".ending h2")).to_have_text(
            f"{loser}, you’re the shithead!" if yours else f"{loser} is the shithead!"
        )
        expect(screen.page.locator(".forfeit")).to_have_text(f"{loser} buys <b>crisps</b>")
    expect(ann.result.locator(".fairness-outcome")).to_have_attribute("data-outcome", "holds")
    expect(ann.result.locator(".button.primary")).to_have_count(1)

    # 2. Shithead again. The latecomer need not tap, and the loser deals and wears the mark.
    next_game(ann, ben)
    expect(tv.page.get_by_role("timer")).to_contain_text("Waiting for Cat")
    cat.page.locator(".next-game .button.primary").dblclick()
    match_id = dealt_to(*(phones := [*phones, dev]))
    for screen in (*phones, tv):
        expect(screen.page.locator(".board .plate:has(.mark)")).to_have_attribute("data-speaker", loser)
    played.append(play_out(phones, match_id))
    assert names_in(played[1])[-1] == loser

    # 3. Mia with other rules. The server is killed during the countdown, and the loser opens by a tap.
    cat.button("Change the game").tap()
    cat.page.get_by_role("radio", name="Mia").check()
    cat.button("Rules: Classic").tap()
    cat.page.get_by_text("Every option").tap()
    cat.page.get_by_role("spinbutton", name="Lives").fill("1")
    cat.button("Save", exact=True).tap()
    cat.button("Done").tap()
    next_game(cat, dev)
    expect(dev.button("You’re ready")).to_be_visible()
    expect(cat.button("You’re ready")).to_be_visible()
    for screen in (*phones, tv):
        screen.expect_error("WebSocket|ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET")
    site.web.kill()
    site.web.start()
    next_game(ann, ben)
    match_id = dealt_to(*phones)
    [opener] = (phone for phone in phones if phone.name == loser_of(played[1]))
    opener.button("Roll").tap()
    opener.page.locator(".stage[data-seq='2']").wait_for()
    played.append(play_out(phones, match_id))

    # 4. The host goes home, and the table goes on.
    ann.button("Tally").tap()
    ann.button("Leave the table").tap()
    ann.button("Yes, do it").tap()
    expect(ann.button("Join the table")).to_be_attached()
    next_game(*(phones := [ben, cat, dev]))
    played.append(play_out(phones, dealt_to(*phones)))

    # 5. One of them is not ready, and the countdown deals without them.
    next_game(ben, cat)
    for phone in (ben, cat):
        expect(phone.button("You’re ready")).to_be_visible()
    end_countdown(site)
    match_id = dealt_to(*phones)
    expect(dev.button("Deal me in")).to_be_visible()
    played.append(play_out([ben, cat], match_id))

    assert [(frame["game"], len(frame["players"])) for frame in played] == [
        *[("shithead", 3), ("shithead", 4)],
        *[("mia", 4), ("mia", 3), ("mia", 2)],
    ]
    ben.result.wait_for()
    ben.button("Tally").tap()
    for screen in (ben, tv):
        screen.until(lambda screen=screen: tally_on(screen) == count_tally(played))
    assert all(phone.page.evaluate("window.neverReloaded") for phone in (ann, *phones))

    # The summary is a picture, and one tap makes it a club.
    ben.button("End the evening").tap()
    ben.button("Yes, do it").tap()
    expect(tv.page.locator(".night-loser")).to_be_visible()
    assert tv.page.evaluate(CUT_OFF) == []
    with cat.page.expect_download() as download:
        cat.page.get_by_role("link", name="Save the picture").tap()
    picture = download.value.path().read_bytes()
    assert (picture[1:4], struct.unpack(">I", picture[16:20])) == (b"PNG", (1080,))
    assert len(picture) > 20_000, "It is blank."
    cat.button("Make this a club").tap()
    expect(cat.page.get_by_role("heading", name="Cat and friends")).to_be_visible()
    league = cat.api(f"clubs/{cat.page.url.split('/')[-2]}/")["standings"]
    assert {row["name"]: (row["wins"], row["losses"], row["points"]) for row in league} == count_tally(played)
    cat.button("Play with friends").tap()
    expect(cat.button("Start Shithead")).to_be_visible()


def test_a_reload_or_another_page_leads_back_to_the_game(browse):
    ann, ben = phones = gather(browse, "Ann", "Ben", game="Mia")
    ann.api(f"{ann.night}rounds/", "POST", **MIA)
    next_game(ann)
    match_id = dealt_to(*phones)
    ben.goto("/").page.get_by_role("link", name="Table with friends").tap()
    assert dealt_to(ann.goto(f"/m/{match_id}/"), ben) == match_id
    play_out(phones, match_id)
    ann.page.reload()
    ben.result.get_by_role("link", name="Review").tap()
    expect(ben.page.get_by_role("region", name="Record")).to_contain_text("The seats were not drawn")
    next_game(ann)
    expect(ann.button("You’re ready")).to_be_visible()
    ann.page.reload()
    expect(ann.button("You’re ready")).to_be_visible()
    next_game(ben)  # whose phone has come back by itself
    assert dealt_to(*phones) != match_id


def test_a_phone_that_could_not_fetch_a_game_still_gets_it(browse):
    ann = open_table(browse, "Ann")
    ann.expect_error("ERR_FAILED")
    ann.page.route("**/game-mia-*.js", lambda route: route.abort())
    ann.page.reload()
    ann.page.get_by_role("radio", name="Mia").check()
    ann.button("Add a bot").tap()
    expect(ann.button("Easy bot")).to_be_visible()
    ann.page.unroute("**/game-mia-*.js")
    ann.button("Start Mia").tap()
    expect(ann.page.locator(".mia-centre")).to_be_visible()


def test_beside_a_tv_a_phone_shows_only_its_hand_and_shows_it_larger(browse):
    ann, ben = gather(browse, "Ann", "Ben")
    next_game(ann)
    match_id = dealt_to(ann, ben)
    card = ann.page.locator(".sh-bunch .card").first
    usual = card.bounding_box()["width"]
    ann.button("Menu").tap()
    ann.page.get_by_label("Show only my hand").check()
    ann.page.keyboard.press("Escape")
    expect(ann.page.locator(".seat, .centre")).to_have_count(0)
    ann.until(lambda: card.bounding_box()["width"] > 1.2 * usual)
    for game, controls in (("tenthousand", ".tt-tray"), ("mia", ".mia-coaster"), (None, None)):
        for size in ((360, 550), (390, 844), (667, 375)):
            ann.page.set_viewport_size({"width": size[0], "height": size[1]})
            assert ann.page.evaluate(CHECKER)["problems"] == [], size
        if game:
            ben.api(f"matches/{match_id}/resign/", "POST")
            ben.api(f"{ben.night}rounds/", "POST", game=game)
            next_game(ann, ben)
            match_id = dealt_to(ann, ben)
            expect(ann.page.locator(controls)).to_be_visible()
            expect(ann.page.locator(".seat")).to_have_count(0)


@pytest.mark.parametrize("motion", [True, False])
def test_the_ending_respects_reduced_motion_and_the_family_friendly_setting(browse, motion):
    with unhurried_site(TAPROOM_FAMILY_FRIENDLY="off" if motion else "on") as own:
        tab = browse(site=own, motion=motion)
        match_id = tab.open_table("shithead")
        tab.my_turn()
        tab.page.evaluate(NOTE_MOTION)
        tab.api(f"matches/{match_id}/resign/", "POST")
        expect(tab.page.locator(".medal .mark")).to_have_attribute("data-mark", "heap" if motion else "cap")
        assert ("shithead" in tab.result.inner_text().lower(), tab.page.evaluate("window.moved")) == (
            motion,
            motion,
        )
        tab.page.context.close()


@pytest.mark.parametrize("locale", ["en-GB", "de-DE", PSEUDO])
def test_a_full_table_fits_a_short_phone_and_a_tv_in_each_language(browse, site, locale):
    host, *others = players = [site.guest() for _ in range(7)]
    night = host.post("nights/", one_table=True, rounds=[MIA], clock=900, name="1").json()
    path, page = f"nights/{night['id']}/", f"/n/{night['id']}/"
    for player in others:
        player.post(f"{path}join/")
    host.post(f"{path}forfeit/", text="2" * 20 + " 3" * 20)
    phone, tv = (
        browse(SHORT_PHONE, locale=locale).goto(page),
        browse({"viewport": {"width": 1280, "height": 720}}, locale=locale),
    )
    tv.goto(f"{page}screen/")

    def faults_of(screen):
        found = faults(screen) if locale == PSEUDO else screen.problems(axe=locale == "en-GB")
        return [each for each in found if "--host" not in each]

    def inspect(*openers):
        for opener in (None, *openers):
            if opener:
                phone.page.locator(opener).tap()
            assert faults_of(phone) == [], opener
            if opener:
                phone.page.keyboard.press("Escape")
        assert tv.page.evaluate(CUT_OFF) == []
        assert faults_of(tv) == []

    inspect()
    phone.page.locator("[name=nickname]").fill("7" * 20)
    phone.page.locator(".lobby form .primary").tap()
    phone.page.locator(".lobby-code").wait_for()
    tally, chat, menu = (
        f".top-bar button:has([data-picture=icon-{icon}])" for icon in ("tally", "chat", "menu")
    )
    inspect(tally, chat, menu, ".lobby form .quiet", ".lobby-chairs li:first-child button")
    next_game(phone)
    phone.page.get_by_role("timer").wait_for()
    [match_id] = host.get(path).json()["tables"]
    for player in players:
        player.post(f"matches/{match_id}/join/")
    dealt_to(phone)
    inspect()
    assert phone.page.evaluate(CHECKER)["problems"] == []
    phone.api(f"matches/{match_id}/resign/", "POST")
    for player in others:
        player.post(f"matches/{match_id}/resign/")
    next_game(phone)
    phone.page.get_by_role("timer").wait_for()
    tv.page.locator(".ending").wait_for()
    inspect()
    assert phone.page.evaluate(CHECKER)["problems"] == []
    host.post(f"{path}finish/")
    phone.page.locator(".summary").wait_for()
    inspect(tally)


def test_the_home_page_hides_empty_lists_and_says_what_is_wrong_with_a_code(browse):
    tab = browse(SHORT_PHONE).goto("/")
    tab.expect_error(404)
    for typed, words in (("../", "Type the code"), ("0O1 IL5", "A code has 6 characters")):
        tab.page.get_by_label("A table’s code").fill(typed)
        tab.button("Join", exact=True).tap()
        expect(tab.page.locator(".toast")).to_contain_text(words)
    expect(tab.page.locator(".home .grid, .home .empty")).to_have_count(0)
    expect(
        tab.page.get_by_text("friends", exact=False).and_(tab.page.locator(".home .button"))
    ).to_have_count(3)


def test_a_bubble_leaves_the_code_readable(browse):
    ann, ben, _ = gather(browse, "Ann", "Ben", "Cat")
    ann.page.set_viewport_size({"width": 1280, "height": 800})
    ann.page.evaluate(WATCH_BUBBLES)
    ben.api(f"{ben.night}forfeit/", "POST", text="buys the next round")
    heard(ann, "buys the next round")
    expect(ann.page.locator(".bubble")).to_have_count(0)
    assert ann.page.evaluate("covered") == []
