"""The browser's own check, with no WebCrypto, of a server that is honest and of one that is not."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import PHONE
from tests.support.patches import Expander
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long


@pytest.fixture
def visitor(browse):
    def open_tab():
        tab = browse(PHONE)
        tab.page.context.add_init_script("delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID")
        return tab

    return open_tab


def play_now(tab, title):
    tab.goto("/").button(f"Play now: {title}").tap()
    tab.page.wait_for_url("**/m/*/")
    tab.my_turn()
    return tab


def wait_for_a_friend(tab):
    tab.goto("/new/?game=mia").button("Open the table").tap()
    tab.page.wait_for_url("**/m/*/")
    assert tab.frame()["own_entropy"]
    return tab.match_id


def report(tab, outcome, *, resign=True):
    if resign:
        tab.api(f"matches/{tab.match_id}/resign/", "POST")
    expect(tab.result.locator(".fairness-outcome")).to_have_attribute("data-outcome", outcome)
    expect(tab.result.get_by_role("alert")).to_have_count(int(outcome == "fails"))
    with tab.page.expect_navigation():
        tab.result.get_by_role("link", name="Review").tap()
    return tab.page.get_by_role("region", name="Record")


def entropy_of(tab):
    return [len(sent) for sent in tab.api(f"matches/{tab.match_id}/record/")["entropy"]]


def test_play_now_adds_entropy_with_no_tap_and_the_check_outlasts_a_reload(visitor):
    tab = play_now(visitor(), "10,000")
    prompt = tab.my_turn()
    tab.button("Roll the dice").tap()
    tab.answered(prompt)
    tab.page.reload()
    found = report(tab, "holds")
    for words in (
        "hash that this browser saw",
        "is mixed in",
        "seats are as",
        "you were shown",
        "never looked",
    ):
        expect(found).to_contain_text(words)
    expect(found.get_by_role("table", name="Your 6 dice").get_by_role("row")).to_have_count(7)
    expect(found.get_by_role("row").last).to_contain_text("1.0")
    tab.check()
    assert entropy_of(tab) == [32, 0]


def test_a_host_and_a_friend_both_add_entropy_and_do_so_again_for_the_rematch(visitor):
    host, friend = visitor(), visitor()
    first = wait_for_a_friend(host)
    with friend.goto(f"/m/{first}/").page.expect_navigation():
        friend.button("Take a seat").tap()
    for rematch in (True, False):
        for tab in (host, friend):
            tab.page.locator(".seat").first.wait_for()
        for tab in (host, friend):
            report(tab, "holds", resign=tab is host)
        assert entropy_of(host) == [32, 32]
        for tab in (host, friend) if rematch else ():
            tab.goto(f"/m/{first}/")
            with tab.page.expect_navigation():
                tab.button(re.compile("[Rr]ematch")).tap()
    assert host.match_id != first


def test_a_table_that_was_left_held_is_dealt_when_its_page_opens(visitor):
    tab = visitor()
    tab.open_table("mia", hold=True)
    tab.my_turn()
    report(tab, "holds")


def test_a_browser_that_sent_nothing_says_so(visitor):
    tab = visitor()
    tab.open_table("mia")
    tab.my_turn()
    expect(report(tab, "open")).to_contain_text("This browser added no random number")


@pytest.mark.parametrize(
    ("cheat", "caught"),
    [
        ("Seed.objects.filter(match=match).update(hex='ab' * 32)", "does not fit the hash"),
        ("match.seats.update(entropy='')", "was left out of the deal"),
        ("match.seats.filter(user=None).update(entropy='ab')", "that no player sent"),
        (
            "draw = dealing.draw_seats; dealing.draw_seats = lambda *given: draw(*given)[::-1]",
            "seats are not as",
        ),
    ],
    ids=["another seed", "entropy dropped", "entropy made up", "seats swapped"],
)
def test_a_server_that_chooses_the_deal_after_seeing_the_entropy_is_caught(
    visitor, embedded_site, cheat, caught
):
    tab = visitor()
    match_id = wait_for_a_friend(tab)
    embedded_site.python(f"""
        from django.db import transaction
        from games.matches.setup import dealing, seating
        from games.matches.models import Match, Seed
        match = Match.objects.get(pk="{match_id}")
        with transaction.atomic():
            {cheat}
            seating.start_now(match.pk, match.host, "easy")
    """)
    tab.page.reload()
    tab.my_turn()
    expect(report(tab, "fails")).to_contain_text(caught)


def test_a_loaded_die_is_caught_at_its_step(visitor, embedded_site):
    tab = play_now(visitor(), "10,000")
    step = embedded_site.python(f"""
        from games.engine import referee
        from games.matches import moves, play
        from games.matches.log import reader
        from games.rules.tenthousand.actions import Roll
        from tests.rules.tenthousand.notation import Loaded
        match = reader.load("{tab.match_id}")
        table = match.position.match_state
        loaded = Loaded("123456" if match.chance().roll(1) != (1,) else "654321")
        assert play.store(moves.after(match, referee.act(table, table.to_act[0], Roll(), loaded)))
        result = match.seq + 1
    """)
    tab.page.reload()
    expect(report(tab, "fails")).to_contain_text(f"Step {step} has a card or die that the seed does not give")


def test_a_server_that_shows_one_hand_and_records_another_is_caught(visitor):
    tab, shown, expander = play_now(visitor(), "Shithead"), [], Expander()
    tab.page.locator(".sh-mine").wait_for()

    def swap_a_card(route, text):
        if (frame := expander.read(text))["type"] == "frame" and not shown:
            hand = frame["view"]["players"][frame["seat"]]["hand"]
            hand[0] = "3C" if hand[0] != "3C" else "4C"
            shown.append(frame["seq"])
        route.send(json.dumps(frame))

    tab.page.route_web_socket(
        re.compile("/ws/matches/"),
        lambda route: route.connect_to_server().on_message(partial(swap_a_card, route)),
    )
    tab.goto(tab.page.url).until(lambda: shown)
    expect(report(tab, "fails")).to_contain_text(f"At step {shown[0]} you were shown a card")
    assert tab.api(f"matches/{tab.match_id}/check/")["ok"]


@pytest.mark.parametrize("game", all_games())
def test_honest_matches_under_any_rules_raise_no_alarm(visitor, embedded_site, game):
    tab = visitor()
    matches = embedded_site.python(f"""
        from tests.browser.staging import finished_at_random
        result = [finished_at_random("{game}", number) for number in range(8)]
    """)
    for match_id in matches:
        record = tab.goto(f"/m/{match_id}/replay/").page.get_by_role("region", name="Record")
        expect(record).to_contain_text("Your browser found nothing wrong")
        expect(record).to_contain_text("as the seed gives them")


def test_play_now_is_not_listed_for_strangers(visitor):
    tab = play_now(visitor(), "Mia")
    assert tab.frame()["private"]
    assert tab.match_id not in [table["id"] for table in visitor().api("tables/")["live"]]


def test_a_player_whom_the_host_removed_does_not_accuse_the_server(visitor):
    host, friend = visitor(), visitor()
    match_id = host.open_table("mia", seats=["me", "open", "open"])
    with friend.goto(f"/m/{match_id}/").page.expect_navigation():
        friend.button("Take a seat").tap()
    friend.until(lambda: friend.frame()["own_entropy"])
    friend.goto("/rules/")
    host.api(f"matches/{match_id}/remove/", "POST", chair=1)
    host.api(f"matches/{match_id}/start/", "POST", fill="easy")
    host.api(f"matches/{match_id}/resign/", "POST")
    host.until(lambda: host.frame()["status"] == "finished")
    record = friend.goto(f"/m/{match_id}/replay/").page.get_by_role("region", name="Record")
    expect(record).to_contain_text("noted earlier is not checked")
    expect(record).to_contain_text("Your browser found nothing wrong")


@pytest.mark.parametrize(
    "meanwhile",
    [
        "from games.operations.backups import live_matches; live_matches.assume_played_on()",
        "leaving.vacate(match, match.host_id); seating.join(match.pk, match.host, entropy='0ddba11')",
    ],
    ids=["the open table is restored", "the seat is retaken on another device"],
)
@pytest.mark.parametrize("returns", ["during play", "after the end"])
def test_what_an_honest_server_did_while_the_browser_was_away_is_not_checked(
    start, browse, meanwhile, returns
):
    site = start(EmbeddedSite())
    tab = browse(PHONE, site=site)
    match_id = wait_for_a_friend(tab)
    tab.goto("/rules/")
    site.python(f"""
        from django.db import transaction
        from games.matches.setup import leaving, seating
        from games.matches.models import Match
        match = Match.objects.get()
        with transaction.atomic():
            {meanwhile}
            seating.start_now(match.pk, match.host, "easy")
    """)
    if returns == "after the end":
        tab.api(f"matches/{match_id}/resign/", "POST")
    tab.goto(f"/m/{match_id}/").my_turn()
    expect(report(tab, "open", resign=returns == "during play")).to_contain_text("earlier is not checked")
