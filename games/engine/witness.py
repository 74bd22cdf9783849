"""What a viewer saw of a step, and the same in words."""

from collections.abc import Iterable

from games.engine.contract import AnyGame, Viewer
from games.engine.messages import (
    Ended,
    Event,
    Forfeited,
    Seen,
    SeenEnd,
    SeenForfeit,
    SeenTimeout,
    Started,
    StoodIn,
    TimedOut,
)
from games.engine.referee import TIMEOUTS_TO_FORFEIT

_REFEREES = (SeenTimeout, SeenForfeit, SeenEnd)


def observe(game: AnyGame, events: Iterable[Event], viewer: Viewer) -> list[Seen]:
    return [seen for event in events if (seen := _observe(game, event, viewer)) is not None]


def narrate(game: AnyGame, seen: Iterable[Seen]) -> list[str]:
    """Lines for the log, in which `{2}` stands for seat 2."""
    return [line for sight in seen if (line := _narrate(game, sight)) is not None]


def resignation(seat: int) -> str:
    return f"{{{seat}}} resigned."


def narrate_discreetly(game: AnyGame, seen: Iterable[Seen]) -> list[str]:
    """For a live table, whose log the next chair in the pub can read."""
    return narrate(game, (sight if isinstance(sight, _REFEREES) else game.discreet(sight) for sight in seen))


def _observe(game: AnyGame, event: Event, viewer: Viewer) -> Seen | None:
    match event:
        case Started() | StoodIn():
            return None
        case TimedOut(seat):
            return SeenTimeout(seat)
        case Forfeited(seat, cause):
            return SeenForfeit(seat, cause)
        case Ended(places, reason):
            return SeenEnd(places, reason)
    seen: Seen | None = game.observe(event, viewer)
    return seen


def _narrate(game: AnyGame, seen: Seen) -> str | None:
    match seen:
        case SeenTimeout(seat):
            return f"{{{seat}}} ran out of time."
        case SeenForfeit(seat, "resigned"):
            return resignation(seat)
        case SeenForfeit(seat):
            return f"{{{seat}}} ran out of time {TIMEOUTS_TO_FORFEIT} times in a row, and forfeited."
        case SeenEnd(places):
            if places is None:
                return "The match was aborted."
            winners = [f"{{{seat}}}" for seat, place in enumerate(places) if place == 1]
            return f"{' and '.join(winners)} {'won' if len(winners) == 1 else 'tied for first place'}."
    return game.narrate(seen)
