import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE

INSULT = "<img src=x onerror=alert(1)> you clot"


@pytest.fixture(scope="module")
def sessions(embedded_site):
    return embedded_site.python("""
        from games.moderation.farming import flag_farming
        from tests.browser.staging import session_of
        from tests.moderation.desk import appointed
        from tests.support.cast import forfeited_match, person
        users = [appointed("bouncer"), *map(person, ["heckler", "victim", "farmer", "scarecrow"])]
        for _ in range(3):
            forfeited_match(*users[-2:])
        flag_farming()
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
    submit(moderator, "Claim this case")
    expect(moderator.page.locator(".quotes .reported")).to_contain_text(INSULT)
    expect(moderator.page.frame_locator("iframe").get_by_text("its secrets stay hidden")).to_be_attached()
    moderator.page.get_by_label("Sanction").select_option("Mute")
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
