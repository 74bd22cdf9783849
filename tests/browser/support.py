"""A visitor in Chromium, and the checks that every page must pass."""

import json
import re
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

from games.rules import all_games
from tests.support.processes import PATIENCE, ROOT

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 550}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
MOST_TAB_STOPS = 120
PASSWORD = "a pint of the usual"

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright, path):
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@cache
def _axe():
    return (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text()


@cache
def _audit():
    return Path(__file__).with_name("audit.js").read_text()


class Tab:
    """`page` is Playwright's. Breaches of the content security policy arrive as console errors."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self._errors, self._expected = [], []
        self.watch(page)

    @classmethod
    def open(cls, browser, url, device, *, quick=True, motion=False, tips=False, **options):
        """Unless asked, there are no tips, no pauses between steps and nothing moves."""
        motion = "no-preference" if motion else "reduce"
        options.setdefault("service_workers", "block")  # or a page's requests would get past `page.route`
        context = browser.new_context(base_url=url, reduced_motion=motion, **device, **options)
        context.set_default_timeout(PATIENCE * 1000)
        if quick:
            context.add_init_script("if (location.host) localStorage.setItem('taproom.quick', 'true')")
        if not tips:
            for game in all_games():
                context.add_init_script(
                    f"if (location.host) localStorage.setItem('taproom.tips.{game}', 'true')"
                )
        return cls(context.new_page(), url)

    def watch(self, page):
        def hear(message):
            if message.type == "error":
                self._errors.append(f"{message.text} ({message.location['url']})")

        page.on("console", hear)
        page.on("pageerror", lambda error: self._errors.append(str(error.stack or error)))

    def second_tab(self, path=None):
        """The same visitor in another tab, by default at the same address."""
        other = Tab(self.page.context.new_page(), self.url)
        self.watch(other.page)
        return other.goto(path or self.page.url)

    def expect_error(self, pattern):
        """Allow console errors that match. Chromium logs one for each 4xx answer, with its number."""
        self._expected.append(f"status of {pattern}" if isinstance(pattern, int) else pattern)

    @property
    def unexpected_errors(self):
        return [error for error in self._errors if not any(re.search(ok, error) for ok in self._expected)]

    # Short cuts past the pages that a test is not about

    def goto(self, path):
        self.page.goto(path)
        return self

    def api(self, path, method="GET", **body):
        """Call a route under /api/v1/ with this browser's session."""
        context = self.page.context
        if not any(cookie["name"] == "csrftoken" for cookie in context.cookies()):
            context.request.get("/rules/")
        token = next(cookie["value"] for cookie in context.cookies() if cookie["name"] == "csrftoken")
        response = context.request.fetch(
            f"/api/v1/{path}",
            method=method,
            headers={"X-CSRFToken": token, "Content-Type": "application/json"},
            data=None if method == "GET" else json.dumps(body),
        )
        assert response.ok, f"{path}: {response.status} {response.text()}"
        return response.json() if response.body() else None

    def become_guest(self, nickname=""):
        if not any(cookie["name"] == "sessionid" for cookie in self.page.context.cookies()):
            self.api("guests/", "POST", session=True, nickname=nickname)
        return self

    def use_session(self, key):
        self.page.context.add_cookies([{"name": "sessionid", "value": key, "url": self.url}])
        return self

    def sign_up(self, name, page="/accounts/signup/"):
        """Through the form, to which `page` must lead."""
        self.goto(page).page.get_by_label("Username").fill(name)
        for label in ("Password", "Password (again)"):
            self.page.get_by_label(label, exact=True).fill(PASSWORD)
        with self.page.expect_navigation():
            self.button("Sign up").click()
        return self

    def open_table(self, game, seats=("me", "bot:easy"), **terms):
        """Make a table and go to it, as a guest unless signed in. Returns the match's id."""
        frame = self.become_guest().api("matches/", "POST", game=game, seats=seats, **{"clock": 600, **terms})
        self.goto(f"/m/{frame['id']}/")
        return frame["id"]

    def join(self, match_id):
        self.become_guest().api(f"matches/{match_id}/join/", "POST")
        return self.goto(f"/m/{match_id}/")

    def count_sounds(self):
        """Turn sound on, for pages opened from now. `sounds` then counts the notes played."""
        self.page.add_init_script("""
            if (location.host) localStorage.setItem("taproom.sound", "true");
            window.sounds = 0;
            const { start } = AudioScheduledSourceNode.prototype;
            AudioScheduledSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
        """)
        return self

    def until(self, condition):
        """Wait for something outside the page, while Playwright goes on calling its handlers."""
        for _ in range(int(PATIENCE * 50)):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError("The condition never held.")

    # At a table

    @property
    def match_id(self):
        return re.search(r"/m/(\w+)/", self.page.url)[1]

    def frame(self):
        """This visitor's frame, as the server has it now."""
        return self.api(f"matches/{self.match_id}/")

    @property
    def result(self):
        return self.page.get_by_role("region", name="Result")

    def my_turn(self):
        """Wait until it is this visitor's turn and return the prompt, or return None at the end."""
        ready = ".screen:is([data-prompt]:not([data-busy]), :has(.result))"
        prompt = self.page.locator(ready).get_attribute("data-prompt")
        return None if prompt is None else int(prompt)

    def answered(self, prompt):
        """Wait until the table has moved on from that prompt."""
        self.page.locator(f".screen:not([data-prompt='{prompt}'])").wait_for()

    def turns(self):
        """Yield at each of this visitor's decisions, until the end. The caller makes one action each time."""
        while (prompt := self.my_turn()) is not None:
            yield prompt
            self.answered(prompt)

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, **options)

    def press(self, target, key="Enter"):
        """Reach a control with the Tab key alone, and press it."""
        element = target.element_handle()
        for _ in range(MOST_TAB_STOPS):
            distance = element.evaluate("e => e.compareDocumentPosition(document.activeElement)")
            if distance == 0:
                self.page.keyboard.press(key)
                return
            focus_is_further_on = distance & 4
            self.page.keyboard.press("Shift+Tab" if focus_is_further_on else "Tab")
        raise AssertionError(f"The Tab key never reaches {target}.")

    # Checks

    def problems(self, axe=True):
        if axe and not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe() + ";0")
        return self.page.evaluate(_audit(), axe)

    def check(self, axe=True):
        """No sideways scrolling, no target under 44 px, and nothing serious from axe-core.

        axe takes about half a second; the rest is cheap enough for every turn.
        """
        problems = self.problems(axe)
        assert not problems, f"{self.page.url}:\n" + "\n".join(problems)
