"""Every page of the front end, in both themes."""

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, PHONE

PAGES = [
    "/",
    "/new/",
    "/nights/",
    "/nights/new/",
    "/rules/",
    *(f"/rules/{key}/" for key in all_games()),
    "/pages/privacy/",
    "/no/such/page/",
]


@pytest.mark.long
@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"])
def test_every_page_is_accessible_and_asks_nothing_of_other_sites(browse, device, theme):
    tab, fetched = browse(device, color_scheme=theme), []
    tab.expect_error("404.*/no/such/page/")
    tab.page.on("request", lambda request: fetched.append(request.url))
    for path in PAGES:
        tab.goto(path).check()
    assert {url for url in fetched if not url.startswith((tab.url, "data:"))} == set()


def test_the_checks_notice_a_bad_page(browse):
    tab = browse().goto("/rules/")
    tab.page.evaluate("""() => {
        const [wide, button] = [document.createElement("div"), document.createElement("button")];
        wide.style.cssText = "width: 900px; height: 9px; position: absolute";
        button.className = "unstyled";
        document.body.append(wide, button);
    }""")
    problems = "\n".join(tab.problems())
    assert "scrolls sideways" in problems
    assert "A target is" in problems
    assert "axe button-name" in problems


@pytest.mark.long
def test_the_chosen_theme_outlasts_the_page(browse):
    tab = browse(color_scheme="light").goto("/rules/")
    body = tab.page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    tab.button("Dark theme").tap()

    tab.goto("/new/")
    expect(tab.button("Light theme")).to_be_visible()
    expect(body).not_to_have_css("background-color", light)


@pytest.mark.parametrize("system", ["light", "dark"])
def test_felt_and_wood_are_dark_and_paper_follows_the_theme_wherever_it_lies(browse, system):
    ink = """([theme, nest]) => {
        document.documentElement.dataset.theme = theme;
        let inner = document.body;
        for (const className of nest) {
            inner = inner.appendChild(Object.assign(document.createElement("div"), { className }));
        }
        const { color, colorScheme } = getComputedStyle(inner);
        return [color, colorScheme];
    }"""
    inks = {"light": "rgb(42, 26, 15)", "dark": "rgb(251, 242, 223)"}
    page = browse(color_scheme=system).goto("/rules/").page
    for theme in ("", "light", "dark"):
        for nest in ([], ["panel"], ["wood", "panel"], ["felt", "dialog"], ["dialog", "felt", "panel"]):
            assert page.evaluate(ink, [theme, nest]) == [inks[theme or system], theme or "light dark"]
        for nest in (["felt"], ["wood"], ["panel felt"], ["wood", "panel", "felt"]):
            assert page.evaluate(ink, [theme, nest]) == [inks["dark"], "dark"]


def site_links(tab):
    return tab.page.get_by_role("navigation", name="Site")


def test_the_menu_closes_on_escape_on_a_tap_outside_and_on_its_button(browse):
    tab = browse().goto("/rules/")
    menu, heading = tab.button("Menu"), tab.page.get_by_role("heading", level=1)
    expect(site_links(tab)).to_be_hidden()
    for close in (
        lambda: heading.tap(position={"x": 5, "y": 5}),
        menu.tap,
        lambda: tab.page.keyboard.press("Escape"),
    ):
        menu.tap()
        expect(menu).to_have_attribute("aria-expanded", "true")
        expect(site_links(tab).get_by_role("link").first).to_be_focused()
        tab.check(axe=False)
        close()
        expect(site_links(tab)).to_be_hidden()
        expect(menu).to_have_attribute("aria-expanded", "false")
    expect(menu).to_be_focused()


@pytest.mark.long
def test_a_guests_menu_leads_to_their_matches(browse):
    tab = browse().goto("/rules/")
    expect(tab.page.get_by_text("Your matches")).to_have_count(0)
    match_id = tab.open_table("mia")
    tab.api(f"matches/{match_id}/resign/", "POST")

    tab.goto("/rules/").button("Menu").tap()
    site_links(tab).get_by_role("link", name="Your matches").tap()
    expect(tab.page.locator(f"main a[href*='{match_id}']")).to_be_visible()


def test_a_guests_links_fit_the_narrowest_masthead_that_shows_them(browse):
    tab = browse({"viewport": {"width": 1024, "height": 768}}).become_guest().goto("/rules/")
    expect(site_links(tab)).to_be_visible()
    assert tab.page.get_by_role("banner").bounding_box()["height"] < 60
    tab.check(axe=False)


def test_a_guests_links_fit_a_laptops_masthead_in_german(browse):
    tab = browse({"viewport": {"width": 1280, "height": 800}}, locale="de").become_guest().goto("/rules/")
    expect(tab.page.locator("#site-links [href='/leaderboard/']")).to_be_visible()
    assert tab.page.get_by_role("banner").bounding_box()["height"] < 60


def test_without_scripts_the_menu_is_open_and_the_rules_have_their_pictures(browse):
    tab = browse(java_script_enabled=False).goto("/rules/mia/")
    expect(site_links(tab)).to_be_visible()
    expect(tab.page.locator(".example .die circle").first).to_be_visible()


def test_red_and_black_kings_differ_in_greyscale(browse):
    """The share of dark ink in the corner that stays in sight when cards overlap, and in the miniature."""
    darkness = """async (id) => {
        const sprite = await (await fetch("/static/bundle/art.svg")).text();
        const svg = sprite.replace("<svg", '<svg width="100" height="140"')
            .replace("</svg>", `<use href="#${id}"/></svg>`);
        const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
        await image.decode();
        const canvas = new OffscreenCanvas(100, 140).getContext("2d");
        canvas.filter = "grayscale(1)";
        canvas.drawImage(image, 0, 0);
        const { data } = canvas.getImageData(...(id.startsWith("mini") ? [8, 8, 84, 124] : [6, 6, 28, 68]));
        return data.filter((value, index) => index % 4 === 0 && value < 50).length / (data.length / 4);
    }"""
    page = browse().goto("/rules/").page
    for size in ("card", "mini"):
        assert all(page.evaluate(darkness, f"{size}-K{suit}") > 0.2 for suit in "CS")
        assert all(page.evaluate(darkness, f"{size}-K{suit}") < 0.01 for suit in "DH")
