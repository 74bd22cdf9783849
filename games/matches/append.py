"""The one writer of the log, and the project's only raw SQL.

Each append is conditional on the match's `seq` and `revision`. That settles every race between
threads and processes: the loser stores nothing, reads what it missed and decides again.
"""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.db import connection, transaction
from msgspec import Struct

from games.engine.messages import Ended, Forfeited
from games.engine.table import Step
from games.matches.models import Match, Seat, Status, WakeFor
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
    )


def append(entries: Sequence[Entry]) -> set[str]:
    """Store at most one step for each match, in one commit. Returns the matches whose step was stored."""
    if len({entry.match_id for entry in entries}) < len(entries):
        raise ValueError("A batch holds one step for each match.")
    on_postgresql = connection.vendor == "postgresql"
    ends = [entry for entry in entries if entry.end]
    if on_postgresql and not ends:
        return _append_on_postgresql(entries)
    with transaction.atomic(savepoint=False):
        stored = _append_on_postgresql(entries) if on_postgresql else _append_on_sqlite(entries)
        for entry in ends:
            if entry.match_id in stored:
                _project_end(entry)
    return stored


# Rows are locked in order of id, so that two processes' batches cannot deadlock.
# `= ANY` keeps the planner from scanning every match to join a batch whose size it cannot know.
_POSTGRESQL = """
WITH batch AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS row(
        id text, revision int, seq int, seat smallint, source text, action jsonb, events jsonb,
        at timestamptz, wake_at timestamptz, wake_for text)
), locked AS MATERIALIZED (
    SELECT id FROM matches_match WHERE id = ANY(ARRAY(SELECT id FROM batch)) ORDER BY id FOR NO KEY UPDATE
), moved AS (
    UPDATE matches_match AS match
    SET seq = batch.seq, wake_at = batch.wake_at, wake_for = batch.wake_for,
        claimed_until = NULL, failures = 0
    FROM batch
    WHERE match.id = ANY(ARRAY(SELECT id FROM locked)) AND match.id = batch.id
        AND match.seq = batch.seq - 1 AND match.revision = batch.revision
    RETURNING batch.*
)
INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
SELECT id, seq, seat, source, action, events, at FROM moved
RETURNING match_id
"""

# SQLite cannot chain writes in one statement. A statement for each entry would cost more than the rest of a
# move, since each one waits its turn for the interpreter's lock.
_SQLITE_BATCH = """
WITH batch AS (
    SELECT json_extract(value, '$.id') AS id, json_extract(value, '$.revision') AS revision,
        json_extract(value, '$.seq') AS seq, json_extract(value, '$.seat') AS seat,
        json_extract(value, '$.source') AS source, json_extract(value, '$.action') AS action,
        json_extract(value, '$.events') AS events, json_extract(value, '$.at') AS at,
        json_extract(value, '$.wake_at') AS wake_at, json_extract(value, '$.wake_for') AS wake_for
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
_SQLITE_DUE = f"{_SQLITE_BATCH} SELECT id FROM due"
_SQLITE_MOVE = f"""
UPDATE matches_match
SET seq = due.seq, wake_at = due.wake_at, wake_for = due.wake_for, claimed_until = NULL, failures = 0
FROM ({_SQLITE_BATCH} SELECT * FROM due) AS due WHERE matches_match.id = due.id
"""


def _append_on_postgresql(entries: Sequence[Entry]) -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(_POSTGRESQL, [_as_json(entries)])
        return {match_id for (match_id,) in cursor.fetchall()}


def _append_on_sqlite(entries: Sequence[Entry]) -> set[str]:
    batch, stored = _as_json(entries), {entry.match_id for entry in entries}
    with connection.cursor() as cursor:
        cursor.execute(_SQLITE_INSERT, [batch])
        if cursor.rowcount < len(entries):
            cursor.execute(_SQLITE_DUE, [batch])
            stored = {match_id for (match_id,) in cursor.fetchall()}
        cursor.execute(_SQLITE_MOVE, [batch])
    return stored


def _as_json(entries: Sequence[Entry]) -> str:
    stamp = connection.ops.adapt_datetimefield_value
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
            "wake_for": str(entry.wake_up.purpose if entry.wake_up else WakeFor.CLOCK),
        }
        for entry in entries
    ]
    return msgspec.json.encode(batch).decode()


def _project_end(entry: Entry) -> None:
    assert entry.end is not None
    places = entry.end.places
    status = Status.FINISHED if places else Status.ABORTED
    Match.objects.filter(pk=entry.match_id).update(status=status, ended_at=entry.at, reason=entry.end.reason)
    causes = {forfeit.seat: forfeit.cause for forfeit in entry.forfeits}
    for number, place in enumerate(places or ()):
        Seat.objects.filter(match_id=entry.match_id, number=number).update(
            place=place, forfeit=causes.get(number, "")
        )
