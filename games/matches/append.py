"""The one writer of the log.

Each append is conditional on the match's `seq` and `revision`. That settles every race between
threads and processes: the loser stores nothing, reads what it missed and decides again.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import msgspec
import psycopg
from django.db import connection, transaction
from msgspec import Struct

from games.engine.messages import Ended, Forfeited
from games.engine.table import Step
from games.matches.models import Status, WakeFor
from games.matches.schedule import WakeUp, next_wake_up
from games.matches.snapshot import Snapshot


class Entry(Struct, frozen=True):
    """A step, and what it makes of the match's projections."""

    match_id: str
    revision: int
    step: Step
    at: datetime
    wake_up: WakeUp | None = None
    end: Ended | None = None
    forfeits: tuple[Forfeited, ...] = ()
    slow: bool = False  # its players may be away, so a `NewsCheck` is stored with it


def entry_for(snapshot: Snapshot) -> Entry:
    """The entry that would make this snapshot true."""
    header, position = snapshot.header, snapshot.position
    assert position is not None
    table = position.table
    return Entry(
        header.id,
        header.revision,
        position.step,
        position.at,
        next_wake_up(snapshot),
        table.end,
        table.forfeits,
        header.slow,
    )


def append(entries: Sequence[Entry], *, wait: bool = True) -> set[str]:
    """Store at most one step for each match, in one commit. Returns the matches whose step was stored.

    Without `wait`, a match that someone has locked is passed over, and does not hold up the rest.
    """
    if len({entry.match_id for entry in entries}) < len(entries):
        raise ValueError("A batch holds one step for each match.")
    if connection.vendor == "postgresql":
        return _append_on_postgresql(entries, _POSTGRESQL if wait else _POSTGRESQL_WITHOUT_WAITING)
    return _append_on_sqlite(entries)


# What a step makes of its match's row.
_PROJECTION = """
    seq = batch.seq, wake_at = batch.wake_at, wake_for = batch.wake_for, claimed_until = NULL, failures = 0,
    status = batch.status, reason = batch.reason, ended_at = CASE WHEN batch.reason <> '' THEN batch.at END
"""

# Rows are locked in order of id, so that two processes' batches cannot deadlock.
# `= ANY` keeps the planner from scanning every match to join a batch whose size it cannot know.
_POSTGRESQL = f"""
WITH batch AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS row(
        id text, revision int, seq int, seat smallint, source text, action jsonb, events jsonb,
        at timestamptz, wake_at timestamptz, wake_for text, status text, reason text, results jsonb,
        slow boolean)
), locked AS MATERIALIZED (
    SELECT id FROM matches_match WHERE id = ANY(ARRAY(SELECT id FROM batch)) ORDER BY id FOR NO KEY UPDATE
), moved AS (
    UPDATE matches_match AS match SET {_PROJECTION}
    FROM batch
    WHERE match.id = ANY(ARRAY(SELECT id FROM locked)) AND match.id = batch.id
        AND match.seq = batch.seq - 1 AND match.revision = batch.revision
    RETURNING batch.*
), placed AS (
    UPDATE matches_seat AS seat
    SET place = (results -> seat.number ->> 0)::int, forfeit = results -> seat.number ->> 1
    FROM moved WHERE results IS NOT NULL AND seat.match_id = moved.id
), noted AS (
    INSERT INTO matches_newscheck (match_id, asked_at) SELECT id, at FROM moved WHERE slow
)
INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
SELECT id, seq, seat, source, action, events, at FROM moved
RETURNING match_id
"""
_POSTGRESQL_WITHOUT_WAITING = _POSTGRESQL.replace("FOR NO KEY UPDATE", "FOR NO KEY UPDATE SKIP LOCKED")

# SQLite cannot chain writes in one statement. A statement for each entry would cost more than the rest of a
# move, since each one waits its turn for the interpreter's lock.
_FIELDS = "id revision seq seat source action events at wake_at wake_for status reason results slow"
_SQLITE_BATCH = f"""
WITH batch AS (
    SELECT {", ".join(f"json_extract(value, '$.{name}') AS {name}" for name in _FIELDS.split())}
    FROM json_each(%s)
), due AS (
    SELECT batch.* FROM batch CROSS JOIN matches_match AS found
    WHERE found.id = batch.id AND found.seq = batch.seq - 1 AND found.revision = batch.revision
)
"""
_SQLITE_INSERT = f"""
INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
{_SQLITE_BATCH} SELECT id, seq, seat, source, action, events, at FROM due
"""
_SQLITE_NOTE = f"""
INSERT INTO matches_newscheck (match_id, asked_at) {_SQLITE_BATCH} SELECT id, at FROM due WHERE slow
"""
_SQLITE_DUE = f"{_SQLITE_BATCH} SELECT id FROM due"
_SQLITE_MOVE = f"""
UPDATE matches_match SET {_PROJECTION}
FROM ({_SQLITE_BATCH} SELECT * FROM due) AS batch WHERE matches_match.id = batch.id
"""
_SQLITE_PLACE = f"""
UPDATE matches_seat
SET place = json_extract(results, '$[' || number || '][0]'),
    forfeit = json_extract(results, '$[' || number || '][1]')
FROM ({_SQLITE_BATCH} SELECT * FROM due WHERE results IS NOT NULL) AS ended WHERE match_id = ended.id
"""


_UNDER_WAY = {"status": str(Status.PLAYING), "reason": ""}


def _append_on_postgresql(entries: Sequence[Entry], statement: str) -> set[str]:
    # Planning this costs more than running it, and only a cursor that binds on the server can keep a plan.
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(statement, [_as_json(entries)], prepare=True)
        return {match_id for (match_id,) in cursor.fetchall()}


def _append_on_sqlite(entries: Sequence[Entry]) -> set[str]:
    batch, stored = _as_json(entries, _as_sqlite_time), {entry.match_id for entry in entries}
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute(_SQLITE_INSERT, [batch])
        if cursor.rowcount < len(entries):
            cursor.execute(_SQLITE_DUE, [batch])
            stored = {match_id for (match_id,) in cursor.fetchall()}
        if any(entry.end for entry in entries):
            cursor.execute(_SQLITE_PLACE, [batch])
        if any(entry.slow for entry in entries):
            cursor.execute(_SQLITE_NOTE, [batch])
        cursor.execute(_SQLITE_MOVE, [batch])
    return stored


def _as_json(entries: Sequence[Entry], stamp: Callable[[datetime], object] = lambda at: at) -> str:
    batch = [
        {
            "id": entry.match_id,
            "revision": entry.revision,
            "seq": entry.step.seq,
            "seat": entry.step.seat,
            "source": entry.step.source,
            "action": entry.step.action,
            "events": entry.step.events,
            "at": stamp(entry.at),
            "wake_at": stamp(entry.wake_up.at) if entry.wake_up else None,
            "wake_for": entry.wake_up.purpose if entry.wake_up else WakeFor.CLOCK,
            "slow": entry.slow,
            **(_outcome(entry.end, entry.forfeits) if entry.end else _UNDER_WAY),
        }
        for entry in entries
    ]
    return msgspec.json.encode(batch).decode()


def _as_sqlite_time(at: datetime) -> str:
    """As Django stores it, without looking up the connection's time zone for each."""
    return str(at.astimezone(UTC).replace(tzinfo=None))


def _outcome(end: Ended, forfeits: Sequence[Forfeited]) -> dict[str, object]:
    """`results` has a place and a cause of forfeit for each seat."""
    causes = {forfeit.seat: forfeit.cause for forfeit in forfeits}
    results = end.places and [(place, causes.get(seat, "")) for seat, place in enumerate(end.places)]
    return {
        "status": str(Status.FINISHED if results else Status.ABORTED),
        "reason": end.reason,
        "results": results,
    }
