"""Reading a match's id from a link, even one that a chat app or a typist has damaged."""

import re

from django.urls.converters import StringConverter

from games.matches.models import ID_LENGTH, ID_PATTERN

_NOT_OF_AN_ID = re.compile("[^a-z0-9]")


class MatchIdConverter(StringConverter):
    """Matches a well-formed id in a URL. Any other path under /m/ is tried with `read_address`."""

    regex = ID_PATTERN


def read_address(rest: str) -> tuple[str, str] | None:
    """Split the text after /m/ into an id and the letters that follow, or return None if it is too short.

    Letter case, punctuation and line breaks are ignored.
    """
    letters = _NOT_OF_AN_ID.sub("", rest.lower())
    return (letters[:ID_LENGTH], letters[ID_LENGTH:]) if len(letters) >= ID_LENGTH else None


def id_in(text: str) -> str | None:
    """Return the match's id from a pasted link or a bare id, or None if the text is neither."""
    found = read_address(text.lower().rpartition("/m/")[2])
    return found[0] if found and ("/m/" in text.lower() or not found[1]) else None
