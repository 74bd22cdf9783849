"""Reads a compact socket as docs/api.md says to."""

import json
from copy import deepcopy

PAGE_OPTIONS = "with=updates&with=compact"


class Expander(dict):
    """Holds the latest frame and night. A patch changes them in place."""

    def expand(self, message):
        """Return the whole message that a patch stands for, or any other message as it is."""
        if message["type"] in ("frame", "night"):
            self[message["type"]] = message
        if message["type"] != "patch":
            return message
        for path, value in message["set"].items():
            part = self[message["of"]]
            *keys, last = path.split(".")
            for key in keys:
                part = part[int(key) if isinstance(part, list) else key]
            if isinstance(part, list):
                part[int(last) : int(last) + 1] = [value]
            else:
                part[last] = value
        return self[message["of"]]

    def read(self, text):
        """Return the whole message for a socket's text, as a copy that later patches leave alone."""
        return deepcopy(self.expand(json.loads(text)))
