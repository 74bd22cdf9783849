"""Declared options and presets. Forms and validation are both generated from them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.errors import BadRules

DEFAULT_PRESET = "classic"


def _show(value: object) -> str:
    return repr(value)[:40]


class Choice(Struct, frozen=True):
    value: str
    label: str


def _match(choices: tuple[Choice, ...], value: object) -> str | None:
    """The choice meant, whatever its letter case."""
    if isinstance(value, str):
        typed = value.strip().casefold()
        for choice in choices:
            if typed == choice.value.casefold():
                return choice.value
        for choice in choices:
            if typed == choice.label.casefold():
                return choice.value
    return None


def _listed(choices: tuple[Choice, ...]) -> str:
    return ", ".join(choice.value for choice in choices)


class Option(Struct, frozen=True, kw_only=True, tag_field="kind"):
    key: str
    label: str
    help: str

    def clean(self, value: object) -> object:
        """The value in its canonical form. Raises BadRules."""
        raise NotImplementedError

    def refuse(self, value: object, expected: str) -> BadRules:
        return BadRules(
            f"The option '{self.key}' must be {expected}, not {_show(value)}.",
            option=self.key,
            plain=f"“{self.label}” must be {self.in_words()}.",
        )

    def in_words(self) -> str:
        """What it takes, for someone filling in the form."""
        return "one of the choices on offer"


class Toggle(Option, frozen=True, kw_only=True, tag="toggle"):
    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.refuse(value, "true or false")
        return value


class OneOf(Option, frozen=True, kw_only=True, tag="one_of"):
    choices: tuple[Choice, ...]

    def clean(self, value: object) -> str:
        chosen = _match(self.choices, value)
        if chosen is None:
            raise self.refuse(value, f"one of {_listed(self.choices)}")
        return chosen


class Number(Option, frozen=True, kw_only=True, tag="number"):
    """A whole number in a range, or one of a few named values."""

    minimum: int
    maximum: int
    step: int = 1
    choices: tuple[Choice, ...] = ()

    def clean(self, value: object) -> int | str:
        if type(value) is int and self.minimum <= value <= self.maximum and value % self.step == 0:
            return value
        chosen = _match(self.choices, value)
        if chosen is None:
            named = f", or one of {_listed(self.choices)}" if self.choices else ""
            raise self.refuse(value, self.in_words() + named)
        return chosen

    def in_words(self) -> str:
        kind = "a whole number" if self.step == 1 else f"a multiple of {self.step}"
        return f"{kind} from {self.minimum:,} to {self.maximum:,}"


class Assignment(Option, frozen=True, kw_only=True, tag="assignment"):
    """A map that gives some of `keys` one of `choices` each."""

    keys: tuple[Choice, ...]
    choices: tuple[Choice, ...]

    def clean(self, value: object) -> dict[str, str]:
        if not isinstance(value, dict):
            raise self.refuse(value, "a map")
        cleaned: dict[str, str] = {}
        for typed_key, typed_choice in value.items():
            key, choice = _match(self.keys, typed_key), _match(self.choices, typed_choice)
            if key is None:
                raise self.refuse(typed_key, f"a map whose keys are among {_listed(self.keys)}")
            if choice is None:
                raise self.refuse(typed_choice, f"a map whose values are among {_listed(self.choices)}")
            if key in cleaned:
                raise BadRules(f"The option '{self.key}' lists {key} twice.")
            cleaned[key] = choice
        return {key.value: cleaned[key.value] for key in self.keys if key.value in cleaned}


class Variation(Struct, frozen=True):
    """A traditional change to a preset, offered by name."""

    key: str
    label: str
    rules: dict[str, Any]


class Preset(Struct, frozen=True):
    key: str
    label: str
    blurb: str
    rules: Struct
    variations: tuple[Variation, ...] = ()


def expand(
    options: tuple[Option, ...], presets: tuple[Preset, ...], preset: str, overrides: Mapping[str, object]
) -> dict[str, Any]:
    """Every option's value: the preset's, unless overridden."""
    base = next((known for known in presets if known.key == preset.strip().lower()), None)
    if base is None:
        names = ", ".join(known.key for known in presets)
        raise BadRules(f"There is no preset {_show(preset)}; choose from {names}.")
    declared = {option.key: option for option in options}
    values: dict[str, Any] = msgspec.to_builtins(base.rules)
    for key, value in overrides.items():
        option = declared.get(key.strip().lower())
        if option is None:
            raise BadRules(f"There is no option {_show(key)}; the options are {', '.join(declared)}.")
        values[option.key] = option.clean(value)
    return values
