"""Reading a match's id from a link that has been through a chat app, a sentence or a keyboard."""

import re

from games.matches.models import ID_LENGTH

_NOT_OF_AN_ID = re.compile("[^a-z0-9]")


class MatchIdConverter:
    """For a page's address. Anything else under /m/ goes to `read_address`."""

    regex = f"[a-z0-9]{{{ID_LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value


def read_address(rest: str) -> tuple[str, str] | None:
    """From what follows /m/: the id, and the letters after it. Case, marks and line breaks are ignored."""
    letters = _NOT_OF_AN_ID.sub("", rest.lower())
    return (letters[:ID_LENGTH], letters[ID_LENGTH:]) if len(letters) >= ID_LENGTH else None


def id_in(text: str) -> str | None:
    """Of a pasted link, or a bare id."""
    found = read_address(text.lower().rpartition("/m/")[2])
    return found[0] if found and ("/m/" in text.lower() or not found[1]) else None
