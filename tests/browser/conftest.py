import pytest
from playwright.sync_api import sync_playwright

from tests.browser.support import PHONE, Tab, launch


# Playwright keeps an event loop running, which would upset the database and asyncio tests of other packages.
@pytest.fixture(scope="package")
def chromium(chromium_path):
    with sync_playwright() as playwright:
        yield launch(playwright, chromium_path)


@pytest.fixture
def browse(chromium, request):
    """`browse()` is a new visitor in a browser of their own. Any console error of theirs fails the test."""
    tabs = []

    def open_tab(device=PHONE, site=None, **options):
        site = site or request.getfixturevalue("embedded_site")
        tabs.append(Tab.open(chromium, site.url, device, **options))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.unexpected_errors]
    for tab in tabs:
        tab.page.context.close()
    assert not errors


@pytest.fixture(scope="session")
def staged(embedded_site):
    return embedded_site.python("""
        from tests.browser.staging import POSITIONS
        result = {name: position.stage() for name, position in POSITIONS.items()}
    """)


@pytest.fixture
def sit_at(browse, staged):
    """A tab whose turn it is, in a position from staging.py. Each position serves one test."""

    def sit(position, device=PHONE, **options):
        match_id, session = staged[position]
        tab = browse(device, **options).use_session(session)
        tab.goto(f"/m/{match_id}/").my_turn()
        return tab

    return sit
