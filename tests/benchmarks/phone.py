"""A first visit on a slow link, in Chromium: `python -m tests.benchmarks.phone [--against CHECKOUT]`.

Each phone has its own link. "Play now" is tapped as soon as it is there, or after `--pause` seconds.
"""

import argparse
import time
from contextlib import ExitStack
from functools import partial
from itertools import product
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.benchmarks.load import add_against, contenders, in_rounds
from tests.benchmarks.slow_link import slow_link
from tests.support.services import find_chromium
from tests.support.sites import EmbeddedSite

LINKS = {"1.6 Mbit/s, 150 ms": (1600, 150), "400 kbit/s, 400 ms": (400, 400)}
PICTURES = (".webp", ".png")
# When, by the machine's clock, each was first on the screen.
WATCH = """
    addEventListener("click", () => sessionStorage.tapped = Date.now(), true);
    new MutationObserver(() => {
        const marks = {
            home: ".game-tile button", table: ".mine .card", lobby: ".lobby form",
            names: ".new-pad", pad: ".pad", entry: ".pad[data-seq='1']",
            jumped: ".sh-jumped",
        };
        for (const [name, selector] of Object.entries(marks))
            if (document.querySelector(selector))
                requestAnimationFrame(() => document.documentElement.dataset[name] ??= Date.now());
    }).observe(document, { childList: true, subtree: true });
"""


class Phone:
    def __init__(self, context, url, accepted):
        self.page, self.url = context.new_page(), url
        self.page.add_init_script(WATCH)
        self.sizes, self.asked, self._paths = [], [], {}
        tools = context.new_cdp_session(self.page)
        tools.send("Network.enable")
        context.set_extra_http_headers({"Accept-Encoding": accepted})
        tools.on("Network.requestWillBeSent", self._asked)
        tools.on("Network.webSocketCreated", lambda event: self.asked.append(urlsplit(event["url"]).path))
        tools.on("Network.loadingFinished", self._got)

    def _asked(self, event):
        address = urlsplit(event["request"]["url"])
        self._paths[event["requestId"]] = address.path
        if address.scheme == "http" and not address.path.startswith(("/static/", "/manifest")):
            self.asked.append(address.path)

    def count(self, action, seconds):
        """The requests and sockets, static files aside, from the action until that long after it."""
        self.asked = []
        action()
        self.page.wait_for_timeout(1000 * seconds)
        print(*self.asked)
        return len(self.asked)

    def _got(self, event):
        if event["encodedDataLength"]:
            self.sizes.append((self._paths[event["requestId"]], event["encodedDataLength"]))

    def seconds_until(self, name, action):
        """The time counts from the tap, if the action makes one on this phone."""
        began = time.time()
        action()
        self.page.wait_for_selector(f"html[data-{name}]", timeout=20_000)
        shown = self.page.get_attribute("html", f"data-{name}")
        tapped = self.page.evaluate("Number(sessionStorage.tapped ?? 0)")
        return int(shown) / 1000 - max(began, tapped / 1000)

    def arrive(self, name, path="/"):
        return self.seconds_until(name, lambda: self.page.goto(self.url + path, wait_until="commit"))

    def visit(self, path="/"):
        """All that it fetches until the link is quiet."""
        self.sizes = []
        self.page.goto(self.url + path, wait_until="networkidle")
        return self.sizes


def open_phone(stack, browser, site, link, options):
    url = stack.enter_context(slow_link(site.web.port, *link))
    context = browser.new_context(
        viewport={"width": 390, "height": 844}, locale=options.language, service_workers="block"
    )
    return Phone(stack.enter_context(context), url, options.encodings)


def run(browser, site, link, options):
    with ExitStack() as stack:
        player, visitor = (open_phone(stack, browser, site, link, options) for _ in range(2))
        home = player.arrive("home")
        player.page.wait_for_timeout(1000 * options.pause)
        table = player.seconds_until("table", lambda: player.page.locator(".game-tile button").first.click())
        player.page.close()
        first, second = visitor.visit(), visitor.visit()
    return {
        "home_s": home,
        "play_now_s": table,
        "first_kb": sum(size for path, size in first if not path.endswith(PICTURES)) / 1000,
        "with_pictures_kb": sum(size for _, size in first) / 1000,
        "second_kb": sum(size for _, size in second) / 1000,
        "second_requests": len(second),
    }


def run_with_friends(browser, site, link, options):
    """The host opens a table, a friend who has never been here scans its code, and the host deals."""
    with ExitStack() as stack:
        host, friend = (open_phone(stack, browser, site, link, options) for _ in range(2))
        host.arrive("home")
        opening = host.seconds_until("lobby", lambda: host.page.locator(".game-tile button").nth(1).click())
        scanning = friend.arrive("lobby", urlsplit(host.page.url).path)
        friend.page.locator(".lobby form .primary").click()
        friend.page.locator(".lobby-code").wait_for()
        friend.page.wait_for_load_state("networkidle")
        dealing = friend.seconds_until("table", lambda: host.page.locator(".next-game .primary").click())
        next_deal = _time_the_next_deal(host, friend)
    return {
        "with_friends_s": opening,
        "scan_s": scanning,
        "start_to_hand_s": dealing,
        "next_deal_s": next_deal,
    }


def _time_the_next_deal(host, friend):
    """The friend resigns, and is the last to be ready. This is until the later of the two has their hand."""
    played = friend.page.get_attribute("[data-match]", "data-match")
    token = next(each["value"] for each in friend.page.context.cookies() if each["name"] == "csrftoken")
    friend.page.request.post(f"{friend.url}/api/v1/matches/{played}/resign/", headers={"X-CSRFToken": token})
    host.page.locator(".result .next-game .primary").click()
    host.page.locator(".result .next-game [aria-disabled=true]:not(.primary)").wait_for()
    friend.page.wait_for_timeout(1000)
    ready, hand = (
        friend.page.locator(".result .next-game .primary"),
        f"[data-match]:not([data-match='{played}']) .mine .card",
    )
    began = time.time()
    ready.dispatch_event("click")
    for phone in (friend, host):
        phone.page.wait_for_function(f"() => document.querySelector({hand!r})")
    return time.time() - began


def run_counting(browser, site, link, options):
    """Requests and sockets, static files aside."""
    with ExitStack() as stack:
        phone = open_phone(stack, browser, site, link, options)
        page, buttons = phone.page, phone.page.locator(".game-tile button")

        def go_home():
            page.goto(phone.url, wait_until="commit")
            phone.asked.clear()  # the page itself does not count

        counts = {"idle_visitor": phone.count(go_home, 20), "play_now": phone.count(buttons.first.click, 6)}
        page.locator(".mine .card").first.wait_for()
        return counts | {"reload": phone.count(page.reload, 6), "idle_guest": phone.count(go_home, 20)}


def run_with_pad(browser, site, link, options):
    """Someone who has never been here opens a score pad for four, and enters a bust."""
    with ExitStack() as stack:
        phone = open_phone(stack, browser, site, link, options)
        page = phone.page
        phone.arrive("home")
        opening = phone.seconds_until("names", lambda: page.locator(".home a[href='/pad/']").click())
        for index, name in enumerate(["Ann", "Ben", "Cat", "Dev"]):
            page.locator(".new-pad input:not([type=radio])").nth(index).fill(name)
            page.wait_for_timeout(1000)  # it takes a while to type a name
        starting = phone.seconds_until("pad", lambda: page.locator(".new-pad .primary").click())
        entering = phone.seconds_until("entry", lambda: page.locator(".tt-bust").click())
    return {"to_the_names_s": opening, "start_to_pad_s": starting, "entry_shown_s": entering}


def run_with_jump(browser, site, link, options):
    """A player taps the card that glows, and another player's phone shows the jump."""
    match_id, sessions = site.python(
        "from tests.browser.staging import stage_a_race; result = stage_a_race()"
    )
    with ExitStack() as stack:
        jumper, other = phones = [open_phone(stack, browser, site, link, options) for _ in range(2)]
        for phone, session in zip(phones, sessions, strict=False):
            phone.page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            phone.visit(f"/m/{match_id}/")
        card = jumper.page.locator(".sh-bunch.jumping")
        card.wait_for()
        return {"jump_seen_s": other.seconds_until("jumped", lambda: card.dispatch_event("click"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--pause", type=float, default=0)
    for flag, timed in {
        "--friends": run_with_friends,
        "--pad": run_with_pad,
        "--count": run_counting,
        "--jump": run_with_jump,
    }.items():
        parser.add_argument(
            flag, dest="timed", action="store_const", const=timed, default=run, help=timed.__doc__
        )
    parser.add_argument("--slowest", action="store_true", help="Only on the slowest link.")
    parser.add_argument("--language", default="en-GB")
    parser.add_argument("--encodings", default="gzip, br", help="Without TLS, a browser takes only gzip.")
    options = parser.parse_args()
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = stack.enter_context(chromium.launch(executable_path=find_chromium()))
        sites = {
            name: stack.enter_context(EmbeddedSite(taproom=command, TAPROOM_BOT_DELAY="1"))
            for name, command in contenders(options).items()
        }
        runs = {
            f"{name}, {label}": partial(options.timed, browser, site, link, options)
            for (label, link), (name, site) in product(
                list(LINKS.items())[-1 if options.slowest else 0 :], sites.items()
            )
        }
        in_rounds(runs, options.rounds)


if __name__ == "__main__":
    main()
