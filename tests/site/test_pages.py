"""Footer pages, and the built-in privacy page."""

import re

import pytest
from django.apps import apps

from config.site.markdown import to_html
from config.site.models import MAX_PAGE_CHARACTERS, Page
from tests.config.test_input import through_gate
from tests.support.cast import browser_for

ADD = "/admin/site/page/add/"

# Every model of ours, with the words by which the privacy page tells of it. None: it holds nothing personal.
TOLD_AS = {
    "Rules that you save": "mixes.SavedRules",
    "Your account": "accounts.User accounts.Token account.EmailAddress account.EmailConfirmation "
    "mfa.Authenticator socialaccount.SocialAccount",
    "sessionid": "sessions.Session",
    "Your matches": "matches.Match matches.Seat matches.Receipt matches.Step matches.Seed "
    "ratings.Result ratings.PlayerRating ratings.Rivalry ratings.Correction "
    "ratings.Voiding ratings.Recalculation analysis.Analysis",
    "Practice:": "practice.Attempt analysis.Accuracy",
    "Chat": "chat.Line",
    "Reports, sanctions and appeals": "moderation.Case moderation.Report moderation.Quote moderation.Appeal "
    "accounts.Sanction",
    "The moderators’ log": "moderation.AuditEntry admin.LogEntry",
    "Blocks": "accounts.Block matches.Removal",
    "The ranked queue": "lobby.Ticket lobby.NoShow",
    "Notices that you dismiss": "accounts.Dismissal",
    "Whom you follow": "accounts.Follow matches.Decline",
    "one-time link": "accounts.GuestLink",
    "Notifications": "calls.Notification calls.Delivery calls.Preferences calls.Subscription",
    "Clubs and nights": "nights.Club nights.FormerKey nights.Member nights.Season nights.ClubRules "
    "nights.Night nights.Tournament nights.Round nights.Fixture nights.Attendee nights.Trophy",
    "Real games": "nights.Scorecard nights.ScorecardSeat nights.ScorecardEntry",
    "leaves a fingerprint": "accounts.Submission",
    None: "accounts.UserEvent "
    "auth.Group auth.Permission contenttypes.ContentType matches.Heartbeat matches.Outage site.Site "
    "site.Move site.Page site.Invitation matches.NotificationCheck calls.PushKey practice.Puzzle "
    "socialaccount.SocialApp socialaccount.SocialToken",
}


def test_a_page_is_added_linked_changed_and_deleted(landlord):
    landlord.post(
        ADD, {"title": "House <rules>", "slug": "House-Rules", "body": "# Be kind\r\n\r\n- **No** rage"}
    )
    assert 'href="/pages/house-rules/">House &lt;rules&gt;</a>' in browser_for().get("/rules/").text
    assert (
        "<h2>Be kind</h2>\n<ul>\n<li><strong>No</strong> rage"
        in browser_for().get("/pages/house-rules/").text
    )
    assert "already exists" in landlord.post(ADD, {"title": "Again", "slug": "HOUSE-rules", "body": "x"}).text

    address = f"/admin/site/page/{Page.objects.get().pk}"
    landlord.post(f"{address}/change/", {"title": "Rules", "slug": "house-rules", "body": "Be fair"})
    assert "Be fair" in browser_for().get("/pages/house-rules/").text
    for _ in range(2):
        assert landlord.post(f"{address}/delete/", {"post": "yes"}).status_code == 302
    assert browser_for().get("/pages/house-rules/").status_code == 404


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)> b",
        "[x](javascript:alert(1)) [y](JaVaScRiPt:alert(1)) <javascript:alert(1)>",
        "[x](data:text/html,boo)",
        "![x](https://example.org/tracker.png)",
        '[x](/a "b\\" onclick=\\"c")',
        "| a |\n|--:|\n| b |",
        ">" * 5000 + "[" * 5000,
    ],
    ids=range(8),
)
def test_markdown_lets_no_html_script_or_foreign_picture_through(text):
    assert not re.search(
        r'<script|<img|href="(javascript|data):| style=| onclick="', to_html(text), re.IGNORECASE
    )


async def test_the_longest_page_fits_through_the_gate_in_any_script():
    body = ("%F0%9F%8D%BA" * MAX_PAGE_CHARACTERS).encode()
    assert await through_gate((body, False), path=ADD) == 200
    assert await through_gate((body, False), path="/accounts/login/") == 413


def test_the_built_in_privacy_page_follows_the_settings_until_the_host_writes_one(landlord, settings):
    settings.TAPROOM_CHAT_DAYS = 3
    assert 'href="/pages/privacy/">Privacy</a>' in browser_for().get("/").text
    assert "is deleted after 3 days" in browser_for().get("/pages/privacy/").text
    assert "is deleted after 3 days" in landlord.get(f"{ADD}?slug=privacy").text

    landlord.post(ADD, {"title": "Our promise", "slug": "privacy", "body": "We keep little."})
    page = browser_for().get("/pages/privacy/").text
    assert "We keep little." in page
    assert page.count('class="button quiet" href="/pages/privacy/"') == 1


def test_the_privacy_page_tells_of_every_table_and_cookie(db):
    browser = browser_for()
    page = browser.get("/pages/privacy/").text
    assert {model._meta.label for model in apps.get_models()} == set(" ".join(TOLD_AS.values()).split())
    assert [words for words in filter(None, TOLD_AS) if words not in page] == []
    browser.post("/api/v1/guests/", {"session": True}, content_type="application/json")
    assert [name for name in browser.cookies if f"<code>{name}</code>" not in page] == []
