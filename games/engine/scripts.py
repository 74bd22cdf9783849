"""Plays scripts. A script is a match written down with its cards and dice: see docs/records.md."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from games.engine import referee
from games.engine.cards import Card, read_card
from games.engine.chance import OneDeck
from games.engine.contract import LEVELS, AnyGame, Level
from games.engine.errors import EngineError, IllegalAction, MalformedAction
from games.engine.language import say_all_of
from games.engine.match_state import MatchState, Step
from games.engine.messages import FIRST_FORMAT, LOG_FORMATS, Action
from games.engine.observation import observe
from games.engine.options import DEFAULT_PRESET


class BadScript(EngineError):
    """A script or record that cannot be played."""


class Script(Struct, kw_only=True):
    game: str
    players: int
    format: int = FIRST_FORMAT
    preset: str = DEFAULT_PRESET
    rules: dict[str, Any] = {}
    position: dict[str, Any] | None = None
    deck: list[Any] = []
    dice: list[Any] = []
    actions: list[Any] = []
    bot: str | None = None
    advise: bool = False
    reason: Any = None  # why a record's match ended; it matters here only if time was called


ScriptT = TypeVar("ScriptT", bound=Script)


def read_script(raw: object, shape: type[ScriptT]) -> ScriptT:
    """Read decoded JSON as a script or a record. Raise BadScript if its shape, cards or dice are wrong."""
    noun = shape.__name__.lower()
    if not isinstance(raw, dict):
        raise BadScript(f"A {noun} is one JSON object, in curly brackets.")
    fields = given_fields(raw)
    # The format is checked first, because a later format may have any shape.
    if isinstance(version := fields.get("format"), int) and version not in LOG_FORMATS:
        known = say_all_of(map(str, sorted(LOG_FORMATS)))
        raise BadScript(f"This {noun} has format {version}; this Taproom reads format {known}.")
    try:
        script = msgspec.convert(fields, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadScript(f"This is not a {noun}: {str(error).replace('$.', ''):.120}.") from None
    for number, die in enumerate(script.dice, 1):
        if type(die) is not int or not 1 <= die <= 6:
            raise BadScript(f"Die {number} is {die!r:.20}; a die is a whole number from 1 to 6.")
    for index, card in enumerate(script.deck):
        try:
            script.deck[index] = read_card(card)
        except ValueError as error:
            raise BadScript(f"Card {index + 1} of the deck: {error}") from None
    return script


def given_fields(raw: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields that are not null. Each is also listed under its name in lower case."""
    fields = {name.strip().lower(): value for name, value in raw.items()} | dict(raw)
    return {name: value for name, value in fields.items() if value is not None}


def read_turn(game: AnyGame, raw: object, number: int) -> tuple[int, Action]:
    """Return the seat and the action in one entry of `actions`. Raise BadScript or MalformedAction."""
    fields = given_fields(raw) if isinstance(raw, dict) else {}
    seat = fields.get("seat")
    if type(seat) is not int:
        raise BadScript(f'Action {number} must be an object with a whole number for "seat".')
    typed = {
        name: value.strip().lower() if isinstance(value, str) else value for name, value in fields.items()
    }
    return seat, referee.read_action(game, typed)


class ScriptedChance(OneDeck):
    """A `Chance` that gives the cards and dice that a script lists."""

    def __init__(self, script: Script) -> None:
        self._deck: Sequence[Card] = script.deck
        self._dice: Sequence[int] = script.dice
        self._thrown = 0

    def roll(self, dice: int) -> tuple[int, ...]:
        first, self._thrown = self._thrown, self._thrown + dice
        if self._thrown > len(self._dice):
            raise BadScript(f'Too few dice: "dice" lists {len(self._dice)}, and play needs {self._thrown}.')
        return tuple(self._dice[first : self._thrown])

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        self.note_shuffle()
        listed, needed = Counter(self._deck), Counter(cards)
        if listed != needed:
            faults = {"missing": needed - listed, "extra": listed - needed}
            named = "; ".join(f"{fault}: {_some(found)}" for fault, found in faults.items() if found)
            raise BadScript(f'"deck" must be exactly the {len(cards)} cards of the packs in use ({named}).')
        return tuple(self._deck)


def _some(cards: Counter[Card], shown: int = 8) -> str:
    listed = sorted(cards.elements())
    return " ".join(listed[:shown]) + (f" and {len(listed) - shown} more" if len(listed) > shown else "")


def answer(raw: object, find_game: Callable[[str], AnyGame], number: int = 1) -> dict[str, Any]:
    """Play a script up to its first refused action, and describe the position that it reached.

    `number` is the script's place in its file. A script that cannot be played raises an EngineError.
    """
    script = read_script(raw, Script)
    game = find_game(script.game)
    level = None if script.bot is None else script.bot.strip().lower()
    if level is not None and level not in LEVELS:
        raise BadScript(f"There is no bot {script.bot!r:.40}; choose from {', '.join(LEVELS)}.")
    steps, match, refusal = _play(game, script)
    reply: dict[str, Any] = {
        "accepted": len(steps) - 1,
        "refused": refusal is not None,
        **({} if refusal is None else {"reason": refusal}),
        "to_act": match.to_act,
        "places": match.end.places if match.end else None,
        **game.summary(match.state, over=match.end is not None),
    }
    if level:
        reply["choice"] = _choose(steps, match, level, number)
    if script.advise:
        reply |= _advise(steps, match)
    plain: dict[str, Any] = json.loads(json.dumps(msgspec.to_builtins(reply)))
    return plain


def _play(game: AnyGame, script: Script) -> tuple[list[Step], MatchState, str | None]:
    chance = ScriptedChance(script)
    rules = game.read_rules(script.players, script.preset, script.rules)
    step, match = referee.start(game, rules, script.players, chance, script.format, script.position)
    steps = [step]
    for number, raw in enumerate(script.actions, 1):
        try:
            seat, action = read_turn(game, raw, number)
            if not 0 <= seat < match.players:
                raise IllegalAction(f"The seats are numbered from 0 to {match.players - 1}.")
            step, match = referee.act(match, seat, action, chance)
        except (IllegalAction, MalformedAction) as refusal:
            return steps, match, str(refusal)
        except BadScript as error:
            raise BadScript(f"{error} Play stopped at action {number}.") from None
        steps.append(step)
    if match.end is None and str(script.reason).strip().lower() == referee.TIME_CALLED:
        match = referee.call_time(match).match_state
    return steps, match, None


def _generator(steps: Sequence[Step], match: MatchState, salt: int) -> Random:
    """Return a generator seeded by what the seat to act has seen, so answers repeat and leak nothing."""
    seen = observe(match.game, (event for step in steps for event in step.events), match.to_act[0])
    return Random(msgspec.json.encode([salt, seen]))


def _choose(steps: Sequence[Step], match: MatchState, level: Level, number: int) -> Action | None:
    if not match.to_act:
        return None
    view = match.game.view(match.state, match.to_act[0])
    # The script's number is mixed in, so that asking again samples a bot that mixes its play.
    choice: Action = match.game.bot(view, level, _generator(steps, match, number))
    return choice


def _advise(steps: Sequence[Step], match: MatchState) -> dict[str, Any]:
    coach = match.game.coach()
    if coach is None or not match.to_act:
        return {"advice": []}
    view = match.game.view(match.state, match.to_act[0])
    advice = coach.advise(view, _generator(steps, match, 0))
    return {"advice": advice, "exact": coach.method(match.rules, match.players).exact, "aim": coach.aim(view)}
