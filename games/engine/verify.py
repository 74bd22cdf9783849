"""Rechecking a record: the commitment, every card and die, every action and the result."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from games.engine import referee
from games.engine.cards import Card
from games.engine.chance import SEED_BYTES, SeededChance, commitment
from games.engine.contract import AnyGame
from games.engine.errors import EngineError, IllegalAction
from games.engine.records import RECORD_FORMAT, Checks
from games.engine.scripts import BadScript, Script, given_fields, read_script, read_turn
from games.engine.table import Source, Table

_SOURCES = {source.value: source for source in (Source.PLAYER, Source.BOT, Source.TIMEOUT)}


class Verdict(Struct, frozen=True):
    ok: bool
    detail: str


class Record(Script, kw_only=True):
    format: int
    commitment: str
    seed: str
    reason: str
    deal_check: str
    result_check: str
    places: tuple[int, ...] | None = None


def verify(game: AnyGame, record: object) -> Verdict:
    """Whether a record of this game holds; if not, the first step that does not."""
    return verify_any(record, lambda key: game)


def verify_any(raw: object, find_game: Callable[[str], AnyGame]) -> Verdict:
    try:
        _require_known_format(raw)
        record = read_script(raw, Record)
        game = find_game(record.game)
    except EngineError as error:
        return Verdict(False, str(error))
    audit = _Audit(game, record)
    try:
        return Verdict(True, audit.run())
    except EngineError as error:
        return Verdict(False, f"{audit.part} does not hold. {error}")


def _require_known_format(raw: object) -> None:
    version = raw.get("format") if isinstance(raw, dict) else None
    if isinstance(version, int) and version != RECORD_FORMAT:
        raise BadScript(f"This record has format {version}; this Taproom reads format {RECORD_FORMAT}.")


def _same_digits(written: object, expected: str) -> bool:
    return isinstance(written, str) and written.strip().lower() == expected


class _ComparedChance:
    """The seed's cards and dice, each compared with the record's as play calls for it."""

    def __init__(self, seed: bytes, record: Record) -> None:
        self._seeded = SeededChance(seed)
        self._record = record
        self.dice = self.cards = 0

    def roll(self, dice: int) -> tuple[int, ...]:
        thrown = self._seeded.roll(dice)
        _compare("Die", self._record.dice, thrown, self.dice)
        self.dice += dice
        return thrown

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        deck = self._seeded.shuffle(cards)
        _compare("Card", self._record.deck, deck, 0)
        self.cards = len(deck)
        if len(self._record.deck) > self.cards:
            raise BadScript(f"The deck has {len(self._record.deck)} cards, but the packs hold {self.cards}.")
        return deck


def _compare(noun: str, written: Sequence[object], derived: Sequence[object], first: int) -> None:
    for index, value in enumerate(derived, first):
        found = written[index] if index < len(written) else "missing"
        if found != value:
            raise BadScript(f"{noun} {index + 1} is {found} in the record, but the seed gives {value}.")


class _Audit:
    """Plays a record from its seed. `part` names what is being checked, for when it raises."""

    def __init__(self, game: AnyGame, record: Record) -> None:
        self.game, self.record = game, record
        self.part = "The commitment"

    def run(self) -> str:
        seed = self._seed()
        chance, checks = _ComparedChance(seed, self.record), Checks(commitment(seed))
        self.part = "Step 1 (the deal)"
        table = self._deal(chance, checks)
        for number, raw in enumerate(self.record.actions, 1):
            self.part = f"Step {number + 1} (action {number})"
            table = self._act(table, raw, number, chance, checks)
        self.part = f"The result (after step {table.seq})"
        fingerprint = self._result(table, chance, checks)

        counts = {
            ("card", "cards"): chance.cards,
            ("die", "dice"): chance.dice,
            ("action", "actions"): len(self.record.actions),
        }
        checked = ", ".join(f"{count:,} {nouns[count > 1]}" for nouns, count in counts.items() if count)
        return (
            f"The record holds: the commitment, {checked} and the result all check out. "
            f"Its fingerprint is {fingerprint}."
        )

    def _seed(self) -> bytes:
        try:
            seed = bytes.fromhex(self.record.seed)
        except ValueError:
            seed = b""
        if len(seed) != SEED_BYTES:
            raise BadScript(f"The seed must be {2 * SEED_BYTES} hexadecimal digits.")
        if not _same_digits(self.record.commitment, commitment(seed)):
            raise BadScript("It is not the SHA-256 hash of the seed.")
        return seed

    def _deal(self, chance: _ComparedChance, checks: Checks) -> Table:
        game, record = self.game, self.record
        rules = game.read_rules(record.players, record.preset, record.rules)
        written = _as_written(rules, record.rules)
        expected = checks.deal(record.game.strip().lower(), written, record.players)
        if not _same_digits(record.deal_check, expected):
            raise BadScript("The game, the rules or the number of players does not match its check value.")
        return referee.start(game, rules, record.players, chance).table

    def _act(self, table: Table, raw: Any, number: int, chance: _ComparedChance, checks: Checks) -> Table:
        seat, action = read_turn(self.game, raw, number)
        fields = given_fields(raw)
        source = _SOURCES.get(str(fields.get("source")).strip().lower())
        if source is None:
            raise BadScript(f"Its source must be one of {', '.join(_SOURCES)}.")
        written = _as_written(action, raw)
        said = f"Seat {seat}'s {written['type']}"
        try:
            if source is Source.TIMEOUT:
                move = referee.time_out(table, seat, chance)
            else:
                move = referee.act(table, seat, action, chance, source)
        except IllegalAction as refusal:
            raise BadScript(f"{said} is refused: {refusal}") from None
        if source is Source.TIMEOUT and referee.read_action(self.game, _fields(move.step.action)) != action:
            raise BadScript(f"{said} is not what a timeout plays there.")
        if not _same_digits(fields.get("check"), checks.action(seat, source.value, written)):
            raise BadScript(
                f"{said} does not match its check value: an action was changed, added or removed."
            )
        return move.table

    def _result(self, table: Table, chance: _ComparedChance, checks: Checks) -> str:
        record, reason = self.record, self.record.reason.strip().lower()
        if table.end is None and record.places is not None:
            raise BadScript("The record gives places, but its actions do not finish the match.")
        if table.end and table.end.places != record.places:
            played, written = (msgspec.json.encode(p).decode() for p in (table.end.places, record.places))
            raise BadScript(f"The places are {written:.60} in the record, but the actions give {played}.")
        if table.end and table.end.reason != reason:
            raise BadScript(f"The match ended by {table.end.reason!r}, not by {reason!r:.40}.")
        if len(record.dice) > chance.dice:
            raise BadScript(f"Die {chance.dice + 1} of the record was never thrown.")
        if len(record.deck) > chance.cards:
            raise BadScript("The record has a deck, but none was dealt.")
        expected = checks.result(record.places, reason)
        if not _same_digits(record.result_check, expected):
            raise BadScript("It does not match its check value: it was changed, or actions were removed.")
        return expected


def _fields(value: object) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(value)
    return fields


def _as_written(value: object, written: dict[str, Any]) -> dict[str, Any]:
    """The value's canonical fields, less any that a later version added after the record was made."""
    given = {name.strip().lower() for name in written}
    return {name: field for name, field in _fields(value).items() if name in given}
