"""Turns a step's events into what one viewer saw of them, and into lines for the match's log."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.contract import AnyGame, Viewer
from games.engine.language import about, gettext as _, mention, say_all_of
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
from games.engine.places import Places

_REFEREES = (SeenTimeout, SeenForfeit, SeenEnd)


class Ejected(NamedTuple):
    """The seats whose resignation was forced on them."""

    banned: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()


NOBODY = Ejected()


def observe(game: AnyGame, events: Iterable[Event], viewer: Viewer) -> list[Seen]:
    return [seen for event in events if (seen := _observe(game, event, viewer)) is not None]


def narrate(
    game: AnyGame, seen: Iterable[Seen], you: int | None = None, ejected: Ejected = NOBODY
) -> list[str]:
    """Return lines for the log, in which `{2}` stands for seat 2. Seat `you` is addressed as "you".

    A ban or a removal is stored as a resignation, so the caller passes those seats as `ejected`.
    """
    return [line for sight in seen if (line := _narrate(game, sight, you, ejected)) is not None]


def narrate_discreetly(
    game: AnyGame, seen: Iterable[Seen], you: int | None = None, ejected: Ejected = NOBODY
) -> list[str]:
    """Narrate a live match without the viewer's own secrets, since a neighbour can read their screen."""
    discreet = (sight if isinstance(sight, _REFEREES) else game.discreet(sight) for sight in seen)
    return narrate(game, discreet, you, ejected)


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


def _narrate(game: AnyGame, seen: Seen, you: int | None, ejected: Ejected) -> str | None:
    match seen:
        case SeenTimeout(seat):
            return about(seat, you, _("{player} ran out of time."), _("You ran out of time."))
        case SeenForfeit(seat, "resigned") if seat in ejected.banned:
            return about(
                seat,
                you,
                _("A moderator banned {player}, which forfeited the seat."),
                _("A moderator banned you, which forfeited the seat."),
            )
        case SeenForfeit(seat, "resigned") if seat in ejected.removed:
            return about(
                seat,
                you,
                _("An organiser took {player} out of the match."),
                _("An organiser took you out of the match."),
            )
        case SeenForfeit(seat, "resigned"):
            return about(seat, you, _("{player} resigned."), _("You resigned."))
        case SeenForfeit(seat):
            return about(
                seat,
                you,
                _("{player} let the clock run out too often, and forfeited."),
                _("You let the clock run out too often, and forfeited."),
            )
        case SeenEnd(places):
            return _("The match was aborted.") if places is None else _result(places, you)
    return game.narrate(seen) if you is None else game.narrate_to(seen, you)


def _result(places: Places, you: int | None) -> str:
    winners = [seat for seat, place in enumerate(places) if place == 1]
    if len(winners) == 1:
        return about(winners[0], you, _("{player} won."), _("You won."))
    line = (
        _("You tied with {players} for first place.")
        if you in winners
        else _("{players} tied for first place.")
    )
    return line.format(players=say_all_of(mention(seat) for seat in winners if seat != you))
