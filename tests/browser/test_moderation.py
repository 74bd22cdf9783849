import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE

pytestmark = pytest.mark.long

INSULT = "<img src=x onerror=alert(1)> you clot"
LINES_OF_TEXT = """(element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def sessions(embedded_site):
    return embedded_site.python("""
        from games.matches.endings import settle
        from tests.support.sessions import session_of
        from tests.support.moderation import appointed
        from tests.support.cast import forfeited_match, person
        users = [appointed("bouncer"), *map(person, ["heckler", "victim", "farmer", "scarecrow"])]
        for _ in range(3):
            forfeited_match(*users[-2:])
        settle()
        result = {user.username: session_of(user) for user in users}
    """)


def follow(tab, name):
    with tab.page.expect_navigation():
        tab.page.get_by_role("link", name=name).first.click()


def submit(tab, name):
    with tab.page.expect_navigation():
        tab.button(name).click()


def test_from_an_abusive_line_through_report_claim_mute_and_appeal_to_the_lifting(browse, sessions):
    heckler, moderator = (browse(DESKTOP).use_session(sessions[name]) for name in ("heckler", "bouncer"))
    victim = browse(PHONE).use_session(sessions["victim"])
    victim.join(heckler.open_table("mia", ["me", "open"]))
    heckler.button("Chat").click()
    heckler.page.get_by_label("Say something").fill(INSULT)
    heckler.page.keyboard.press("Enter")

    victim.button(re.compile("^Chat")).first.tap()
    chat = victim.page.get_by_role("list", name="Chat")
    expect(chat).to_contain_text(INSULT)
    victim.check()
    victim.button("Report heckler’s line").tap()
    victim.button("Abuse").tap()
    expect(victim.page.locator("#toasts")).to_contain_text("A moderator will look at it")

    moderator.goto("/admin/").check()
    follow(moderator, "heckler")
    moderator.page.get_by_label("Sanction").select_option("Mute")
    submit(moderator, "Claim this case")
    expect(moderator.page.locator(".quotes .reported")).to_contain_text(INSULT)
    expect(moderator.page.frame_locator("iframe").get_by_text("its secrets stay hidden")).to_be_attached()
    moderator.page.get_by_label("Reason").fill("Name-calling.")
    moderator.check()
    submit(moderator, "Uphold")

    expect(chat).not_to_contain_text(INSULT)
    expect(heckler.page.locator(".chat")).to_contain_text(
        re.compile("You are muted until .* “Name-calling.”")
    )
    standing = heckler.second_tab().goto("/standing/")
    standing.page.get_by_label("Why should it be lifted?").fill("I am sorry.")
    submit(standing, "Send the appeal")
    expect(standing.page.get_by_role("article")).to_contain_text("Waiting")
    standing.check()

    follow(moderator, "Appeals")
    follow(moderator, "heckler")
    expect(moderator.page.get_by_text("I am sorry.")).to_be_visible()
    submit(moderator, "Lift the sanction")
    expect(heckler.page.locator(".alerts")).to_contain_text("Your appeal was granted")
    heckler.button("Good game!").click()
    expect(chat).to_contain_text("Good game!")

    victim.page.keyboard.press("Escape")
    victim.button("heckler").first.tap()
    victim.button("Block", exact=True).tap()
    expect(victim.page.locator(".chat-lines")).not_to_contain_text("Good game!")


def test_a_farmed_match_is_voided_and_the_ratings_are_repaired(browse, sessions):
    moderator = browse(DESKTOP).use_session(sessions["bouncer"])

    def rating():
        return moderator.api("players/farmer/")["ratings"]["mia"]["rating"]

    farmed = rating()
    moderator.goto("/admin/matches/match/?q=farmer").check()
    moderator.page.locator(".action-select").first.check()
    submit(moderator, "Void the ticked matches")
    expect(moderator.page.get_by_role("row", name="farmer Mia")).to_contain_text(str(farmed))
    moderator.check()
    submit(moderator, "Yes, void it")
    assert 1500 < rating() < farmed

    follow(moderator, "Reports")
    follow(moderator, "farmer")
    submit(moderator, "Void these matches")
    submit(moderator, "Yes, void them")
    assert rating() == 1500
    expect(moderator.goto("/players/scarecrow/").page.get_by_text("Correction", exact=True)).to_have_count(2)


def test_the_admin_fits_a_phone_and_embeds_the_replay(browse, sessions):
    moderator = browse(PHONE, color_scheme="dark").use_session(sessions["bouncer"])
    for path in ("", "moderation/deed/", "accounts/user/", "matches/match/?q=scarecrow"):
        moderator.goto(f"/admin/{path}").check()
    follow(moderator, "Mia")
    replay = moderator.page.frame_locator("iframe")
    replay.get_by_role("button", name="Last step").click()
    expect(replay.locator(".replay")).to_have_attribute("data-seq", "2")
    follow(moderator, "scarecrow")
    moderator.check()


def test_a_spectator_is_blocked_from_the_chat_and_the_toast_shows_over_a_dialog(member):
    watcher, pest = member(SHORT_PHONE), member()
    match_id = pest.open_table("mia", clock=3600)
    chatter = member()
    chatter.api(f"matches/{match_id}/chat/", "POST", text="Boo")
    watcher.goto(f"/m/{match_id}/").button(pest.name).first.tap()
    watcher.button("Block", exact=True).tap()
    toast = watcher.page.locator("dialog[open] .toast")
    expect(toast).to_contain_text("Blocked")
    expect(watcher.page.get_by_role("dialog").get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    watcher.page.keyboard.press("Escape")

    watcher.button(re.compile("^Chat")).first.tap()
    watcher.button(f"Report {chatter.name}’s line").tap()
    watcher.check()
    watcher.button("Block", exact=True).tap()
    expect(watcher.page.locator(".chat-lines")).not_to_contain_text("Boo")


def check_with_the_widest_ages(tab, axe=False):
    """Check the page as it will look most of an hour later, however fast the tests have run."""
    tab.page.locator("time").evaluate_all(
        r"(all) => all.forEach((e) => (e.textContent = '48\xa0minutes ago'))"
    )
    tab.check(axe)


def test_the_widest_names_fit_every_page_of_the_admin_on_a_phone(member, punish):
    culprit, victim, moderator = member(), member(), member(SHORT_PHONE, moderator=True)
    for tab in (culprit, victim):
        ticket = tab.api("queue/", "POST", games=["shithead"], max_players=2)
    match_id = ticket["match"]
    for tab in (culprit, victim):
        tab.api(f"matches/{match_id}/join/", "POST")
    culprit.api(f"matches/{match_id}/chat/", "POST", text="You clot")
    victim.api(f"matches/{match_id}/resign/", "POST")
    victim.api("reports/", "POST", username=culprit.name, reason="abuse", match=match_id)
    punish(culprit, "mute")

    check_with_the_widest_ages(moderator.goto("/admin/"))
    moderator.goto(f"/admin/moderation/case/?q={culprit.name}")
    follow(moderator, culprit.name)
    check_with_the_widest_ages(moderator, axe=True)
    game = moderator.page.get_by_role("link", name="Shithead", exact=True).first
    assert game.evaluate(LINES_OF_TEXT) == 1
    moderator.page.locator("iframe").scroll_into_view_if_needed()
    speed = moderator.page.frame_locator("iframe").get_by_role("button", name="Speed")
    assert speed.evaluate("(button) => button.getBoundingClientRect().right <= innerWidth")
    follow(moderator, "Mute")
    check_with_the_widest_ages(moderator)
    check_with_the_widest_ages(moderator.goto(culprit.admin_page))
    check_with_the_widest_ages(moderator.goto(f"/admin/matches/match/{match_id}/change/"))
    submit(moderator, "Void the match")
    check_with_the_widest_ages(moderator)
    change = moderator.page.get_by_role("cell", name=re.compile(r"^-\d"))
    change.scroll_into_view_if_needed()
    expect(change).to_be_in_viewport(ratio=1)
    for path in (f"/players/{culprit.name}/", "/settings/", "/standing/"):
        culprit.page.set_viewport_size(SHORT_PHONE["viewport"])
        culprit.goto(path).check(axe=False)


def test_a_first_visit_already_shows_times_in_my_own_zone(member, punish):
    tab = member(timezone_id="Pacific/Kiritimati")
    punish(tab, "mute")
    ends = datetime.fromisoformat(tab.api("sanctions/")["results"][0]["expires_at"]) + timedelta(hours=14)
    for _ in range(2):  # rewritten by the page, and then written by the server
        expect(tab.goto("/standing/").page.get_by_role("article")).to_contain_text(
            f"until {ends.day} {ends:%B %Y, %H:%M}."
        )
