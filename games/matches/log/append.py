"""Appending steps to the log. No other code stores a step.

Nothing is locked while a move is decided. Instead, the append uses optimistic concurrency:

1. The caller reads a snapshot of the match, and works out the next step from it.
2. `append` stores the step only if the match's `seq` and `revision` are still those of the snapshot.
3. If another thread or process changed the match first, nothing is stored. The caller then reads the match
   again and decides again.

The same commit updates what follows from the step: the match's status and next wake-up, and the seats'
places. These columns are called projections. One call can store steps of many matches, so that they share the
cost of a commit. Every move passes through here, so the SQL is written by hand for each database.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from msgspec import Struct

from games.engine import codec
from games.engine.match_state import Step
from games.engine.messages import Ended, Forfeited
from games.matches.clocks.schedule import WakeUp, next_wake_up
from games.matches.log.snapshot import Snapshot
from games.matches.models import Status, WakeFor

Row = tuple[object, ...]

_PLAYING = str(Status.PLAYING)


class PendingStep(Struct, frozen=True):
    """A step that is ready to be stored, with the changes that it makes to the match's row and seats."""

    match_id: str
    revision: int
    step: Step
    at: datetime
    wake_up: WakeUp | None = None
    end: Ended | None = None
    forfeits: tuple[Forfeited, ...] = ()
    slow: bool = False  # players of a slow match may be away, so a `NotificationCheck` is stored too

    @property
    def wake_for(self) -> str:
        return str(self.wake_up.purpose if self.wake_up else WakeFor.CLOCK)

    @property
    def status(self) -> str:
        if self.end is None:
            return _PLAYING
        return str(Status.FINISHED if self.end.places else Status.ABORTED)

    @property
    def reason(self) -> str:
        return self.end.reason if self.end else ""

    @property
    def results(self) -> list[tuple[int, str]] | None:
        """Return each seat's place and cause of forfeit, or None if the match has no result."""
        if self.end is None or not self.end.places:
            return None
        causes = {forfeit.seat: forfeit.cause for forfeit in self.forfeits}
        return [(place, causes.get(seat, "")) for seat, place in enumerate(self.end.places)]


def pending_step(snapshot: Snapshot) -> PendingStep:
    """Return the snapshot's last step, ready for `append`."""
    header, position = snapshot.header, snapshot.position
    assert position is not None
    match_state = position.match_state
    return PendingStep(
        header.id,
        header.revision,
        position.step,
        position.at,
        next_wake_up(snapshot),
        match_state.end,
        match_state.forfeits,
        header.slow,
    )


def append(entries: Sequence[PendingStep], *, wait: bool = True) -> set[str]:
    """Store at most one step for each match, in one commit. Return the ids of the matches that took theirs.

    With `wait=False`, PostgreSQL skips a match whose row is locked, so that it does not delay the others.
    """
    if len({entry.match_id for entry in entries}) < len(entries):
        raise ValueError("A batch holds one step for each match.")
    if not entries:
        return set()
    if connection.vendor == "postgresql":
        return _append_on_postgresql(entries, _POSTGRESQL if wait else _POSTGRESQL_WITHOUT_WAITING)
    return _append_on_sqlite(entries)


# One statement does everything. `batch` unpacks the steps, and `locked` locks their matches in order of id,
# so that two batches cannot deadlock. `moved` updates the matches that have not changed, and the remaining
# parts store places, notification checks and steps for those matches only.
# `= ANY` keeps the planner from scanning every match to join a batch whose size it cannot know.
_POSTGRESQL = """
WITH batch AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS row(
        id text, revision int, seq int, seat smallint, source text, action jsonb, events jsonb,
        at timestamptz, wake_at timestamptz, wake_for text, status text, reason text, results jsonb,
        slow boolean)
), locked AS MATERIALIZED (
    SELECT id FROM matches_match WHERE id = ANY(ARRAY(SELECT id FROM batch)) ORDER BY id FOR NO KEY UPDATE
), moved AS (
    UPDATE matches_match AS match
    SET seq = batch.seq, wake_at = batch.wake_at, wake_for = batch.wake_for, claimed_until = NULL,
        failures = 0, status = batch.status, reason = batch.reason,
        ended_at = CASE WHEN batch.reason <> '' THEN batch.at END
    FROM batch
    WHERE match.id = ANY(ARRAY(SELECT id FROM locked)) AND match.id = batch.id
        AND match.seq = batch.seq - 1 AND match.revision = batch.revision
    RETURNING batch.*
), placed AS (
    UPDATE matches_seat AS seat
    SET place = (results -> seat.number ->> 0)::int, forfeit = results -> seat.number ->> 1
    FROM moved WHERE results IS NOT NULL AND seat.match_id = moved.id
), noted AS (
    INSERT INTO matches_notificationcheck (match_id, asked_at) SELECT id, at FROM moved WHERE slow
)
INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
SELECT id, seq, seat, source, action, events, at FROM moved
RETURNING match_id
"""
_POSTGRESQL_WITHOUT_WAITING = _POSTGRESQL.replace("FOR NO KEY UPDATE", "FOR NO KEY UPDATE SKIP LOCKED")


def _append_on_postgresql(entries: Sequence[PendingStep], statement: str) -> set[str]:
    batch = [
        {
            "id": entry.match_id,
            "revision": entry.revision,
            "seq": entry.step.seq,
            "seat": entry.step.seat,
            "source": entry.step.source,
            "action": entry.step.action,
            "events": entry.step.events,
            "at": entry.at,
            "wake_at": entry.wake_up and entry.wake_up.at,
            "wake_for": entry.wake_for,
            "status": entry.status,
            "reason": entry.reason,
            "results": entry.results,
            "slow": entry.slow,
        }
        for entry in entries
    ]
    # Planning this statement costs more than running it. Django's cursor cannot prepare a statement, so this
    # uses psycopg's own.
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(statement, [msgspec.json.encode(batch).decode()], prepare=True)
        return {match_id for (match_id,) in cursor.fetchall()}


# SQLite needs a statement for each write. Each takes the whole batch as its `{rows}`, because
# every statement has to wait for Python's GIL again. An index is rewritten whenever a statement
# names one of its columns, so the status is set only when it changes.
_SQLITE_DUE = """
FROM (VALUES {rows}) CROSS JOIN matches_match WHERE id = column1 AND revision = column2 AND seq = column3 - 1
"""
_SQLITE_INSERT = f"""
INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
SELECT id, column3, column4, column5, column6, column7, column8 {_SQLITE_DUE}
"""
_SQLITE_MOVE = """
UPDATE matches_match
SET seq = column2, wake_at = column3, wake_for = column4, claimed_until = NULL, failures = 0
FROM (VALUES {rows}) WHERE id = column1
"""
_SQLITE_STATUS = """
UPDATE matches_match SET status = column2, reason = column3, ended_at = column4
FROM (VALUES {rows}) WHERE id = column1
"""
_SQLITE_PLACE = """
UPDATE matches_seat SET place = column3, forfeit = column4
FROM (VALUES {rows}) WHERE match_id = column1 AND number = column2
"""
_SQLITE_NOTE = "INSERT INTO matches_notificationcheck (match_id, asked_at) VALUES {rows}"


def _append_on_sqlite(entries: Sequence[PendingStep]) -> set[str]:
    database = connections[DEFAULT_DB_ALIAS]

    def run(statement: str, rows: Sequence[Row]) -> sqlite3.Cursor:
        """Run a statement on the raw connection. Django's cursor would rewrite its text on every call."""
        marks = ",".join([f"({','.join('?' * len(rows[0]))})"] * len(rows))
        raw: sqlite3.Connection = database.connection
        return raw.execute(statement.format(rows=marks), [*chain.from_iterable(rows)])

    steps = [_sqlite_step(entry) for entry in entries]
    with transaction.atomic(savepoint=False), database.wrap_database_errors:
        if run(_SQLITE_INSERT, steps).rowcount < len(entries):
            stored = {match_id for (match_id,) in run(f"SELECT id {_SQLITE_DUE}", steps)}
            entries = [entry for entry in entries if entry.match_id in stored]
        for statement, rows in _sqlite_projections(entries).items():
            run(statement, rows)
    return {entry.match_id for entry in entries}


def _sqlite_step(entry: PendingStep) -> Row:
    step, at = entry.step, _sqlite_time(entry.at)
    action, events = None if step.action is None else codec.encode(step.action), codec.encode(step.events)
    return entry.match_id, entry.revision, step.seq, step.seat, str(step.source), action, events, at


def _sqlite_projections(entries: Sequence[PendingStep]) -> dict[str, list[Row]]:
    """Return the statements that update the projections, each with its rows."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for entry in entries:
        match_id, wake_at = entry.match_id, entry.wake_up and _sqlite_time(entry.wake_up.at)
        rows[_SQLITE_MOVE].append((match_id, entry.step.seq, wake_at, entry.wake_for))
        if entry.end or entry.step.seq == 1:
            ended_at = entry.end and _sqlite_time(entry.at)
            rows[_SQLITE_STATUS].append((match_id, entry.status, entry.reason, ended_at))
            for seat, result in enumerate(entry.results or ()):
                rows[_SQLITE_PLACE].append((match_id, seat, *result))
        if entry.slow:
            rows[_SQLITE_NOTE].append((match_id, _sqlite_time(entry.at)))
    return rows


def _sqlite_time(at: datetime) -> str:
    """Format a time as Django stores it, without the cost of looking up the connection's time zone."""
    return at.astimezone(UTC).isoformat(" ").removesuffix("+00:00")
