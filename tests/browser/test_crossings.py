"""What people see where features meet, and that no page leaves them stuck."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PASSWORD, SHORT_PHONE
from tests.browser.test_nights import PROJECTOR, play, scan, wait_for_the_deal
from tests.nights.evenings import MIA
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long


def open_night(tab, rounds=2, **terms):
    night = tab.become_guest("Olga").api("nights/", "POST", name="Thursday", rounds=[MIA] * rounds, **terms)
    return f"nights/{night['id']}/", f"/n/{night['id']}/"


def fail_once(tab, pattern):
    tab.expect_error("ERR_FAILED")
    tab.page.route(pattern, lambda route: route.abort(), times=1)


def test_a_held_place_and_a_place_at_the_front_are_shown_with_a_way_to_leave(browse, start):
    site = start(EmbeddedSite())
    ann, bob, cat = (browse(SHORT_PHONE, site).sign_up(name) for name in ("ann", "bob", "cat"))
    ann.api("queue/", "POST", games=["mia"], max_players=2)
    match_id = bob.api("matches/", "POST", game="mia", seats=["me", "user:ann"], ranked=True)["id"]
    ann.api(f"matches/{match_id}/join/", "POST")
    cat.api("queue/", "POST", games=["mia"], max_players=2)
    cat.goto("/ranked/")
    expect(ann.goto(f"/m/{match_id}/").page.get_by_text("is held while you play")).to_be_visible()
    ann.check()

    bob.api(f"matches/{match_id}/resign/", "POST")
    with ann.page.expect_navigation():
        ann.button("Join the match").tap()
    cat.button("Turn it down").tap()
    expect(ann.page.get_by_text("You are back in the ranked queue")).to_be_visible()
    ann.check()
    ann.button("Leave the queue").tap()
    expect(ann.page.get_by_role("link", name="Ranked play")).to_be_visible()
    assert ann.api("queue/")["status"] == "idle"


def test_a_challenge_that_waits_for_a_busy_player_says_only_that(member):
    ann, bob, cat = member(), member(), member()
    waiting, playing = (
        ann.api("matches/", "POST", game="mia", seats=["me", f"user:{tab.name}"])["id"] for tab in (bob, cat)
    )
    cat.api(f"matches/{playing}/join/", "POST")
    room = bob.goto(f"/m/{waiting}/").page.locator(".baize")
    expect(room).to_contain_text("starts when everyone is here")
    bob.api(f"matches/{waiting}/join/", "POST")
    expect(room).to_contain_text("Waiting for a player to finish another match")
    expect(room).not_to_contain_text("starts when everyone is here")


def test_the_countdown_back_to_the_night_does_not_cancel_a_slow_move_to_the_next_table(browse):
    api, link = open_night(organiser := browse())
    slow, other = (scan(browse, link, name) for name in ("Sam", "Kim"))
    [first] = organiser.api(f"{api}next/", "POST", round=1)["tables"]
    wait_for_the_deal([slow, other])
    slow.goto(f"/m/{first}/")  # only a match's own page loads another page for the next table
    play([slow, other])
    expect(slow.page.get_by_role("link", name="Back to the night")).to_be_visible()

    held, asked = [], []
    slow.page.on("request", lambda request: request.is_navigation_request() and asked.append(request.url))
    slow.page.route(re.compile(r"/m/\w+/$"), lambda route: held.append(route), times=1)
    [table] = organiser.api(f"{api}next/", "POST", round=2)["tables"]
    other.page.wait_for_timeout(11_000)
    held[0].continue_()
    slow.page.wait_for_url(f"**/m/{table}/")
    assert asked == [slow.page.url]


def test_dropping_the_last_round_asks_first_and_final_standings_say_nothing_of_sitting_out(browse):
    organiser = browse(SHORT_PHONE).goto("/nights/new/")
    organiser.page.get_by_label("Your nickname").fill("Olga")
    organiser.button("Drop round 3").tap()
    organiser.button("Open the night").tap()
    organiser.page.wait_for_url("**/n/**")
    api = f"nights/{organiser.page.url.split('/')[-2]}/"
    assert organiser.api(api)["organisers"][0]["name"] == "Olga"
    players = [browse().become_guest(name) for name in ("Sam", "Kim")]
    for player in players:
        player.api(f"{api}join/", "POST")
    organiser.api(f"{api}next/", "POST", round=1)
    organiser.api(f"{api}time/", "POST", round=1, now=True)
    players[0].api(f"{api}rest/", "POST")
    expect(organiser.page.get_by_text("sitting out")).to_be_visible()

    organiser.page.get_by_role("radio", name="Rounds").check()
    organiser.button("Drop round 2").tap()
    expect(organiser.page.get_by_role("dialog")).to_contain_text("the night ends at once")
    assert organiser.api(api)["status"] == "playing"
    organiser.button("End the night").tap()
    expect(organiser.page.get_by_text("Final standings")).to_be_visible()
    organiser.page.get_by_role("radio", name="Standings").check()
    expect(organiser.page.get_by_role("list", name="Standings")).not_to_contain_text("sitting out")


def test_a_player_takes_over_from_an_organiser_whose_phone_is_dead(browse, embedded_site):
    api, link = open_night(browse())
    player, _other = (scan(browse, link, name, SHORT_PHONE) for name in ("Sam", "Kim"))
    embedded_site.python(f"""
        from games.nights.models import Night
        result = Night.objects.filter(pk="{api.split("/")[1]}").update(touched_at="2020-01-01T00:00Z")
    """)
    expect(player.page.get_by_text("seems to be away")).to_be_visible()
    player.check()
    player.button("Take over the night").tap()
    player.button("Yes, do it").tap()
    expect(player.button("Start round 1")).to_be_visible()


def test_the_big_screen_calls_each_namesake_by_one_name_and_counts_those_it_leaves_out(browse):
    api, link = open_night(organiser := browse(), table_size=5, clock=600)
    players = [browse().become_guest("sam") for _ in range(10)]
    for player in players:
        player.api(f"{api}join/", "POST")
    organiser.api(f"{api}next/", "POST", round=1)
    for player in players:
        player.api(f"matches/{player.api(api)['my_match']}/join/", "POST")
    screen = browse(PROJECTOR).goto(f"{link}screen/").page
    expect(screen.locator(".big-strip .marked")).to_contain_text("and 2 more")
    expect(screen.locator(".plate-name")).to_have_count(5)
    tables = [{each["name"] for each in table["players"]} for table in organiser.api(api)["seats"]]
    assert set(screen.locator(".plate-name").all_text_contents()) in tables


def test_an_organisers_link_is_noticed_in_an_open_tab_and_survives_signing_up(browse):
    api, link = open_night(organiser := browse())
    key = organiser.api(f"{api}organisers/")["key"]
    helper = browse(DESKTOP).goto(link)
    helper.goto(f"{link}#{key}")
    expect(helper.button("Become an organiser")).to_be_visible()

    helper.page.get_by_role("link", name="Sign up").click()
    helper.page.get_by_label("Username").fill("helping_hand")
    for label in ("Password", "Password (again)"):
        helper.page.get_by_label(label, exact=True).fill(PASSWORD)
    helper.button("Sign up").click()
    helper.button("Become an organiser").click()
    expect(helper.button("Start round 1")).to_be_visible()


@pytest.mark.parametrize("dealt", [False, True])
def test_a_mailed_link_leads_through_signing_in_and_back_to_the_seat(browse, member, dealt):
    name = f"mailed_{dealt:d}"
    invited = browse().sign_up(name)
    match_id = member().api("matches/", "POST", game="mia", seats=["me", f"user:{name}"], clock=86400)["id"]
    if dealt:
        invited.api(f"matches/{match_id}/join/", "POST")
    tab = browse(SHORT_PHONE).goto(f"/m/{match_id}/")
    tab.check()
    tab.page.get_by_role("link", name=re.compile("sign in", re.IGNORECASE)).tap()
    tab.page.get_by_label("Username").fill(name)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign in").tap()
    expect(tab.page.locator(".mia-mine") if dealt else tab.button("Accept")).to_be_visible()


def test_a_puzzle_is_asked_for_again_and_a_friends_link_replaces_it(browse):
    tab = browse(DESKTOP)
    fail_once(tab, "**/puzzles/next/**")
    tab.goto("/puzzles/tenthousand/").button("Try again").click()
    tab.page.locator(".dock").wait_for()
    other = tab.api(f"puzzles/next/tenthousand/?after={tab.page.url.partition('#')[2]}")["id"]
    with tab.page.expect_response(f"**/puzzles/{other}/"):
        tab.goto(f"/puzzles/tenthousand/#{other}")


def test_the_fairness_check_is_fetched_again_after_a_failure(browse):
    tab = browse(DESKTOP)
    match_id = tab.open_table("mia")
    tab.api(f"matches/{match_id}/resign/", "POST")
    fail_once(tab, "**/replay/?as=all")
    tab.page.reload()
    expect(tab.page.locator(".fairness-outcome")).to_have_attribute("data-outcome", re.compile("holds|open"))


def test_steps_that_were_missed_are_fetched_for_the_log_even_after_a_failure(browse):
    tab, let_through = browse(DESKTOP), []
    tab.page.route_web_socket(
        "**/ws/**", lambda route: route.connect_to_server() if let_through else route.close()
    )
    match_id = tab.open_table("tenthousand")
    for _ in range(2):
        tab.until(lambda: tab.frame()["prompt"])
        frame = tab.frame()
        tab.api(f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=frame["legal"][0])
    fail_once(tab, "**/log/")
    with tab.page.expect_response("**/log/"):
        let_through.append(True)
    expect(tab.page.locator(".log")).to_contain_text("You roll")


def test_the_summary_never_describes_rules_that_were_changed_offline(browse):
    tab = browse(DESKTOP).goto("/new/?game=shithead")
    summary = tab.page.get_by_role("region", name="Summary")
    expect(summary.get_by_role("listitem").first).to_be_visible()
    tab.expect_error("ERR_INTERNET_DISCONNECTED")
    tab.page.context.set_offline(True)
    tab.page.get_by_role("radio", name="The backpackers' game").check()
    expect(summary.get_by_role("listitem")).to_have_count(0)
    tab.page.context.set_offline(False)
    expect(summary).to_contain_text("are glass")


def test_enter_in_a_cases_new_name_upholds_it_after_asking(member):
    reporter, culprit, moderator = member(), member(), member(DESKTOP, moderator=True)
    reporter.api("reports/", "POST", username=culprit.name, reason="name")
    moderator.goto(f"/admin/moderation/case/?q={culprit.name}").page.locator(".field-player a").click()
    moderator.button("Claim this case").click()
    moderator.page.get_by_label("Sanction").select_option("rename")
    moderator.page.get_by_label("Reason").fill("Rude.")
    moderator.page.get_by_label("New name").fill("well_mannered")
    asked = []
    moderator.page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    with moderator.page.expect_navigation():
        moderator.page.get_by_label("New name").press("Enter")
    assert (asked, culprit.api("me/")["username"]) == (["Uphold the ticked reports?"], "well_mannered")


def test_a_screen_reader_hears_the_roll_and_finds_each_seat_by_its_number_in_german(browse):
    tab = browse(SHORT_PHONE, locale="de")
    tab.open_table("mia", ["me", *["bot:easy"] * 7])
    tab.my_turn()
    names = tab.page.locator(".seat h2").all_text_contents()
    assert len(set(names)) == 7
    numbers = tab.page.locator(".seat .plate-name").evaluate_all(
        "all => all.map((each) => each.scrollWidth <= each.clientWidth && each.childNodes[1]?.data)"
    )
    assert sorted(filter(None, numbers)) == [f" {number}" for number in range(2, 8)]
    assert "ist dran" not in tab.page.locator(".status .plate").text_content().replace("bist dran", "")

    tab = browse(SHORT_PHONE)
    tab.open_table("mia")
    while not any(action["type"] == "roll" for action in (tab.my_turn() and tab.frame())["legal"]):
        prompt = tab.my_turn()
        tab.button(re.compile("^Liar")).tap()
        tab.answered(prompt)
    tab.button(re.compile("^Roll")).tap()
    expect(tab.page.locator("#announcements")).to_contain_text("The dice show")


def test_headings_states_and_flags_stay_in_view_on_a_phone(browse, member):
    tab = browse(SHORT_PHONE).goto("/rules/tenthousand/")
    table = tab.page.get_by_role("region", name="Scoring")
    table.evaluate("box => { box.scrollIntoView(); box.scrollTo(999, 9999) }")
    for heading in (table.locator("thead th").last, table.locator("tbody th").last):
        expect(heading).to_be_in_viewport(ratio=0.95)

    tab.open_table("mia", ["me", "open"])
    flag = tab.page.locator("code", has_text="--host")
    for width in range(320, 400, 10):
        tab.page.set_viewport_size({"width": width, "height": 550})
        assert flag.evaluate("each => each.getClientRects().length") == 1

    member().api("reports/", "POST", username=member().name, reason="name")
    moderator = member(SHORT_PHONE, moderator=True)
    for path in ("matches/match", "moderation/case"):
        state = moderator.goto(f"/admin/{path}/").page.locator(".field-state .badge").first.bounding_box()
        assert state["x"] + state["width"] <= 360
