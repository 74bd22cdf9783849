"""Reading a match's header. One query reads the match and its seats, so that the two always agree."""

from collections.abc import Collection
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import OuterRef, QuerySet, TextField
from django.db.models.functions import Cast

from config.db.compiled import compiled_values
from games.engine.chance import commitment, mix_seed
from games.engine.observation import Ejected
from games.matches.house_rules import has_house_rules
from games.matches.log.players import PLAYER_COLUMNS, players_in_rows
from games.matches.log.snapshot import Header
from games.matches.models import Outage, Seat, Seed
from games.rules import find_game

# These columns of the match go into the header as they are.
_COPIED = (
    "preset", "clock", "private", "ranked", "host_id", "rematch_id", "created_at", "join_within", "status",
    "reason", "revision", "clock_reset_at", "clock_reset_seq", "grows", "restored", "origin",
    "seats_reserved", "paused_until", "resumed_at", "rules_name", "first_chair",
)  # fmt: skip
_COLUMNS = (
    *PLAYER_COLUMNS,
    *(
        "match",
        "number",
        "user__managed_by",
        "away_since",
        "banned",
        "removed",
        "entropy",
        "sitting",
        "holds_deal",
        "asked_to_pause_at",
    ),
    *(f"match__{name}" for name in ("game", "seq", *_COPIED)),
    *("rules", "seed", "last_outage_id", "last_outage_at"),
)


class StoredHeader(NamedTuple):
    header: Header
    seq: int  # of the match's last step
    last_outage_at: datetime | None  # when the site's latest outage ended


def read_header(match_id: str) -> StoredHeader | None:
    seats = _seats_of(match_id)
    return _header_of(seats) if seats else None


def read_headers(match_ids: Collection[str]) -> dict[str, StoredHeader]:
    seats = sorted(_with_columns(Seat.objects.filter(match__in=match_ids)), key=attrgetter("match"))
    return {match_id: _header_of(list(rows)) for match_id, rows in groupby(seats, attrgetter("match"))}


@compiled_values
def _seats_of(match_id: str) -> QuerySet[Seat, Any]:
    return _with_columns(Seat.objects.filter(match=match_id))


def _with_columns(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    annotated = seats.annotate(
        rules=Cast("match__rules", TextField()),
        seed=Seed.objects.filter(match=OuterRef("match")).values("hex"),
        last_outage_id=Outage.objects.order_by("-pk").values("pk")[:1],
        last_outage_at=Outage.objects.order_by("-ended_at").values("ended_at")[:1],
    )
    return annotated.order_by("number", "chair").values_list(*_COLUMNS, named=True)


def _header_of(seats: list[Any]) -> StoredHeader:
    first = seats[0]
    game, rules = find_game(first.match__game), msgspec.json.decode(first.rules)
    seed = bytes.fromhex(first.seed)
    entropy = tuple(seat.entropy for seat in sorted(seats, key=attrgetter("chair")))
    header = Header(
        id=first.match,
        game=game,
        rules=game.complete_rules(rules),
        house_rules=has_house_rules(game, first.match__preset, rules),
        seed=seed,
        commitment=commitment(seed),
        entropy=entropy,
        key=mix_seed(seed, entropy),
        players=players_in_rows(seats),
        user_ids=tuple(seat.user for seat in seats),
        manager_ids=tuple(seat.user__managed_by for seat in seats),
        sittings=tuple(seat.sitting for seat in seats),
        away=tuple(index for index, seat in enumerate(seats) if seat.away_since and seat.number is None),
        held=tuple(index for index, seat in enumerate(seats) if seat.holds_deal and seat.number is None),
        ejected=Ejected(
            banned=tuple(index for index, seat in enumerate(seats) if seat.banned),
            removed=tuple(index for index, seat in enumerate(seats) if seat.removed),
        ),
        want_pause=tuple(index for index, seat in enumerate(seats) if seat.asked_to_pause_at),
        last_outage_id=first.last_outage_id,
        **{name: getattr(first, f"match__{name}") for name in _COPIED},
    )
    return StoredHeader(header, first.match__seq, first.last_outage_at)
