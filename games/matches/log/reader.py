"""The one reader of the log. State is only ever the replay of stored steps."""

import re
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from functools import reduce
from itertools import groupby
from operator import attrgetter, itemgetter, or_
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Aggregate, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _
from msgspec.structs import replace

from config.refusal import Refusal
from games.engine import codec
from games.engine.chance import commitment
from games.engine.contract import AnyGame
from games.engine.match_state import Source, Step, apply
from games.engine.messages import Event
from games.engine.referee import Move
from games.matches import models
from games.matches.clocks import deadlines
from games.matches.house_rules import has_house_rules
from games.matches.log.players import players_at
from games.matches.log.snapshot import Downtime, Header, Position, Snapshot, advance
from games.rules import find_game

CACHED_MATCHES = 2000
MOST_IN_A_QUERY = 200  # SQLite limits how deep an expression may be

_STEP_COLUMNS = ("seq", "seat", "source", Cast("action", TextField()), Cast("events", TextField()), "at")
_ID = re.compile(rf"[a-z0-9]{{{models.ID_LENGTH}}}")
_positions: OrderedDict[str, Position] = OrderedDict()
_positions_lock = threading.Lock()


def no_such_match() -> Refusal:
    return Refusal("no_such_match", _("There is no match with that id."), 404)


def check_id(match_id: str) -> str:
    if not _ID.fullmatch(match_id):
        raise no_such_match()
    return match_id


def find_row(match_id: str) -> models.Match:
    """It replays nothing, so it works even where the rules raise."""
    match = models.Match.objects.filter(pk=check_id(match_id)).first()
    if match is None:
        raise no_such_match()
    return match


def load(match_id: str) -> Snapshot:
    """The match as it is now. Raises Refusal if there is none."""
    header, seq, last_outage_at = _read_header(match_id)
    position = _position(header, _remembered(match_id, seq), seq)
    return Snapshot(_with_outages(header, last_outage_at, [position]), position)


def load_many(match_ids: Collection[str]) -> dict[str, Snapshot]:
    """Like `load`, but it makes three queries in all."""
    if not match_ids:
        return {}
    seats = _with_header_columns(models.Seat.objects.filter(match__in=match_ids))
    by_match = groupby(sorted(seats, key=attrgetter("match_id")), attrgetter("match_id"))
    headers = {match_id: _header_of(list(its_seats))[:2] for match_id, its_seats in by_match}
    known = {match_id: _remembered(match_id, seq) for match_id, (_header, seq) in headers.items()}
    rows = _missed_steps(
        {match_id: (_seq_of(known[match_id]), seq) for match_id, (_, seq) in headers.items()}
    )
    snapshots = [
        Snapshot(header, _position(header, known[match_id], seq, rows[match_id]))
        for match_id, (header, seq) in headers.items()
    ]
    starts = (deadlines.earliest_start(each.header, each.position) for each in snapshots)
    start = min(filter(None, starts), default=None)
    outages = tuple(Downtime(*row) for row in _outages_after(start)) if start else ()
    return {
        each.header.id: Snapshot(replace(each.header, outages=outages), each.position) for each in snapshots
    }


def load_header(match_id: str) -> tuple[Header, int]:
    """With the match's `seq`. It replays nothing, and knows of no outage."""
    return _read_header(match_id)[:2]


def since(known: Snapshot) -> list[Snapshot]:
    """The match after each later step or, if there is none, as it is now."""
    header, seq, last_outage_at = _read_header(known.header.id)
    positions: list[Position | None] = [*_replay(header, known.position, seq)] or [known.position]
    header = _with_outages(header, last_outage_at, positions)
    return [Snapshot(header, position) for position in positions]


def history(snapshot: Snapshot) -> Iterator[Position]:
    """The match after each of its steps so far. It holds every secret."""
    return _replay(snapshot.header, None, snapshot.seq)


def read_steps(game: AnyGame, match_id: str, after: int, until: int) -> list[tuple[Step, datetime]]:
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
    """The whole log's events. They come as one row, since SQLite gives up the interpreter's lock for each."""
    [(_, joined)] = _joined_events(match_id)
    steps = sorted(msgspec.json.decode(f"[{joined}]", type=list[tuple[int, msgspec.Raw]]), key=itemgetter(0))
    return [event for _, events in steps for event in codec.decode_events(game, events)]


def version(match_id: str) -> tuple[int, int]:
    """Its `seq` and `revision`."""
    return models.Match.objects.values_list("seq", "revision").get(pk=match_id)


def versions(match_ids: Collection[str]) -> dict[str, tuple[int, int]]:
    rows = models.Match.objects.filter(pk__in=match_ids).values_list("pk", "seq", "revision")
    return {match_id: (seq, revision) for match_id, seq, revision in rows}


def last_outage_id() -> int | None:
    return _latest_outage("pk").values_list("pk", flat=True).first()


def remember(match_id: str, position: Position) -> None:
    """Spare later reads the replay up to this committed position."""
    with _positions_lock:
        known = _positions.get(match_id)
        if known is None or known.step.seq < position.step.seq:
            _positions[match_id] = position
        _positions.move_to_end(match_id)
        if len(_positions) > CACHED_MATCHES:
            _positions.popitem(last=False)


def _remembered(match_id: str, seq: int) -> Position | None:
    """None also if a move has been made since the header with that `seq` was read."""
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
    """By match, the rows of its steps after the first number and up to the second."""
    wanted = [
        Q(match=pk, seq__gt=after, seq__lte=until) for pk, (after, until) in spans.items() if after < until
    ]
    rows = defaultdict(list)
    for start in range(0, len(wanted), MOST_IN_A_QUERY):
        steps = models.Step.objects.filter(reduce(or_, wanted[start : start + MOST_IN_A_QUERY]))
        for match_id, *row in steps.order_by("seq").values_list("match_id", *_STEP_COLUMNS):
            rows[match_id].append(row)
    return rows


def _replay(
    header: Header, position: Position | None, until: int, rows: list[Any] | None = None
) -> Iterator[Position]:
    """`rows` are those of the steps to replay, if they have been read already."""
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
    """Few clocks have run through an outage, so this seldom costs a query."""
    starts = (deadlines.earliest_start(header, position) for position in positions)
    start = min(filter(None, starts), default=None)
    if start is None or last_outage_at is None or last_outage_at <= start:
        return header
    return replace(header, outages=tuple(Downtime(*row) for row in _outages_after(start)))


def _latest_outage(by: str) -> QuerySet[models.Outage]:
    return models.Outage.objects.order_by(f"-{by}")[:1]


def _outages_after(moment: datetime) -> QuerySet[models.Outage, Any]:
    return (
        models.Outage.objects.filter(ended_at__gt=moment).order_by("pk").values_list("began_at", "ended_at")
    )


def _step_rows(match_id: str, after: int, until: int) -> QuerySet[models.Step, Any]:
    return (
        models.Step.objects.filter(match_id=match_id, seq__gt=after, seq__lte=until)
        .order_by("seq")
        .values_list(*_STEP_COLUMNS)
    )


class _Joined(Aggregate):
    """Texts with commas between, in no set order."""

    template = "%(function)s(%(expressions)s, ',')"
    function = "STRING_AGG"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def _joined_events(match_id: str) -> QuerySet[models.Step, Any]:
    pair = Concat(Value("["), "seq", Value(","), "events", Value("]"), output_field=TextField())
    return models.Step.objects.filter(match_id=match_id).values_list("match_id").annotate(all=_Joined(pair))


# Times are the dearest columns to read.
_UNUSED_COLUMNS = (
    "match__started_at", "match__ended_at", "match__wake_at", "match__wake_near", "match__claimed_until",
    "user__last_login", "user__date_joined",
)  # fmt: skip


def _seats(match_id: str) -> QuerySet[Any]:
    """One query, so that the seats and the match agree."""
    return _with_header_columns(models.Seat.objects.filter(match_id=match_id))


def _with_header_columns(seats: QuerySet[models.Seat]) -> QuerySet[Any]:
    return (
        seats.select_related("match", "user")
        .defer(*_UNUSED_COLUMNS)
        .annotate(
            seed=models.Seed.objects.filter(match=OuterRef("match")).values("hex"),
            last_outage_id=_latest_outage("pk").values("pk"),
            last_outage_at=_latest_outage("ended_at").values("ended_at"),
        )
        .order_by("number", "chair")
    )


_MATCH_COLUMNS = (
    "preset", "rules", "clock", "private", "ranked", "host_id", "rematch_id", "created_at", "join_within",
    "status", "reason", "revision", "clock_reset_at", "clock_reset_seq", "grows", "restored", "origin",
    "seats_reserved", "paused_until", "resumed_at",
)  # fmt: skip


def _read_header(match_id: str) -> tuple[Header, int, datetime | None]:
    """With the match's `seq`, and when the site's latest outage ended."""
    seats = list(_seats(check_id(match_id)))
    if not seats:
        raise no_such_match()
    return _header_of(seats)


def _header_of(seats: list[Any]) -> tuple[Header, int, datetime | None]:
    match, seed = seats[0].match, bytes.fromhex(seats[0].seed)
    game = find_game(match.game)
    columns: dict[str, Any] = {name: getattr(match, name) for name in _MATCH_COLUMNS}
    columns["rules"] = game.complete_rules(match.rules)
    header = Header(
        id=match.pk,
        game=game,
        seed=seed,
        commitment=commitment(seed),
        players=players_at(seats),
        user_ids=tuple(seat.user_id for seat in seats),
        away=tuple(index for index, seat in enumerate(seats) if seat.away_since and seat.number is None),
        banned=tuple(index for index, seat in enumerate(seats) if seat.banned),
        entropy=tuple(seat.entropy for seat in sorted(seats, key=attrgetter("chair"))),
        sittings=tuple(seat.sitting for seat in seats),
        held=tuple(index for index, seat in enumerate(seats) if seat.holds_deal and seat.number is None),
        want_pause=tuple(index for index, seat in enumerate(seats) if seat.asked_to_pause_at),
        house_rules=has_house_rules(game, match.preset, match.rules),
        last_outage_id=seats[0].last_outage_id,
        **columns,
    )
    return header, match.seq, seats[0].last_outage_at
