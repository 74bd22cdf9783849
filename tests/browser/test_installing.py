"""The site as an app on a home screen."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from frontend.bundles import files_of
from tests.browser.support import SHORT_PHONE
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

KEPT = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
}"""
SIZE = """async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return `${image.width}x${image.height}`;
}"""


def with_worker(tab):
    tab.goto("/rules/").page.wait_for_function("() => navigator.serviceWorker.controller")
    return tab


def test_the_manifest_parses_and_its_icons_have_their_sizes(browse):
    tab = with_worker(browse(service_workers="allow"))
    parsed = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    manifest = json.loads(parsed["data"])
    assert (parsed["errors"], manifest["name"], manifest["display"]) == ([], "Taproom", "standalone")
    assert {tab.page.evaluate(SIZE, icon["src"]) for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert (
        tab.page.evaluate(SIZE, tab.page.locator("[rel=apple-touch-icon]").get_attribute("href")) == "180x180"
    )


def test_with_no_site_a_table_is_an_honest_offline_page_and_never_an_old_copy(start, browse):
    site = start(EmbeddedSite())
    tab = with_worker(browse(SHORT_PHONE, site, service_workers="allow", locale="de-DE"))
    tab.expect_error("net::ERR_|WebSocket")
    match_id = tab.open_table("mia")
    tab.page.locator(".board").wait_for()
    assert tab.page.evaluate(KEPT) == ["/offline/"]
    site.web.stop()
    tab.page.reload()
    expect(tab.page.get_by_role("heading")).to_have_text("Keine Verbindung")
    tab.check()
    site.web.start()
    tab.page.get_by_role("link").tap()
    tab.page.locator(".board").wait_for()
    assert tab.match_id == match_id


class _ProxyWithNoSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(503)
        self.send_header("Content-Length", "0")
        self.end_headers()


def test_a_proxys_empty_503_is_the_offline_page_too(start, browse):
    site = start(EmbeddedSite())
    tab = with_worker(browse(SHORT_PHONE, site, service_workers="allow"))
    tab.expect_error("net::ERR_|WebSocket|status of 503")
    site.web.stop()
    with ThreadingHTTPServer(("127.0.0.1", site.web.port), _ProxyWithNoSite) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        expect(tab.goto("/").page.get_by_role("heading")).to_have_text("No connection")
        proxy.shutdown()


def test_a_page_asks_for_its_own_build_and_says_when_there_is_a_newer(browse):
    tab = browse(locale="de-DE").become_guest().goto("/rules/")
    addresses = tab.page.evaluate(
        "[...document.querySelectorAll('script[src], [rel=stylesheet]')].map((e) => e.src ?? e.href)"
    )
    assert {address.rpartition("/")[2] for address in addresses} <= set(files_of("home", "de"))
    assert any(".de-" in address for address in addresses)
    tab.page.route("**/calls/", lambda route: route.fulfill(json=route.fetch().json() | {"build": "newer"}))
    # This page comes without its banners, so it fetches them, as any page does after a restart.
    expect(tab.goto("/rules/mia/").page.get_by_text("Die Seite wurde aktualisiert")).to_be_visible()
    tab.page.unroute_all(behavior="ignoreErrors")


def test_the_worker_shows_every_push(browse):
    tab, registrations = with_worker(browse(service_workers="allow")), []
    worker, devtools = tab.page.context.service_workers[0], tab.page.context.new_cdp_session(tab.page)
    worker.evaluate(
        "self.shown = []; registration.showNotification = async (...shown) => self.shown.push(shown); 0"
    )
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    tab.until(lambda: registrations)
    message = {"title": "Taproom", "text": "It is your turn.", "url": "/m/abc/", "tag": "abc"}
    push = {
        "origin": tab.url,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(message),
    }
    devtools.send("ServiceWorker.deliverPushMessage", push)
    tab.until(lambda: worker.evaluate("shown.length"))
    [[title, options]] = worker.evaluate("shown")
    assert [title, options["body"], options["data"], options["tag"]] == list(message.values())


@pytest.mark.parametrize(
    ("browser", "words"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "plain HTTP"),
        ("navigator.standalone = false", "Add to Home Screen"),
        ("", "This browser cannot take pushes."),
    ],
    ids=["plain HTTP", "iPhone", "other"],
)
def test_where_push_cannot_work_the_page_says_why(browse, browser, words):
    tab = browse(SHORT_PHONE).become_guest()
    tab.page.add_init_script(
        f"delete Navigator.prototype.serviceWorker; delete navigator.serviceWorker; {browser}"
    )
    expect(tab.goto("/settings/notifications/").page.get_by_text(words)).to_be_visible()
    expect(tab.button("Turn push on")).to_have_count(0)


def test_a_guest_moves_into_an_app_that_has_no_address_bar(browse):
    old, app = browse(SHORT_PHONE).become_guest("Ann"), browse(SHORT_PHONE)
    match_id = old.open_table("mia")
    old.goto("/settings/").button("Move to another browser").tap()
    link = old.page.get_by_label("Link", exact=True).input_value()
    old.check()
    app.goto("/accounts/login/").page.get_by_role("link", name="Paste your link").tap()
    app.page.get_by_label("Link").fill(link)
    app.button("Continue").tap()
    app.button("Play as Ann").tap()
    expect(app.page.get_by_role("region", name="Your tables").get_by_role("link")).to_have_attribute(
        "href", re.compile(match_id)
    )
