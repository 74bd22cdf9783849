"""House rules, from the form to the end of a match, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE
from tests.browser.test_german import move_in_shithead
from tests.browser.test_mia import rungs
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long


def start_from_form(tab, game, preset, *variations, bots=1, **numbers):
    page = tab.goto(f"/new/?game={game}").page
    for player in range(2, 2 + bots):
        if player > 2:
            tab.button("One player more").tap()
        page.get_by_label(f"Player {player}").select_option("bot:medium")
    page.get_by_role("radio", name=re.compile(f"^{preset}")).tap()
    for variation in variations:
        page.locator(".variations").get_by_label(variation, exact=True).tap()
    page.get_by_text("Every option").tap()
    for label, value in numbers.items():
        page.get_by_label(label, exact=True).fill(str(value))
    tab.check()
    tab.button("Start the match").tap()
    page.wait_for_url("**/m/*/")


def ends_checked(tab):
    expect(tab.result.locator(".fairness-outcome")).to_have_attribute("data-outcome", "holds")
    assert tab.frame()["forfeits"] == []


def test_basic_with_jokers_is_played_to_the_end(browse):
    tab = browse(PHONE)
    start_from_form(tab, "shithead", "Basic", "Jokers dump the pile")
    for turn, _ in enumerate(tab.turns()):
        if turn % 10 == 0:
            tab.check(axe=False)
        frame = tab.frame()
        if frame["view"]["phase"] == "swap":
            tab.button("Keep them as dealt").tap()
        elif len(frame["legal"]) > 1 and all(action["type"] == "pickup" for action in frame["legal"]):
            tab.button(re.compile("^Pick up")).tap()
            tab.page.locator(".sh-bunch.playable").first.tap()
        else:
            move_in_shithead(tab, frame)
    ends_checked(tab)
    assert {"XB", "XR"} < set(tab.api(f"matches/{tab.match_id}/record/")["deck"])


def test_zilch_with_taking_over_is_played_to_the_end(browse):
    tab, offers = browse(PHONE), 0
    start_from_form(tab, "tenthousand", "Zilch", "Taking over")
    for _ in tab.turns():
        tab.check(axe=False)
        view = tab.frame()["view"]
        if view["roll"]:
            tab.button("Take all").tap()
        offers += bool(view["offer"])
        banks = view["roll"] and view["banking"][0] != "too_little"
        tab.button(re.compile("^Take over" if view["offer"] else "^Bank" if banks else "^Roll")).tap()
    ends_checked(tab)
    actions = tab.api(f"matches/{tab.match_id}/record/")["actions"]
    assert sum(each["type"] == "take_over" and each["source"] == "player" for each in actions) == offers > 0


def test_mia_with_a_second_roll_and_uncovering_is_played_to_the_end(browse):
    tab = browse(PHONE)
    start_from_form(tab, "mia", "Classic", "Second roll", "Uncover Mia", Lives=4)
    for _ in tab.turns():
        tab.check(axe=False)
        if tab.frame()["view"]["must_announce"] and not tab.button(re.compile("^Roll again")).count():
            rungs(tab).last.tap()
            tab.button("Claim Mia and lift the cup").tap()
        else:
            tab.button(re.compile("^Roll")).tap()
    ends_checked(tab)
    log = " ".join(
        line for step in tab.api(f"matches/{tab.match_id}/log/")["results"] for line in step["log"]
    )
    assert ("rolled again, without looking" in log, "lifted the cup" in log) == (True, True)


def test_a_pick_up_asks_which_face_up_card_goes_with_it_and_can_be_called_off(sit_at):
    tab = sit_at("a card to take")
    before = tab.frame()
    card = before["view"]["players"][before["seat"]]["face_up"][-1]
    for button in ("Pick up", "Cancel", "Pick up"):
        tab.button(re.compile(f"^{button}")).tap()
    assert tab.frame()["seq"] == before["seq"]
    tab.page.locator(".sh-bunch").last.tap()
    tab.answered(before["prompt"])
    assert card in tab.frame()["view"]["players"][before["seat"]]["hand"]


def test_a_dump_is_named_and_a_joker_answers_it(sit_at):
    tab = sit_at("dumped on")
    expect(tab.page.locator(".sh-demand")).to_contain_text("You must answer, or take the pile")
    tab.button(re.compile("joker, dump$")).press("Enter")
    tab.button("Play the joker").tap()
    expect(tab.page.locator(".sh-demand")).to_contain_text(re.compile("visitor.* must answer"))


def test_an_offer_says_what_it_is_worth_and_a_key_takes_it(sit_at):
    tab = sit_at("a rich offer")
    prompt, offer = tab.my_turn(), tab.frame()["view"]["offer"]
    expect(tab.button(re.compile("^Take over"))).to_contain_text(
        f"{offer['points']:,}, with {offer['dice']} di"
    )
    tab.page.keyboard.press("t")
    tab.answered(prompt)
    assert tab.frame()["events"][0]["type"] == "took_over"


def test_hot_dice_that_must_be_rolled_say_so(sit_at):
    tab = sit_at("hot dice to roll")
    tab.button("Take all").tap()
    expect(tab.button(re.compile("^Bank.*you must roll"))).to_have_attribute("aria-disabled", "true")


def test_a_seat_that_resigns_is_told_that_it_has_left_and_the_others_play_on(browse):
    leaver, others = browse(PHONE), [browse(PHONE), browse(PHONE)]
    match_id = leaver.open_table("shithead", ["me", "open", "open"])
    for other in others:
        other.join(match_id)
    leaver.api(f"matches/{match_id}/resign/", "POST")
    expect(leaver.page.locator(".mine")).to_contain_text("Your cards have been set aside.")
    others[0].button(re.compile("^Burnt")).tap()
    expect(others[0].page.get_by_role("dialog")).to_contain_text("Set aside")
    leaver.check()


# The form


def chosen_preset(tab):
    return tab.page.locator(".presets label:has(:checked)")


def test_a_mix_is_named_saved_and_shared_as_a_link_that_fills_in_a_strangers_form(browse):
    tab, name = browse(PHONE, permissions=["clipboard-read", "clipboard-write"]), "Dog & <b>Duck</b>"
    page = tab.goto("/new/?game=shithead").page
    page.get_by_role("radio", name=re.compile("^Basic")).tap()
    for variation in ("Jokers dump the pile", "Sevens ask for lower"):
        page.get_by_label(variation).tap()
    tab.button("Save these rules").tap()
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(tab.button(name, exact=True)).to_have_attribute("aria-pressed", "true")
    tab.button("Copy a link to them").tap()
    link = page.evaluate("navigator.clipboard.readText()")

    friend = browse(PHONE).goto(link[link.index("/new/") :] + "&fbclid=1")
    expect(friend.page.locator(".link-notice")).to_have_text(f"The link has filled in the rules: {name}.")
    friend.check()
    friend.button("Open the table").tap()
    friend.page.wait_for_url("**/m/*/")
    rules = friend.api(f"matches/{friend.match_id}/rules/")
    assert (rules["preset"], rules["rules"]["joker"], rules["rules"]["powers"]["7"]) == (
        "basic",
        "dump",
        "lower",
    )

    tab.goto("/new/?game=shithead").button(name, exact=True).tap()
    expect(chosen_preset(tab)).to_contain_text("Basic")
    tab.button(f"Delete “{name}”").tap()
    tab.button("Yes, delete").tap()
    expect(tab.button(name)).to_have_count(0)


def test_a_link_says_what_it_could_not_fill_in(browse):
    tab = browse(PHONE).goto("/new/?game=MIA&preset=Maexchen&Uncover=TRUE&toasts=3&claims=shout")
    expect(tab.page.locator(".link-notice")).to_contain_text("no such rule: toasts=3, claims=shout")
    expect(chosen_preset(tab)).to_contain_text("Mäxchen")
    expect(tab.page.locator(".variations").get_by_label("Uncover Mia")).to_be_checked()


def test_play_now_deals_the_hosts_rules_until_the_player_chooses_their_own(browse, start):
    site = start(EmbeddedSite())
    choose = """
        from config.site.models import Site
        dealt = {{"tenthousand": {{"preset": "{}", "rules": {{}}}}}}
        Site.objects.update_or_create(defaults={{"play_now": dealt}})
    """
    tab = browse(PHONE, site)

    def play_now():
        tab.goto("/").button("Play now: 10,000").tap()
        tab.page.wait_for_url("**/m/*/")
        return tab.frame()["preset"]

    site.python(choose.format("zilch"))
    expect(tab.goto("/").page.locator(".dealt")).to_have_text("Played here: Zilch")
    assert play_now() == "zilch"

    start_from_form(tab, "tenthousand", "Classic")
    assert play_now() == "classic"

    start_from_form(tab, "tenthousand", "Zilch")
    site.python(choose.format("farkle"))
    assert play_now() == "farkle"


@pytest.mark.parametrize(
    ("locale", "game", "words", "found"),
    [
        ("en-GB", "shithead", "Slap", ["Jumping in", "Adding a drawn card"]),
        ("en-GB", "shithead", " snap! ", ["Jumping in", "Adding a drawn card"]),
        ("en-GB", "tenthousand", "five dice", ["Number of dice", "Short straight"]),
        ("de", "tenthousand", "FÜNF Würfel", ["Anzahl der Würfel", "Kleine Straße", "Fünf gleiche"]),
        ("en-GB", "mia", "no such thing", []),
    ],
)
def test_options_are_found_by_the_words_that_people_use(browse, locale, game, words, found):
    page = browse(PHONE, locale=locale).goto(f"/new/?game={game}").page
    page.get_by_role("searchbox").fill(words)
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".option-group label")).to_have_text([re.compile(f"^{label}") for label in found])
    expect(page.locator("details[open] > summary")).to_contain_text(f"{len(found)} Option", ignore_case=True)
    assert "/new/" in page.url


def test_the_form_of_a_slow_match_says_whom_jumping_in_rewards(browse):
    tab = browse(PHONE).goto("/new/?game=shithead")
    caution = tab.page.get_by_text("reward whoever is online")
    tab.page.get_by_role("radio", name=re.compile("^Lively")).tap()
    expect(caution).to_have_count(0)
    tab.page.get_by_text("More", exact=True).tap()
    tab.page.get_by_label("Every clock").select_option("86400")
    expect(caution).to_have_count(1)
    tab.check()
    tab.page.get_by_role("radio", name=re.compile("^Hostel")).tap()
    expect(caution).to_have_count(0)


def test_from_memory_the_log_has_one_step_until_the_end_and_more_table_cards_are_checked(browse):
    tab = browse(DESKTOP | {"has_touch": True})
    start_from_form(tab, "shithead", "Hostel", "Remember what was picked up", **{"Table cards": 5})
    for turn, _ in enumerate(tab.turns()):
        if turn == 5:
            tab.page.reload()
            tab.my_turn()
        assert tab.page.locator(".log li").count() == tab.page.locator(".ticker p").count() == 1
        move_in_shithead(tab, tab.frame())
    ends_checked(tab)
    expect(tab.page.locator(".log li").nth(min(199, tab.frame()["seq"] - 1))).to_be_attached()


def test_five_dice_in_equal_turns_are_played_to_the_end(browse):
    tab = browse(PHONE)
    start_from_form(
        tab, "tenthousand", "Classic", "Five dice, with short straights", "Equal turns", Target=2000
    )
    for _ in tab.turns():
        tab.check(axe=False)
        if roll := tab.frame()["view"]["roll"]:
            expect(tab.page.locator(".tt-aside > span")).to_have_count(5)
            tab.button("Take all").tap()
        tab.button(re.compile("^Bank" if roll else "^Roll")).tap()
    ends_checked(tab)
    expect(tab.result).to_contain_text("as many turns")


def test_mia_with_raising_unseen_ends_with_the_first_player_out(browse):
    tab = browse(PHONE)
    start_from_form(tab, "mia", "Classic", "Raising unseen", "First out loses", bots=2)
    for _ in tab.turns():
        tab.check(axe=False)
        if rungs(tab).count():
            rungs(tab).first.tap()
            tab.button(re.compile("^(Claim|Raise to) ")).tap()
        else:
            tab.button(re.compile("^Liar" if tab.frame()["view"]["claim"] else "^Roll")).first.tap()
    ends_checked(tab)
    assert tab.frame()["view"]["lives"].count(0) == 1
