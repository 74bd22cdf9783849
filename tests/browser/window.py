"""A visitor in a browser that Selenium drives."""

from selenium.webdriver import ActionChains

from tests.browser.pictures import kinds_drawn
from tests.support.processes import wait_until

CLICK_TRIES = 3

_LISTEN = """() => {
    localStorage.setItem("taproom.quick", "true");
    window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => errors.push(`${event.message ?? event.reason ?? type}`));
    }
}"""

_API = """async (path, body) => {
    const token = document.cookie.match(/csrftoken=(\\w+)/)[1];
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
    const response = await fetch(`/api/v1/${path}`, request);
    return [response.ok, await response.json()];
}"""

# A point where the control is on top and at rest, as cards overlap and slide.
# The page may still change before the pointer gets there, so a click on anything else is swallowed.
_AIM = """async (selector, name) => {
    // Pieces are sized to their room only when a frame is drawn.
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    const control = [...document.querySelectorAll(selector)].find((each) =>
        each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]") &&
        new RegExp(name).test(each.ariaLabel ?? each.innerText.trim()));
    if (!control) return null;
    control.scrollIntoView({ block: "nearest" });
    const moving = document.getAnimations().filter(({ effect }) =>
        effect.getComputedTiming().endTime < Infinity &&
        (effect.target.contains(control) || control.contains(effect.target)));
    await Promise.allSettled(moving.map((each) => each.finished));
    const { x, y, width, height } = control.getBoundingClientRect();
    const point = [0.5, 0.2].map((across) => [Math.round(x + width * across), Math.round(y + height / 2)])
        .find((point) => control.contains(document.elementFromPoint(...point)));
    if (!point) return null;
    window.missed = true;
    window.judgeClick ??= (event) => {
        window.missed = !aimedAt.contains(event.target);
        if (!window.missed) return;
        event.preventDefault();
        event.stopImmediatePropagation();
    };
    window.aimedAt = control;
    addEventListener("click", judgeClick, { capture: true, once: true });
    return point;
}"""

# A click may be delivered after the driver has answered.
_MISSED = """async () => {
    for (let waits = 0; window.missed && waits < 40; waits++) await new Promise((go) => setTimeout(go, 50));
    return window.missed;
}"""

_SCENE = """() => [
    `${innerWidth}x${innerHeight}, errors: ${window.errors}`,
    document.body.innerText,
    ...[...document.querySelectorAll("button")].map((each) => each.cloneNode().outerHTML),
].join("\\n")"""

_PROMPT = """() => {
    const screen = document.querySelector(".screen:is([data-prompt]:not([data-busy]), :has(.result))");
    return screen && (screen.dataset.prompt ?? "over");
}"""


class Window:
    """A new guest. `errors` has the script errors and policy breaches since each page loaded."""

    def __init__(self, driver, url):
        self.driver, self.url, self._errors = driver, url, []
        driver.get(url + "/rules/")  # leaves the last test's errors behind
        driver.delete_all_cookies()
        self.goto("/rules/").api("guests/", session=True)

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    @property
    def errors(self):
        return self._errors + self.evaluate("() => window.errors ?? []")

    def goto(self, path):
        self._errors = self.errors
        self.driver.get(self.url + path)
        self.evaluate(_LISTEN)
        return self

    def api(self, path, **body):
        ok, answer = self.evaluate(_API, path, body or None)
        assert ok, answer
        return answer

    def open_table(self, game, **terms):
        self.match_id = self.api("matches/", game=game, seats=["me", "bot:easy"], clock=600, **terms)["id"]
        self.goto(f"/m/{self.match_id}/")

    def frame(self):
        return self.api(f"matches/{self.match_id}/")

    def shows(self, selector):
        return self.evaluate("(selector) => !!document.querySelector(selector)?.checkVisibility()", selector)

    def click(self, name="", among="button"):
        """With the pointer, on the first control whose name matches."""
        for _ in range(CLICK_TRIES):
            point = self._wait(lambda: self.evaluate(_AIM, among, name), f"{among} named {name!r}")
            actions = ActionChains(self.driver, duration=0)
            actions.w3c_actions.pointer_action.move_to_location(*point).click()
            actions.perform()
            if not self.evaluate(_MISSED):
                return
        raise AssertionError(f"{CLICK_TRIES} clicks missed {among} named {name!r}.")

    def _wait(self, condition, what):
        try:
            return wait_until(condition, what)
        except TimeoutError as error:
            error.add_note(self.evaluate(_SCENE))
            raise

    def turns(self):
        """Yield the frame at each of this visitor's decisions, until the result shows."""
        answered = None

        def next_prompt():
            prompt = self.evaluate(_PROMPT)
            return prompt != answered and prompt

        while (answered := self._wait(next_prompt, "the next turn")) != "over":
            yield self.frame()

    def kinds_drawn(self):
        return kinds_drawn(self.evaluate, self.driver.get_screenshot_as_base64)
