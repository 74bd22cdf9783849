"""Reading the log. A match's state is always the replay of its stored steps."""

import re
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from functools import reduce
from operator import itemgetter, or_
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Aggregate, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _
from msgspec.structs import replace

from config.batches import batched
from config.db.compiled import compiled_values
from config.refusal import NotFound, Refusal
from games.engine import codec
from games.engine.contract import AnyGame
from games.engine.match_state import Source, Step, apply
from games.engine.messages import Event
from games.engine.referee import Move
from games.matches import models
from games.matches.clocks import deadlines
from games.matches.log.headers import StoredHeader, read_header, read_headers
from games.matches.log.snapshot import Downtime, Header, Position, Snapshot, advance

CACHED_MATCHES = 2000
FEW = 3  # loading this many matches one by one costs less than building one query for them all
MOST_IN_A_QUERY = 200  # SQLite limits how deep an expression may be

_STEP_COLUMNS = ("seq", "seat", "source", Cast("action", TextField()), Cast("events", TextField()), "at")
_ID = re.compile(models.ID_PATTERN)
_positions: OrderedDict[str, Position] = OrderedDict()
_positions_lock = threading.Lock()


def no_such_match() -> Refusal:
    return NotFound("no_such_match", _("There is no match with that id."))


def check_id(match_id: str) -> str:
    if not _ID.fullmatch(match_id):
        raise no_such_match()
    return match_id


def find_row(match_id: str) -> models.Match:
    """Return the match's row. This replays nothing, so it works even if the match's rules raise."""
    match = models.Match.objects.filter(pk=check_id(match_id)).first()
    if match is None:
        raise no_such_match()
    return match


def load(match_id: str) -> Snapshot:
    """Return the match as it is now. Raise Refusal if there is none."""
    header, seq, last_outage_at = _read_header(match_id)
    position = _position(header, _remembered(match_id, seq), seq)
    return Snapshot(_with_outages(header, last_outage_at, [position]), position)


def load_many(match_ids: Collection[str]) -> dict[str, Snapshot]:
    """Return these matches as they are now, by id. Many matches take only three queries."""
    if len(match_ids) <= FEW:
        return {match_id: load(match_id) for match_id in match_ids}
    headers = read_headers(match_ids)
    known = {match_id: _remembered(match_id, stored.seq) for match_id, stored in headers.items()}
    rows = _missed_steps(
        {match_id: (_seq_of(known[match_id]), headers[match_id].seq) for match_id in headers}
    )
    snapshots = [
        Snapshot(header, _position(header, known[match_id], seq, rows[match_id]))
        for match_id, (header, seq, _last_outage_at) in headers.items()
    ]
    starts = (deadlines.earliest_start(each.header, each.position) for each in snapshots)
    start = min(filter(None, starts), default=None)
    outages = outages_after(start) if start else ()
    return {
        each.header.id: Snapshot(replace(each.header, outages=outages), each.position) for each in snapshots
    }


def load_header(match_id: str) -> tuple[Header, int]:
    """Return the match's header, without its outages, and its `seq`. This replays nothing."""
    return _read_header(match_id)[:2]


def since(known: Snapshot) -> list[Snapshot]:
    """Return the match after each step that follows `known`. If there is none, return it as it is now."""
    header, seq, last_outage_at = _read_header(known.header.id)
    positions: list[Position | None] = [*_replay(header, known.position, seq)] or [known.position]
    header = _with_outages(header, last_outage_at, positions)
    return [Snapshot(header, position) for position in positions]


def history(snapshot: Snapshot) -> Iterator[Position]:
    """Yield the position after each of the match's steps so far. Positions hold every secret."""
    return _replay(snapshot.header, None, snapshot.seq)


def read_steps(game: AnyGame, match_id: str, after: int, until: int) -> list[Step]:
    return [step for step, _at in read_timed_steps(game, match_id, after, until)]


def read_timed_steps(game: AnyGame, match_id: str, after: int, until: int) -> list[tuple[Step, datetime]]:
    return _decoded(game, _step_rows(match_id, after, until))


def _decoded(game: AnyGame, rows: Iterable[Any]) -> list[tuple[Step, datetime]]:
    return [
        (
            Step(
                seq,
                seat,
                Source(source),
                codec.decode_action(game, action) if action else None,
                codec.decode_events(game, events),
            ),
            at,
        )
        for seq, seat, source, action, events, at in rows
    ]


def read_events(game: AnyGame, match_id: str) -> list[Event]:
    """Return the whole log's events. They come as one row, because SQLite releases the GIL for each row."""
    [(_match_id, joined)] = _joined_events(match_id)
    steps = sorted(msgspec.json.decode(f"[{joined}]", type=list[tuple[int, msgspec.Raw]]), key=itemgetter(0))
    return [event for _, events in steps for event in codec.decode_events(game, events)]


def version(match_id: str) -> tuple[int, int]:
    """Return the match's `seq` and `revision`."""
    [row] = _version_rows(match_id)
    return row.seq, row.revision


def versions(match_ids: Collection[str]) -> dict[str, tuple[int, int]]:
    rows = models.Match.objects.filter(pk__in=match_ids).values_list("pk", "seq", "revision")
    return {match_id: (seq, revision) for match_id, seq, revision in rows}


def last_outage_id() -> int | None:
    return models.Outage.objects.order_by("-pk").values_list("pk", flat=True).first()


def remember(match_id: str, position: Position) -> None:
    """Cache a committed position, so that later reads replay only the steps after it."""
    with _positions_lock:
        known = _positions.get(match_id)
        if known is None or known.step.seq < position.step.seq:
            _positions[match_id] = position
        _positions.move_to_end(match_id)
        if len(_positions) > CACHED_MATCHES:
            _positions.popitem(last=False)


def _remembered(match_id: str, seq: int) -> Position | None:
    """Return the match's cached position, unless it is later than `seq`."""
    position = _positions.get(match_id)
    return position if _seq_of(position) <= seq else None


def _seq_of(position: Position | None) -> int:
    return position.step.seq if position else 0


def _position(
    header: Header, known: Position | None, seq: int, rows: list[Any] | None = None
) -> Position | None:
    position = known
    for later in _replay(header, known, seq, rows):
        position = later
    if position:
        # A step that is rolled back must not live on in the cache.
        transaction.on_commit(lambda: remember(header.id, position))
    return position


def _missed_steps(spans: Mapping[str, tuple[int, int]]) -> dict[str, list[Any]]:
    """Return each match's step rows, from after the first `seq` of its span up to the second."""
    wanted = [
        Q(match=pk, seq__gt=after, seq__lte=until) for pk, (after, until) in spans.items() if after < until
    ]
    rows = defaultdict(list)
    for batch in batched(wanted, MOST_IN_A_QUERY):
        steps = models.Step.objects.filter(reduce(or_, batch))
        for match_id, *row in steps.order_by("seq").values_list("match_id", *_STEP_COLUMNS):
            rows[match_id].append(row)
    return rows


def _replay(
    header: Header, position: Position | None, until: int, rows: list[Any] | None = None
) -> Iterator[Position]:
    """Yield the position after each step up to `until`. Pass the steps' `rows` if they are already read."""
    after = _seq_of(position)
    if after >= until:
        return
    for step, at in _decoded(header.game, rows or _step_rows(header.id, after, until)):
        match_state = apply(header.game, position.match_state if position else None, step)
        position = advance(position, Move(step, match_state), at)
        yield position


def _with_outages(
    header: Header, last_outage_at: datetime | None, positions: list[Position | None]
) -> Header:
    """Add the outages that these positions' clocks have run through. That seldom costs a query."""
    starts = (deadlines.earliest_start(header, position) for position in positions)
    start = min(filter(None, starts), default=None)
    if start is None or last_outage_at is None or last_outage_at <= start:
        return header
    return replace(header, outages=outages_after(start))


def outages_after(moment: datetime) -> tuple[Downtime, ...]:
    return tuple(Downtime(*row) for row in _outage_rows(moment))


@compiled_values
def _outage_rows(after: datetime) -> QuerySet[models.Outage, Any]:
    return models.Outage.objects.filter(ended_at__gt=after).order_by("pk").values_list("began_at", "ended_at")


@compiled_values
def _version_rows(match_id: str) -> QuerySet[models.Match, Any]:
    return models.Match.objects.filter(pk=match_id).values_list("seq", "revision")


@compiled_values
def _step_rows(match_id: str, after: int, until: int) -> QuerySet[models.Step, Any]:
    return (
        models.Step.objects.filter(match_id=match_id, seq__gt=after, seq__lte=until)
        .order_by("seq")
        .values_list(*_STEP_COLUMNS)
    )


@compiled_values
def _joined_events(match_id: str) -> QuerySet[models.Step, Any]:
    pair = Concat(Value("["), "seq", Value(","), "events", Value("]"), output_field=TextField())
    return models.Step.objects.filter(match_id=match_id).values_list("match").annotate(joined=_Joined(pair))


class _Joined(Aggregate):
    """Joins texts with commas, in no set order."""

    template = "%(function)s(%(expressions)s, ',')"
    function = "STRING_AGG"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def _read_header(match_id: str) -> StoredHeader:
    stored = read_header(check_id(match_id))
    if stored is None:
        raise no_such_match()
    return stored
