"""What the clients sent and were told, kept apart from the site so that it can be held against the log."""

import hashlib

import msgspec
from msgspec import Struct


class Move(Struct):
    action: dict
    acknowledged: bool = False


class Witness(Struct):
    """One client at one match."""

    match: str
    seat: int | None = None
    moves: dict[int, Move] = {}  # by prompt
    seen: dict[int, str] = {}  # by seq, a digest of the view
    went_backwards: bool = False


def digest(view):
    plain = msgspec.json.decode(msgspec.json.encode(view))
    return hashlib.sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()[:16]
