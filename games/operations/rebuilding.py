"""Checks the rows of matches and scorecards against their logs, and corrects them, even while people play."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, Model, OuterRef, Q

from config.db.connections import DATABASE_ERRORS
from games.engine.match_state import apply
from games.engine.referee import Move
from games.matches import play
from games.matches.clocks import schedule
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot, advance
from games.matches.models import MAX_FAILURES, Match, Seat, Step
from games.nights.models import Scorecard
from games.nights.scorecards import log as scorecards
from games.nights.signals import announce_nights

LAST_POSSIBLE_SEQ = 2**31 - 1
# A bot's pause depends on a setting, which may have changed since the wake-up was stored.
SLACK = timedelta(minutes=1)


class Unreadable(Exception):
    """A log does not replay, so nothing can be derived from it."""


@dataclass(frozen=True)
class Difference:
    row: Model
    field: str
    from_log: object

    def __str__(self) -> str:
        name = (
            f"{type(self.row).__name__} {self.row}" if isinstance(self.row, Match | Scorecard) else self.row
        )
        return f"{name}: {self.field} is {getattr(self.row, self.field)}, but the log says {self.from_log}."


def dealt_matches() -> list[str]:
    """Return the ids of the matches that were dealt. Other tables have no log to check."""
    dealt = Q(seq__gt=0) | Exists(Step.objects.filter(match=OuterRef("pk")))
    return list(Match.objects.filter(dealt).order_by("pk").values_list("pk", flat=True))


def rebuild_match(match_id: str, *, check: bool) -> list[Difference]:
    """Correct one match's rows, and return the differences. With `check`, only return them.

    The first comparison takes no lock, so a move can make the match seem wrong. If it finds a difference,
    it is repeated under the lock.
    """
    if not _differences(Match.objects.get(pk=match_id)):
        return []
    with transaction.atomic():
        differences = _differences(play.lock(match_id))
        if differences and not check:
            _correct(differences)
            Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
            play.announce_change(match_id)
    return differences


@transaction.atomic
def rebuild_scorecard(card_id: str, *, check: bool) -> list[Difference]:
    """Do for a scorecard what `rebuild_match` does for a match."""
    night, card = scorecards.lock_card(card_id)
    differences = _compare(f"Scorecard {card}", lambda: scorecards.projections(scorecards.read_log(card)))
    if differences and not check:
        _correct(differences)
        announce_nights([night.pk])
    return differences


def _correct(differences: list[Difference]) -> None:
    for each in differences:
        type(each.row)._default_manager.filter(pk=each.row.pk).update(**{each.field: each.from_log})


def _differences(match: Match) -> list[Difference]:
    return _compare(f"Match {match}", lambda: _projections(match, _replay(match)))


def _compare(name: str, project: Callable[[], Iterable[tuple[Model, dict[str, object]]]]) -> list[Difference]:
    try:
        return [
            Difference(row, field, value)
            for row, projection in project()
            for field, value in projection.items()
            if getattr(row, field) != value
        ]
    except DATABASE_ERRORS:
        raise  # not this log's fault
    except Exception as error:
        raise Unreadable(f"{name}: its log does not replay ({error!r}).") from error


def _replay(match: Match) -> Snapshot:
    """Replay the match to the end of its log, even if its row gives an earlier step."""
    known = reader.load(match.pk)
    header, position = known.header, known.position
    for step, at in reader.read_timed_steps(header.game, header.id, known.seq, LAST_POSSIBLE_SEQ):
        position = advance(
            position, Move(step, apply(header.game, position.match_state if position else None, step)), at
        )
    if position is None:
        raise ValueError("It has no steps.")
    return Snapshot(header, position)


def _projections(match: Match, snapshot: Snapshot) -> Iterator[tuple[Match | Seat, dict[str, object]]]:
    """Yield the match's row and each seat's row, with the values that the log gives for their fields."""
    assert snapshot.position is not None
    match_state = snapshot.position.match_state
    end, due = match_state.end, schedule.next_wake_up(snapshot)
    yield (
        match,
        {
            "status": snapshot.status,
            "seq": snapshot.seq,
            "ended_at": snapshot.position.at if end else None,
            "reason": end.reason if end else "",
        },
    )
    # An early wake-up is simply postponed when it fires, but a missing or late one stalls the match.
    if due and match.failures < MAX_FAILURES and (match.wake_at is None or match.wake_at > due.at + SLACK):
        yield match, {"wake_at": due.at, "wake_for": due.purpose}
    places = end.places if end else None
    causes = {forfeit.seat: forfeit.cause for forfeit in match_state.forfeits}
    for number, seat in enumerate(match.seats.order_by("number")):
        yield seat, {"place": places[number] if places else None}
        if places or seat.forfeit:  # a forfeit need not be copied until the match has a result
            yield seat, {"forfeit": causes.get(number, "")}
