"""Opening a scorecard, reading its log and appending to it. A writer holds the lock of its night."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from accounts.signals import announce_calls
from config.refusal import NotFound, Refusal
from games.engine import codec, scorecards
from games.engine.errors import IllegalAction
from games.engine.scorekeeper import Entry
from games.matches.models import Status
from games.matches.setup.terms import Terms, read_rules
from games.nights.models import Night, Round, Scorecard, ScorecardEntry, ScorecardSeat, Season
from games.nights.night.state import is_key, lock_night
from games.nights.signals import broadcast
from games.realtime.broadcasts import compose
from games.rules import find_game

_ENTRY = msgspec.json.Decoder(Entry)


class Signature(NamedTuple):
    """Who made an entry, and when."""

    author_id: int | None
    key: str
    final: bool
    at: datetime


@dataclass
class Log:
    card: Scorecard
    seats: list[ScorecardSeat]
    rules: msgspec.Struct
    replayed: scorecards.Replayed
    signatures: dict[int, Signature]  # by `seq`

    @property
    def seq(self) -> int:
        return len(self.signatures)

    @property
    def status(self) -> Status:
        sheet = self.replayed.sheet
        return Status.FINISHED if sheet.places else Status.ABORTED if sheet.end else Status.PLAYING


def open_cards(played: Round, season: Season | None, tables: Sequence[Mapping[int, int]]) -> None:
    """Open a scorecard for each table, which maps chairs to users in the order of play."""
    terms = Terms(played.game, played.preset, played.rules)
    rules = {size: msgspec.to_builtins(read_rules(terms, size)[1]) for size in set(map(len, tables))}
    cards = Scorecard.objects.bulk_create(
        Scorecard(round=played, number=number, season=season, rules=rules[len(chairs)])
        for number, chairs in enumerate(tables, 1)
    )
    ScorecardSeat.objects.bulk_create(
        ScorecardSeat(scorecard=card, number=number, chair=chair, user_id=user_id)
        for card, chairs in zip(cards, tables, strict=True)
        for number, (chair, user_id) in enumerate(chairs.items())
    )


def find_card(card_id: str) -> Scorecard:
    if (
        card := Scorecard.objects.select_related("round").filter(pk=card_id).first()
        if is_key(card_id)
        else None
    ):
        return card
    raise NotFound("no_such_scorecard", _("There is no scorecard with that id."))


def lock_card(card_id: str) -> tuple[Night, Scorecard]:
    """Lock the scorecard's night. The scorecard is read again, as it may have changed during the wait."""
    night = lock_night(find_card(card_id).round.night_id)
    return night, find_card(card_id)


def read_log(card: Scorecard) -> Log:
    game, seats = find_game(card.round.game), list(card.seats.select_related("user"))
    as_text = (Cast(column, TextField()) for column in ("entry", "events"))
    rows = list(card.entries.order_by("seq").values_list(*as_text, "author", "key", "final", "at"))
    rules = msgspec.convert(game.complete_rules(card.rules), game.rules_type)
    entries = ((_ENTRY.decode(entry), codec.decode_events(game, events)) for entry, events, *_rest in rows)
    signatures = {seq: Signature(*row[2:]) for seq, row in enumerate(rows, 1)}
    return Log(card, seats, rules, scorecards.replay(game, rules, len(seats), entries), signatures)


def append(log: Log, entry: Entry, author_id: int | None, key: str = "", *, final: bool = False) -> None:
    """Store the entry, update the rows that copy the log, and tell the night's pages. Raises Refusal."""
    try:
        events = scorecards.decide(log.replayed, entry)
    except IllegalAction as error:
        raise illegal(error) from None
    row = ScorecardEntry(
        scorecard=log.card,
        seq=log.seq + 1,
        author_id=author_id,
        key=key,
        final=final,
        entry=msgspec.to_builtins(entry),
        events=msgspec.to_builtins(events),
    )
    ScorecardEntry.objects.bulk_create([row])
    before = log.status
    scorecards.extend(log.replayed, entry, events)
    log.signatures[row.seq] = Signature(author_id, key, final, row.at)
    for copy, values in projections(log):
        if changed := [field for field, value in values.items() if getattr(copy, field) != value]:
            vars(copy).update(values)
            copy.save(update_fields=changed)
    announce_card(log.card, key)
    if log.status != before:
        announce_calls(seat.user_id for seat in log.seats)


def call_time(card_id: str) -> None:
    log = read_log(find_card(card_id))
    append(log, scorecards.on_time(log.replayed.sheet), None, final=True)


def call_off(log: Log) -> None:
    """End the game with no result, in a way that its players cannot undo."""
    append(log, Entry(abandon=True), None, final=True)


def projections(log: Log) -> Iterator[tuple[Scorecard | ScorecardSeat, dict[str, object]]]:
    """Yield the scorecard's row and each seat's row, with the values that the log gives for their fields."""
    sheet = log.replayed.sheet
    # A correction does not make a game more recent, since the latest loser wears the mark.
    first_end = next((line.seq for line in log.replayed.standing if line.sheet.end), None)
    ended_at = log.signatures[first_end].at if first_end else None
    yield log.card, {"seq": log.seq, "status": log.status, "ended_at": ended_at}
    for seat in log.seats:
        yield seat, {"place": sheet.places[seat.number] if sheet.places else None}


def announce_card(card: Scorecard, key: str = "") -> None:
    broadcast(
        card.round.night_id,
        compose({"type": "scorecard_changed", "id": card.pk, "seq": card.seq, "key": key}),
    )


def illegal(error: IllegalAction) -> Refusal:
    return Refusal("illegal_entry", str(error), 422)
