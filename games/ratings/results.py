"""Reads a finished match's results from its log."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec
from django.db import DatabaseError

from games.engine.messages import Ended, Started
from games.engine.places import Places
from games.matches.log import reader
from games.matches.models import Match, Origin
from games.ratings.models import Result, Voiding
from games.rules import find_game

logger = logging.getLogger(__name__)


def read_results(matches: Iterable[Match]) -> list[Result]:
    """Return the matches' results, unsaved and not yet rated. The caller should prefetch the seats.

    A match from a position has none, because its player chose how it stood.
    """
    return [result for match in matches if match.origin != Origin.POSITION for result in _results_of(match)]


def mark_void(results: Collection[Result]) -> None:
    """Set `void` on each result. Unlike `read_results`, this is quick enough to run under the lock."""
    match_ids = {result.match_id for result in results}
    voided = set(Voiding.objects.filter(pk__in=match_ids).values_list("pk", flat=True))
    for result in results:
        result.void = result.match_id in voided


def _results_of(match: Match) -> list[Result]:
    assert match.ended_at is not None
    seats = sorted(match.seats.all(), key=lambda seat: seat.number or 0)
    users = {number: seat.user_id for number, seat in enumerate(seats) if seat.user_id is not None}
    try:
        places, tallies = _read_log(match)
    except DatabaseError:
        raise
    except Exception:
        # One match whose game is broken or gone must not hold up the rest. A rebuild fills in its tallies.
        logger.exception("Match %s cannot be read, so it has no statistics", match.pk)
        places, tallies = tuple(seat.place or len(seats) for seat in seats), [{} for _ in seats]
    return [
        Result(
            match_id=match.pk,
            user_id=user_id,
            game=match.game,
            ended_at=match.ended_at,
            ranked=match.ranked and not any(seat.bot for seat in seats),
            private=match.private,
            seat=number,
            place=places[number],
            players=len(seats),
            opponents=[[other, places[seat]] for seat, other in users.items() if seat != number],
            tally={key: int(count) for key, count in tallies[number].items()},
        )
        for number, user_id in users.items()
    ]


def _read_log(match: Match) -> tuple[Places, Sequence[Mapping[str, int]]]:
    game = find_game(match.game)
    events = reader.read_events(game, match.pk)
    started, ended = events[0], events[-1]
    if not (isinstance(started, Started) and isinstance(ended, Ended) and ended.places):
        raise ValueError("The log does not run from a start to a finish.")
    rules = msgspec.convert(started.rules, game.rules_type)
    played = [event for event in events if isinstance(event, game.event_types)]
    return ended.places, game.tally(rules, played, ended.places)
