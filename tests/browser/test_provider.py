"""Signing in through a real OpenID Connect provider."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import PASSWORD, SHORT_PHONE
from tests.support.provider import Provider
from tests.support.sites import EmbeddedSite, ProductionSite

pytestmark = pytest.mark.long

CONTINUE = "Continue with Pub ID"
SIGNED_IN_LONG_AGO = """
    from accounts.auth.sessions import SessionStore, signed_in_users
    for key, _ in list(signed_in_users()):
        session = SessionStore(key)
        session["password_typed_at"] = 0
        session.save()
"""


@pytest.fixture
def provider(tmp_path):
    running = Provider(tmp_path).start()
    yield running
    running.kill()


@pytest.fixture
def open_site(start, provider):
    def open_site(kind=EmbeddedSite, **variables):
        site = start(kind())
        restart(site, **provider.variables(site.url), **variables)
        return site

    return open_site


@pytest.fixture
def visitor(browse):
    def open_tab(site, **options):
        tab = browse(SHORT_PHONE, site, **options)
        # The provider's page asks another site for its styles.
        tab.page.context.route(re.compile("^https:"), lambda route: route.fulfill(body=""))
        tab.expect_error("favicon.ico")
        return tab

    return open_tab


def restart(site, **variables):
    site.env.update(variables)
    site.webs[0].restart()


def vouch(tab, subject):
    """At the provider's page."""
    tab.page.locator("input[name=sub]").fill(subject)
    tab.page.locator("input[name=sub]").press("Enter")
    tab.page.wait_for_url(f"{tab.url}/**")
    return tab


def come_as(tab, subject, page="/accounts/login/"):
    tab.goto(page).button(CONTINUE).tap()
    return vouch(tab, subject)


def choose_name(tab, name=None):
    if name:
        tab.page.get_by_label("Username").fill(name)
    with tab.page.expect_navigation():
        tab.button("Sign up").tap()
    return tab


def says(tab, words):
    expect(tab.page.get_by_text(words).first).to_be_visible()


def who(tab):
    return (tab.api("calls/")["me"] or {}).get("username")


@pytest.mark.parametrize("mode", ["embedded", "production"])
def test_a_guest_signs_up_and_another_signs_in_and_both_keep_their_seats(
    open_site, provider, visitor, mode, request
):
    postgres = mode == "production" and request.getfixturevalue("postgres")
    site = open_site((lambda: ProductionSite(1, postgres)) if postgres else EmbeddedSite)
    provider.knows("42", preferred_username="ale", email="Ale@example.org", email_verified=True, name="A. Le")
    first, second = visitor(site), visitor(site)
    tables = [tab.open_table("mia") for tab in (first, second)]

    first.goto("/accounts/login/").check()
    come_as(first, "42", f"/accounts/signup/?next=/m/{tables[0]}/").check()
    expect(first.page.get_by_label("Password")).to_have_count(0)
    assert choose_name(first).match_id == tables[0]
    come_as(second, "42")
    assert who(first) == who(second) == "ale"
    assert {table["id"] for table in second.api("tables/")["mine"]} == set(tables)

    [identity] = second.api("me/export/")["linked_identities"]
    assert (identity["provider"], identity["uid"]) == (provider.url, "42")
    assert site.python("""
        from allauth.socialaccount.models import SocialAccount
        link = SocialAccount.objects.get()
        result = link.extra_data, link.user.first_name, link.user.emailaddress_set.get().verified
    """) == [{}, "", True]

    site.python(SIGNED_IN_LONG_AGO)
    first.goto("/accounts/password/set/").button(CONTINUE).tap()
    says(vouch(first, "42"), "Choose a new password")


def test_only_an_account_links_itself_and_a_matching_address_links_nothing(open_site, provider, visitor):
    site = open_site()
    provider.knows("1", preferred_username="stout", email="stout@example.org", email_verified=True)
    owner, stranger = visitor(site).sign_up("stout"), visitor(site)
    site.python("""
        from accounts.models import User
        User.objects.update(email="stout@example.org")
        User.objects.get().emailaddress_set.create(email="stout@example.org", verified=True, primary=True)
    """)
    choose_name(come_as(stranger, "1"))
    assert who(stranger) is None
    assert who(choose_name(stranger, "porter")) == "porter"

    owner.goto("/settings/").button("Link my account").tap()
    says(vouch(owner, "1"), "already linked to another account")
    site.python(SIGNED_IN_LONG_AGO)
    owner.button("Link my account").tap()
    owner.page.get_by_label("Password").fill(PASSWORD)
    owner.button("Confirm").tap()
    says(vouch(owner, "2"), "You can now sign in with Pub ID.")
    owner.check()
    assert who(come_as(visitor(site), "2")) == "stout"

    owner.button("Remove the link").tap()
    says(owner, "The link is removed.")
    assert who(come_as(visitor(site), "2")) is None


def test_the_sign_up_policy_and_bans_hold(open_site, visitor):
    site = open_site()
    policy = "from config.site.models import *; Site.objects.update_or_create(defaults=dict(sign_ups={!r}))"
    code = site.python(
        policy.format("invitation") + "; result = Invitation.objects.create(label='Team').code"
    )
    uninvited = come_as(visitor(site), "1")
    uninvited.page.get_by_label("Invitation").fill("made-up")
    says(choose_name(uninvited, "ale"), "was mistyped")
    invited = come_as(visitor(site), "2", f"/accounts/signup/?invitation={code}")
    assert who(choose_name(invited, "stout")) == "stout"
    invited.goto("about:blank")  # Its session is about to end, and an open page would be refused.
    says(come_as(visitor(site), "3", f"/accounts/signup/?invitation={code}"), "is used up")

    site.python(policy.format("closed"))
    says(come_as(visitor(site), "1"), "Sign-ups are closed")
    site.python("""
        from accounts.models import User
        user = User.objects.get()
        user.set_password("a half of mild")
        user.save()
        user.sanctions.create(kind="ban", reason="Rudeness.")
    """)
    banned = come_as(visitor(site), "2")
    assert who(banned) == "stout"
    with pytest.raises(AssertionError, match="banned"):
        banned.open_table("mia")
    banned.goto("/settings/").button("Remove the link").tap()
    says(banned, "cannot remove the link while you are banned")
    banned.goto("about:blank")

    site.python("from accounts.models import User; User.objects.update(is_active=False)")
    guest = visitor(site).become_guest()
    says(come_as(guest, "2"), "Account closed")
    assert who(guest).startswith("guest-")


def test_without_passwords_the_provider_is_the_only_way_in_and_confirms_who_i_am(open_site, visitor):
    site = open_site()
    visitor(site).sign_up("stout").goto("about:blank")
    restart(site, TAPROOM_PASSWORDS="off")
    tab, script = visitor(site), site.player()
    for page in ("/accounts/login/", "/accounts/signup/"):
        expect(tab.goto(page).page.get_by_label("Password")).to_have_count(0)
        fields = {"login": "stout", "username": "mild"} | dict.fromkeys(
            ["password", "password1", "password2"], PASSWORD
        )
        assert script.send_form(page, **fields).status_code == 403
    for page in ("reset/", "reset/key/1-abc/", "change/", "set/"):
        assert script.get(f"/accounts/password/{page}").status_code == 403
    assert "passwords turned off" in site.taproom("reset_link", "stout", check=False).stderr

    choose_name(come_as(tab, "1"), "ale")
    site.python(SIGNED_IN_LONG_AGO)
    for subject, outcome in (("2", "That is not the Pub ID account"), ("1", "Your new token")):
        tab.goto("/settings/").button("Make a token").tap()
        tab.button(CONTINUE).tap()
        says(vouch(tab, subject), outcome)

    site.python(
        """
        from accounts.models import User
        from games.moderation.erasure import erase
        erase(User.objects.get(username="ale"))
    """
    )
    expect(come_as(visitor(site), "1").page.get_by_label("Username")).to_be_visible()


def test_a_provider_that_refuses_or_is_down_says_so_and_a_guest_stays_who_they_were(
    open_site, provider, visitor
):
    site = open_site()
    tab = visitor(site).become_guest()
    guest = who(tab)
    tab.goto("/accounts/login/").button(CONTINUE).tap()
    tab.button("Deny").tap()
    says(tab, "Pub ID did not sign you in.")
    says(tab.goto("/accounts/oidc/callback/?code=made-up&state=made-up"), "That sign-in has expired")

    tab.button(CONTINUE).tap()
    tab.page.wait_for_url(f"{provider.url}/**")
    way_back = tab.page.request.post(tab.page.url, form={"sub": "1"}, max_redirects=0).headers["location"]
    provider.kill()
    says(tab.goto(way_back), "Pub ID cannot be reached")
    with tab.page.expect_navigation():
        tab.button(CONTINUE).tap()
    says(tab, "Pub ID cannot be reached")
    tab.check()
    assert who(tab) == guest
    assert "Traceback" not in site.output
    assert site.env["TAPROOM_OIDC_CLIENT_SECRET"] not in site.output


def test_another_providers_subject_is_not_taken_for_the_old_ones(open_site, provider, visitor):
    site = open_site()
    choose_name(come_as(visitor(site), "1"), "ale").goto("about:blank")
    restart(site, TAPROOM_OIDC_URL=provider.url.replace("127.0.0.1", "localhost"), no_proxy="localhost")
    assert who(come_as(visitor(site), "1")) is None
