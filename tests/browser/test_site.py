"""A host makes the site their own, while people play."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SHORT_PHONE
from tests.site.editing import SITE
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

NAME = "The Worshipful Dog & Partridge"
NEWS = "The kitchen closes at ten tonight, and the quiz starts straight after. Last orders are at eleven."


@pytest.fixture
def site(start):
    return start(EmbeddedSite())


@pytest.fixture
def landlord(site, browse):
    session = site.python("""
        from tests.support.sessions import session_of
        from tests.support.cast import person
        result = session_of(person("landlord", is_staff=True, is_superuser=True))
    """)
    return browse(DESKTOP, site, timezone_id="Asia/Tokyo").use_session(session).goto(SITE)


def save(landlord, **fields):
    for name, value in fields.items():
        landlord.page.locator(f"#id_{name}").fill(value)
    with landlord.page.expect_navigation():
        landlord.button("Save").click()
    expect(landlord.page.locator(".notice.success")).to_be_visible()


def test_an_announcement_reaches_a_player_and_a_spectator_and_goes_again(site, browse, landlord):
    player, spectator = browse(SHORT_PHONE, site), browse(SHORT_PHONE, site)
    player.become_guest()
    match_id = player.open_table("mia", clock=600)
    for tab in (player, spectator):
        tab.goto(f"/m/{match_id}/")
    night = player.api("nights/", "POST", name="Thursday", rounds=[{"game": "mia"}])["id"]
    screen = browse(DESKTOP, site).goto(f"/n/{night}/screen/").page
    save(landlord, name=NAME, announcement=NEWS, contact="Ask at the bar")
    expect(screen.get_by_text(NEWS)).to_be_in_viewport(ratio=1)
    landlord.check()
    for tab in (player, spectator):
        expect(tab.page.locator(".alerts")).to_contain_text(NEWS)
    player.check()

    player.button("Dismiss").tap()
    expect(player.page.locator(".alerts")).to_be_empty()
    player.goto("/pages/privacy/").check()
    expect(player.page.locator(".brand")).to_have_text(NAME)
    expect(player.page.locator(".banners")).not_to_contain_text(NEWS)

    save(landlord, announcement="")
    expect(spectator.page.locator(".alerts")).to_be_empty()
    expect(screen.get_by_text(NEWS)).to_be_hidden()


def test_a_visitor_on_an_old_page_is_led_in_by_an_invitation(site, browse, landlord):
    visitor = browse(SHORT_PHONE, site).goto("/new/")
    visitor.expect_error("403.*guests")
    landlord.page.get_by_label("Guests may play").uncheck()
    landlord.page.get_by_label("Sign-ups").select_option("invitation")
    save(landlord)
    landlord.page.get_by_role("link", name="Make an invitation").click()
    landlord.check()
    save(landlord, label="Quiz team")
    link = landlord.page.get_by_label("The link of Quiz team").input_value()

    visitor.page.locator("form button[type=submit]").tap()
    expect(visitor.page.get_by_role("dialog", name="Sign in to play")).to_be_visible()
    visitor.check()
    visitor.sign_up("newcomer", link.removeprefix(site.url))
    assert visitor.open_table("mia")


def test_a_restored_match_says_why_it_is_not_rated(site, browse):
    player = browse(SHORT_PHONE, site)
    player.become_guest()
    match_id = player.open_table("mia", clock=600)
    site.python("from games.matches.models import Match; Match.objects.update(restored=True)")
    player.goto(f"/m/{match_id}/")
    expect(player.page.locator(".alerts")).to_contain_text("restored from a backup")
    player.api(f"matches/{match_id}/resign/", "POST")
    expect(player.result).to_contain_text("restored from a backup")
