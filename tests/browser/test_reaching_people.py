"""From a challenge to its result, between two people who are never on the site at the same time."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE, SHORT_PHONE
from tests.browser.test_german import move_in_mia
from tests.support.players import is_over
from tests.support.sites import EmbeddedSite, ProductionSite

pytestmark = pytest.mark.long

# A headless browser has no push service of its own, so it is given the stand-in's.
SUBSCRIBER = """
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    const made = SUBSCRIPTION;
    const own = { ...made, toJSON: () => made, unsubscribe: async () => localStorage.removeItem("key") };
    PushManager.prototype.getSubscription = async () => localStorage.getItem("key") && own;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.setItem("key", applicationServerKey);
        return own;
    };
"""

A_DAY_GOES_BY = """
    from datetime import timedelta
    from django.db.models import F
    from games.notifications.models import Notification
    from games.matches.models import Match, NotificationCheck, Outage
    for model, columns in [
        (Match, ["created_at", "wake_at"]),
        (Outage, ["began_at", "ended_at"]),
        (NotificationCheck, ["due_at"]),
        (Notification, ["created_at", "until"]),
    ]:
        model.objects.update(**{column: F(column) - timedelta(days=1) for column in columns})
"""


def link_in(mail, path):
    return re.search(rf"http://\S+?{path}\S*", mail.get_content())[0]


def ask_to_be_reached(tab, phone, mail_server):
    """Returns the key with which the browser subscribed."""
    tab.goto("/settings/").page.get_by_label("Email").fill("bea@example.org")
    with tab.page.expect_navigation():
        tab.button("Save address").tap()
    tab.goto(link_in(mail_server.mails.pop(), "/accounts/confirm"))
    with tab.page.expect_navigation():
        tab.page.locator("main [type=submit]").tap()
    tab.page.add_init_script(SUBSCRIBER.replace("SUBSCRIPTION", json.dumps(phone.subscription)))
    tab.goto("/settings/notifications/").button("Turn push on").tap()
    expect(tab.page.get_by_text("Push is on in this browser.")).to_be_visible()
    tab.page.get_by_label("Send me mail").check()
    tab.button("Save").tap()
    expect(tab.page.get_by_text("Your choices are saved.")).to_be_visible()
    tab.check()
    return tab.page.evaluate("localStorage.getItem('key')")


def take_turn(tab):
    """As someone who comes back would: from the home page. Returns the frame that they leave."""
    tab.goto("/").page.get_by_role("link", name="Your turn").tap()
    tab.page.locator(".board").wait_for()
    if (frame := tab.frame())["seq"] > 1:
        expect(tab.button("Since you last looked")).to_contain_text("claimed")
    while frame["prompt"] is not None:
        prompt = tab.my_turn()
        move_in_mia(tab, frame)
        tab.answered(prompt)
        frame = tab.frame()
    tab.goto("about:blank")
    return frame


@pytest.mark.parametrize("mode", ["embedded", "production"])
def test_a_challenge_reaches_someone_who_is_away_and_is_played_out_across_a_restart(
    mode, request, start, browse, push_service, mail_server
):
    variables = {
        "TAPROOM_PUSH_SERVICES": push_service.origin,
        "no_proxy": "127.0.0.1",
        **mail_server.variables,
    }
    postgres = mode == "production" and request.getfixturevalue("postgres")
    site = start(ProductionSite(postgres=postgres, **variables) if postgres else EmbeddedSite(**variables))
    ann = browse(SHORT_PHONE, site.webs[0]).sign_up("Ann")
    bea, phone = browse(PHONE, site.webs[-1], service_workers="allow").sign_up("Bea"), push_service.phone()
    key = ask_to_be_reached(bea, phone, mail_server)

    ann.goto("/players/Bea/").button("Follow").tap()
    expect(ann.button("Unfollow")).to_be_visible()
    expect(ann.goto("/").page.get_by_text("Here now")).to_be_visible()
    bea.goto("about:blank")
    ann.until(lambda: not ann.api("follows/")["results"][0]["here"])

    ann.goto("/players/Bea/").page.get_by_role("link", name="Challenge").tap()
    ann.page.get_by_role("radio", name="Mia").first.check()
    ann.page.get_by_text("Every option").tap()
    ann.page.get_by_role("spinbutton", name="Lives").fill("1")
    ann.page.get_by_role("radio", name="More").check()
    ann.page.get_by_label("Every clock").select_option(label="1 day")
    ann.button("Send the challenge").tap()
    expect(ann.page.get_by_role("heading", name="Waiting for Bea to answer")).to_be_visible()
    match_id = ann.match_id
    ann.until(lambda: phone.pushes and mail_server.mails)
    [push], [mail] = phone.pushes, mail_server.mails
    assert (push.message["text"], push.key) == ("Ann challenges you to Mia, with 1 day a move.", key)
    assert push.message["text"] in mail.get_content()
    ann.goto("about:blank")

    site.python(A_DAY_GOES_BY)
    bea.goto(link_in(mail, "/m/"))
    expect(bea.page.get_by_text("The table is held for 2 days.")).to_be_visible()
    bea.check()
    with bea.page.expect_navigation():
        bea.button("Accept").tap()
    mover, other = (bea, ann) if bea.frame()["prompt"] else (ann, bea)
    bea.goto("about:blank")
    frame = take_turn(mover)

    for process in site.processes:
        process.kill()
    for process in site.processes:
        process.start(wait=False)
    for process in site.processes:
        process.wait_ready()
    while not is_over(frame):
        mover, other = other, mover
        frame = take_turn(mover)
    assert (frame["id"], frame["status"], frame["forfeits"]) == (match_id, "finished", [])

    other.goto("/").page.get_by_role("link", name="Inbox, 1 unread").tap()
    expect(other.page.get_by_role("list", name="Notifications")).to_contain_text(
        re.compile("You (won|lost) your match of Mia")
    )
    expect(other.page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()
    bea.goto(link_in(mail, "/unsubscribe/")).check()
    assert bea.api("me/export/")["notification_settings"]["mail"]  # a scanner only opens the page
    bea.button("Stop these mails").tap()
    expect(bea.page.get_by_role("heading", name="No more mails")).to_be_visible()

    play_a_rated_challenge(ann, bea)
    assert "Traceback" not in site.output


def play_a_rated_challenge(ann, bea):
    bea.goto("/leaderboard/")
    ann.goto("/ranked/").page.get_by_role("link", name="challenge someone").tap()
    ann.page.get_by_label("Whom to challenge").fill("bea")
    expect(ann.page.get_by_label("Rated")).to_be_checked()
    ann.button("Send the challenge").tap()
    expect(bea.page.get_by_role("link", name=re.compile(r"Inbox, \d unread"))).to_be_visible()
    expect(bea.page.get_by_text("Ann challenges you to a rated match")).to_be_visible()
    bea.page.get_by_role("link", name="See the table").tap()
    with bea.page.expect_navigation():
        bea.button("Accept").tap()
    ann.page.locator(".board").wait_for()
    bea.api(f"matches/{bea.match_id}/resign/", "POST")
    expect(ann.result).to_contain_text(re.compile(r"rating1\d{3} \+\d"))
    expect(bea.result).to_contain_text(re.compile(r"rating1\d{3} −\d"))
    ann.check()

    ann.button("Rated rematch", exact=True).tap()
    bea.button("Join the rated rematch").tap()
    for tab in (ann, bea):
        expect(tab.page.locator(".screen[data-status=playing] .top-bar")).to_contain_text("Ranked")


def test_a_subscription_that_the_browser_drops_or_replaces_is_renewed(start, browse, push_service):
    site = start(EmbeddedSite(TAPROOM_PUSH_SERVICES=push_service.origin))
    tab = browse(PHONE, site, service_workers="allow").become_guest()
    first, second, third = (push_service.phone().subscription for _ in range(3))

    def has_only(subscription):
        known = (each["endpoint"] for each in tab.api("push/subscriptions/")["results"])
        return list(known) == [subscription["endpoint"]]

    tab.page.add_init_script(SUBSCRIBER.replace("SUBSCRIPTION", "JSON.parse(localStorage.getItem('made'))"))
    tab.goto("/rules/").page.evaluate("(made) => localStorage.setItem('made', JSON.stringify(made))", first)
    tab.goto("/settings/notifications/").button("Turn push on").tap()
    tab.until(lambda: has_only(first))

    # It is dropped and the worker is not told, so the next page notices.
    tab.page.evaluate("(made) => { localStorage.clear(); localStorage.made = JSON.stringify(made); }", second)
    tab.goto("/rules/").until(lambda: has_only(second))

    tab.page.context.service_workers[0].evaluate(
        """(made) => {
            PushManager.prototype.getSubscription = async () => made;
            const event = Object.assign(new Event("pushsubscriptionchange"), { waitUntil() {} });
            self.dispatchEvent(event);
        }""",
        third,
    )
    tab.until(lambda: has_only(third))
