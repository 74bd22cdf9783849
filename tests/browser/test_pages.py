"""Every page of the front end, in both themes."""

import pytest
from playwright.sync_api import expect

from games.rules import all_games
from tests.browser.support import DESKTOP, PHONE

PAGES = ["/", "/new/", "/rules/", *(f"/rules/{key}/" for key in all_games()), "/no/such/page/"]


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


def test_the_chosen_theme_outlasts_the_page(browse):
    tab = browse(color_scheme="light").goto("/rules/")
    body = tab.page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    tab.button("Dark theme").tap()

    tab.goto("/new/")
    expect(tab.button("Light theme")).to_be_visible()
    expect(body).not_to_have_css("background-color", light)


def test_red_and_black_kings_differ_in_greyscale(browse):
    """The share of dark ink in the corner that stays in sight when cards overlap, and in the miniature."""
    darkness = """async (id) => {
        const sprite = await (await fetch(document.documentElement.dataset.art)).text();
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
