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


@pytest.fixture(scope="session")
def crowded(embedded_site):
    """Tests only look at these, so they can share them."""
    return embedded_site.python("""
        from tests.browser.staging import stage_crowded
        result = stage_crowded()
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


@pytest.fixture(scope="session")
def _spare_accounts(embedded_site):
    return embedded_site.python("""
        from uuid import uuid4
        from tests.support.sessions import session_of
        from tests.support.moderation import appointed
        from tests.support.cast import person
        users = [appointed("tapster"), *(person(f"W{uuid4().hex[:9]}".ljust(30, "W")) for _ in range(40))]
        result = [(user.username, user.pk, session_of(user)) for user in users]
    """)


@pytest.fixture
def member(browse, _spare_accounts):
    """`member()` is a tab signed in to a fresh account, with the widest name that there can be."""

    def sign_in(device=PHONE, moderator=False, **options):
        name, key, session = _spare_accounts[0] if moderator else _spare_accounts.pop()
        tab = browse(device, **options).use_session(session)
        tab.name, tab.admin_page = name, f"/admin/accounts/user/{key}/change/"
        return tab

    return sign_in


@pytest.fixture
def punish(member):
    """`punish(tab, kind)` has a moderator give that member a sanction."""
    moderator = member(moderator=True)
    moderator.api("me/")

    def give(tab, kind, reason="Rudeness."):
        token = next(
            each["value"] for each in moderator.page.context.cookies() if each["name"] == "csrftoken"
        )
        form = {"csrfmiddlewaretoken": token, "do": "sanction", "kind": kind, "hours": 1, "reason": reason}
        assert "Sanction given" in moderator.page.request.post(tab.admin_page, form=form).text()

    return give
