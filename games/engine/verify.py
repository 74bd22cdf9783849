"""Verifies a record: its commitment, its seats, every card and die, every action and the result."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

import msgspec
from msgspec import Struct

from games.engine import referee
from games.engine.cards import Card
from games.engine.chance import ENTROPY, SEED_BYTES, SeededChance, commitment, draw_seats, mix_seed
from games.engine.contract import AnyGame
from games.engine.errors import EngineError, IllegalAction
from games.engine.language import gettext as _, ngettext, say_number
from games.engine.match_state import MatchState, Source
from games.engine.messages import FIRST_FORMAT, GIVEN_SEATS_FORMAT
from games.engine.records import Checks, Seating
from games.engine.scripts import BadScript, Script, given_fields, read_script, read_turn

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
    entropy: tuple[str, ...] = ()
    chairs: tuple[int, ...] = ()
    seating: str = ""

    @property
    def seats_given(self) -> bool:
        return self.format >= GIVEN_SEATS_FORMAT and self.seating.strip().lower() == "given"


def verify(game: AnyGame, record: object) -> Verdict:
    """Return whether a record of this game holds. If it does not, the verdict names the first bad step."""
    return verify_any(record, lambda key: game)


def verify_any(raw: object, find_game: Callable[[str], AnyGame]) -> Verdict:
    """Verify a record of any game. `find_game` returns the game for the key that the record gives."""
    try:
        record = read_script(raw, Record)
        game = find_game(record.game)
    except EngineError as error:
        return Verdict(False, str(error))
    audit = _Audit(game, record)
    try:
        return Verdict(True, audit.run())
    except EngineError as error:
        return Verdict(False, f"{audit.failure} {error}")


def _fault(sentence: str, **values: object) -> BadScript:
    return BadScript(sentence.format(**values))


def _same_digits(written: object, expected: str) -> bool:
    return isinstance(written, str) and written.strip().lower() == expected


class _ComparedChance:
    """A `Chance` that draws from the seed, and compares each card and die with the record's."""

    def __init__(self, seed: bytes, record: Record) -> None:
        self._seeded = SeededChance(seed)
        self._record = record
        self.dice = self.cards = 0

    def roll(self, dice: int) -> tuple[int, ...]:
        thrown = self._seeded.roll(dice)
        _compare(
            _("Die {number} is {found} in the record, but the seed gives {value}."),
            self._record.dice,
            thrown,
            self.dice,
        )
        self.dice += dice
        return thrown

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        deck = self._seeded.shuffle(cards)
        _compare(
            _("Card {number} is {found} in the record, but the seed gives {value}."),
            self._record.deck,
            deck,
            0,
        )
        self.cards = len(deck)
        if len(self._record.deck) > self.cards:
            raise _fault(
                _("The deck has {listed} cards, but the packs hold {held}."),
                listed=len(self._record.deck),
                held=self.cards,
            )
        return deck


def _compare(mismatch: str, written: Sequence[object], derived: Sequence[object], first: int) -> None:
    for index, value in enumerate(derived, first):
        found = written[index] if index < len(written) else _("missing")
        if found != value:
            raise _fault(mismatch, number=index + 1, found=found, value=value)


class _Audit:
    """Plays a record from its seed. `failure` is the sentence to show if the current check raises."""

    def __init__(self, game: AnyGame, record: Record) -> None:
        self.game, self.record = game, record
        self.failure = _("The commitment does not hold.")

    def run(self) -> str:
        seed = self._seed()
        self.failure = _("Step 1 (the deal) does not hold.")
        entropy = self._entropy()
        mixed = mix_seed(seed, entropy)
        chance, checks = _ComparedChance(mixed, self.record), Checks(commitment(seed))
        match = self._deal(entropy, chance, checks)
        self._seats(mixed)
        at_action = _("Step {step} (action {number}) does not hold.")
        for number, raw in enumerate(self.record.actions, 1):
            self.failure = at_action.format(step=number + 1, number=number)
            match = self._act(match, raw, number, chance, checks)
        self.failure = _("The result (after step {step}) does not hold.").format(step=match.seq)
        fingerprint = self._result(match, chance, checks)

        actions = len(self.record.actions)
        counts = {
            ngettext("{count} card", "{count} cards", chance.cards): chance.cards,
            ngettext("{count} die", "{count} dice", chance.dice): chance.dice,
            ngettext("{count} action", "{count} actions", actions): actions,
        }
        checked = ", ".join(text.format(count=say_number(count)) for text, count in counts.items() if count)
        return _(
            "The record holds: the commitment, {checked} and the result all check out. "
            "Its fingerprint is {fingerprint}."
        ).format(checked=checked, fingerprint=fingerprint)

    def _seed(self) -> bytes:
        try:
            seed = bytes.fromhex(self.record.seed)
        except ValueError:
            seed = b""
        if len(seed) != SEED_BYTES:
            raise _fault(_("The seed must be {count} hexadecimal digits."), count=2 * SEED_BYTES)
        if not _same_digits(self.record.commitment, commitment(seed)):
            raise BadScript(_("It is not the SHA-256 hash of the seed."))
        return seed

    def _entropy(self) -> list[str]:
        record = self.record
        if record.format == FIRST_FORMAT:
            return []
        entropy = [sent.strip().lower() for sent in record.entropy]
        if len(entropy) != record.players or not all(map(ENTROPY.fullmatch, entropy)):
            raise BadScript(_("The entropy must list hexadecimal digits, or none, for each player."))
        return entropy

    def _seats(self, mixed_seed: bytes) -> None:
        record = self.record
        if record.format >= GIVEN_SEATS_FORMAT and record.seating.strip().lower() not in get_args(Seating):
            raise _fault(_("Its seating must be one of {choices}."), choices=", ".join(get_args(Seating)))
        if record.seats_given:
            if sorted(record.chairs) != list(range(record.players)):
                raise BadScript(_("The chairs must list each player once, counting from 0."))
        elif record.format > FIRST_FORMAT and record.chairs != (
            drawn := draw_seats(mixed_seed, record.players)
        ):
            raise _fault(
                _("The chairs are {written} in the record, but the seed gives {drawn}."),
                written=str(list(record.chairs))[:60],
                drawn=list(drawn),
            )

    def _deal(self, entropy: Sequence[str], chance: _ComparedChance, checks: Checks) -> MatchState:
        game, record = self.game, self.record
        rules = game.read_rules(record.players, record.preset, game.complete_rules(record.rules))
        written = _as_written(rules, record.rules)
        chairs = record.chairs if record.seats_given else ()
        expected = checks.deal(
            record.game.strip().lower(), written, record.players, entropy, chairs, record.position
        )
        if not _same_digits(record.deal_check, expected):
            raise BadScript(
                _("The game, the rules, the seats or the entropy does not match its check value.")
            )
        return referee.start(game, rules, record.players, chance, record.format, record.position).match_state

    def _act(
        self, match: MatchState, raw: Any, number: int, chance: _ComparedChance, checks: Checks
    ) -> MatchState:
        seat, action = read_turn(self.game, raw, number)
        fields = given_fields(raw)
        source = _SOURCES.get(str(fields.get("source")).strip().lower())
        if source is None:
            raise _fault(_("Its source must be one of {choices}."), choices=", ".join(_SOURCES))
        written = _as_written(action, raw)
        which = {"seat": seat, "type": written["type"]}
        try:
            if source is Source.TIMEOUT:
                move = referee.time_out(match, seat, chance)
            else:
                move = referee.act(match, seat, action, chance, source)
        except IllegalAction as refusal:
            raise _fault(_("Seat {seat}'s {type} is refused: {reason}"), reason=refusal, **which) from None
        if (
            source is Source.TIMEOUT
            and referee.read_action(self.game, msgspec.to_builtins(move.step.action)) != action
        ):
            raise _fault(_("Seat {seat}'s {type} is not what a timeout plays there."), **which)
        if not _same_digits(fields.get("check"), checks.action(seat, source.value, written)):
            raise _fault(
                _(
                    "Seat {seat}'s {type} does not match its check value: "
                    "an action was changed, added or removed."
                ),
                **which,
            )
        return move.match_state

    def _result(self, match: MatchState, chance: _ComparedChance, checks: Checks) -> str:
        record, reason = self.record, self.record.reason.strip().lower()
        if match.end is None and reason == referee.TIME_CALLED:
            match = referee.call_time(match).match_state
        if match.end is None and record.places is not None:
            raise BadScript(_("The record gives places, but its actions do not finish the match."))
        if match.end and match.end.places != record.places:
            played, written = (msgspec.json.encode(p).decode() for p in (match.end.places, record.places))
            raise _fault(
                _("The places are {written} in the record, but the actions give {played}."),
                written=written[:60],
                played=played,
            )
        if match.end and match.end.reason != reason:
            raise _fault(
                _("The match ended by {played}, not by {written}."),
                played=repr(match.end.reason),
                written=f"{reason!r:.40}",
            )
        if len(record.dice) > chance.dice:
            raise _fault(_("Die {number} of the record was never thrown."), number=chance.dice + 1)
        if len(record.deck) > chance.cards:
            raise BadScript(_("The record has a deck, but none was dealt."))
        expected = checks.result(record.places, reason)
        if not _same_digits(record.result_check, expected):
            raise BadScript(_("It does not match its check value: it was changed, or actions were removed."))
        return expected


def _as_written(value: object, written: dict[str, Any]) -> dict[str, Any]:
    """Return the value's canonical fields, without any that were added after the record was made."""
    given = {name.strip().lower() for name in written}
    return {name: field for name, field in msgspec.to_builtins(value).items() if name in given}
