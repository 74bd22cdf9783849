"""The three kinds of tagged struct, and the referee's own members of each.

Actions and events are stored for ever: never rename a tag or a field, and give a new field a default.
"""

from typing import Any, Literal

from msgspec import Struct

from games.engine.places import Places

FIRST_FORMAT = 1  # a forfeited seat plays on, and every timeout counts
LOG_FORMAT = 2  # what a new match has
LOG_FORMATS = frozenset({1, 2})  # what is read: none ever leaves


class Action(Struct, frozen=True, tag_field="type"):
    """What a seat asks to do."""


class Event(Struct, frozen=True, tag_field="type"):
    """What happened, secrets and all. It never reaches a client."""


class Seen(Struct, frozen=True, tag_field="type"):
    """What one viewer saw of an event."""


ForfeitCause = Literal["resigned", "timeouts"]


class Resign(Action, frozen=True, tag="resign"):
    pass


class Started(Event, frozen=True, tag="started"):
    format: int
    game: str
    rules: dict[str, Any]
    players: int


class TimedOut(Event, frozen=True, tag="timed_out"):
    seat: int


class Forfeited(Event, frozen=True, tag="forfeited"):
    seat: int
    cause: ForfeitCause


class StoodIn(Event, frozen=True, tag="stood_in"):
    """The events that follow are the default action of a seat that has forfeited and stays."""

    seat: int


class Ended(Event, frozen=True, tag="ended"):
    """`places` is None when the match was aborted."""

    places: Places | None
    reason: str


RefereeEvent = Started | TimedOut | Forfeited | StoodIn | Ended


class SeenTimeout(Seen, frozen=True, tag="timed_out"):
    seat: int


class SeenForfeit(Seen, frozen=True, tag="forfeited"):
    seat: int
    cause: ForfeitCause


class SeenEnd(Seen, frozen=True, tag="ended"):
    places: Places | None
    reason: str
