"""A browser without JavaScript, which sends a page's own forms and is held to CSRF."""

import re
from copy import deepcopy
from html.parser import HTMLParser

from django.test import Client


class Visitor(Client):
    def __init__(self, user=None):
        super().__init__(enforce_csrf_checks=True)
        if user:
            self.force_login(user)

    def fill_in(self, page, **fields):
        """The body that a form on that page, opened now, would send."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page, follow=True).text)[1]
        return {"csrfmiddlewaretoken": token, **fields}

    def api(self, path, key=None, **body):
        """POST, as the page's script would."""
        if "csrftoken" not in self.cookies:
            self.get("/rules/")
        headers = {
            "X-CSRFToken": self.cookies["csrftoken"].value,
            **({"Idempotency-Key": key} if key else {}),
        }
        return self.post(f"/api/v1/{path}", body, content_type="application/json", headers=headers)

    def in_flight(self):
        """This browser as it is now, for a request that leaves before the answer to the next one is in."""
        twin = Visitor()
        twin.cookies = deepcopy(self.cookies)
        return twin

    @property
    def username(self):
        return self.get("/api/v1/me/").json().get("username")


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]
        elif tag == "input" and given.get("type") == "checkbox":
            self.values |= {given["name"]: "on"} if "checked" in given else {}
        elif tag == "input":
            self.values[given["name"]] = given.get("value", "")


def fields_of(page):
    """What a page's inputs and selects would send as they are."""
    parser = _Fields()
    parser.feed(page.text)
    return parser.values
