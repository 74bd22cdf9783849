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
