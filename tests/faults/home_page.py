"""A visitor who keeps asking each web process for the home page."""

import threading
import time
from contextlib import suppress
from itertools import pairwise

import httpx

ASKS_EVERY_SECONDS = 0.2


class HomePageWatch:
    def __init__(self, site):
        self._answered_at, self._done = [], threading.Event()
        visitors = [site.player(web=number) for number in range(len(site.webs))]
        self._threads = [threading.Thread(target=self._ask, args=[each], daemon=True) for each in visitors]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def longest_silence(self, since):
        """Return the most seconds since then in which no web process gave a home page."""
        moments = [since, *sorted(at for at in self._answered_at if at > since), time.monotonic()]
        return max(later - earlier for earlier, later in pairwise(moments))

    def _ask(self, visitor):
        while not self._done.wait(ASKS_EVERY_SECONDS):
            with suppress(httpx.HTTPError):
                if visitor.get("/").status_code == 200:
                    self._answered_at.append(time.monotonic())
