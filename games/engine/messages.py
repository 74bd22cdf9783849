"""The base classes `Action`, `Event` and `Seen`, and the subclasses that the referee uses in every game.

Actions and events are stored for ever. Never rename a tag or a field, and give a new field a default.
"""

from typing import Any, Literal

from msgspec import Struct

from games.engine.places import Places

FIRST_FORMAT = 1  # in this format a forfeited seat plays on, and every timeout counts
LOG_FORMAT = 2  # the format of a new match whose seats are drawn
GIVEN_SEATS_FORMAT = 3  # from this format on, a record says whether its seats were drawn or given
POSITION_FORMAT = 4  # from this format on, a match may start from a position
LOG_FORMATS = frozenset({1, 2, 3, 4})  # the formats that can be read; never remove one


class Action(Struct, frozen=True, tag_field="type"):
    """An action is what a seat asks to do."""


class Event(Struct, frozen=True, tag_field="type"):
    """An event is something that happened, with all its secrets. It never reaches a client."""


class Seen(Struct, frozen=True, tag_field="type"):
    """The part of an event that one viewer saw. Clients get this instead of the event."""


ForfeitCause = Literal["resigned", "timeouts"]


class Resign(Action, frozen=True, tag="resign"):
    pass


class Started(Event, frozen=True, tag="started", omit_defaults=True):
    format: int
    game: str
    rules: dict[str, Any]
    players: int
    position: dict[str, Any] | None = None  # if the match starts from one, and not from a deal


class TimedOut(Event, frozen=True, tag="timed_out"):
    seat: int


class Forfeited(Event, frozen=True, tag="forfeited"):
    seat: int
    cause: ForfeitCause


class StoodIn(Event, frozen=True, tag="stood_in"):
    """The referee played for a forfeited seat that stayed. The next events are that default action's."""

    seat: int


class Ended(Event, frozen=True, tag="ended"):
    """The match is over. `places` is None if it was aborted."""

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
