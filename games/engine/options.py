"""The classes with which a game declares its options and presets. Forms and validation follow from them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.errors import BadRules
from games.engine.language import gettext as _, say_number

DEFAULT_PRESET = "classic"


def _show(value: object) -> str:
    return repr(value)[:40]


class Choice(Struct, frozen=True):
    value: str
    label: str


def _match(choices: tuple[Choice, ...], value: object) -> str | None:
    """Return the value of the choice whose value or label was typed, in any letter case, or None."""
    if isinstance(value, str | int):  # a value such as "31" may be written as a number
        typed = str(value).strip().casefold()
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
    group: str = ""  # the heading above this option in the form
    keywords: str = ""  # other words by which people search the form for it, separated by commas
    when_slow: str = ""  # what the form of a slow match says while this option is on

    def clean(self, value: object) -> object:
        """Return the value in its canonical form. Raise BadRules if it is not valid."""
        raise NotImplementedError

    def refusal(self, value: object, fault: str, **values: object) -> BadRules:
        """Return the error for a bad value. `fault` may hold `{key}`, `{value}` and the names in `values`."""
        detail = fault.format(key=self.key, value=_show(value), **values)
        return BadRules(detail, option=self.key, plain=self.requirement())

    def requirement(self) -> str:
        """Say which values the option takes, for someone who is filling in the form."""
        return _("“{label}” must be one of the choices on offer.").format(label=_(self.label))


class Toggle(Option, frozen=True, kw_only=True, tag="toggle"):
    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.refusal(value, _("The option '{key}' must be true or false, not {value}."))
        return value


class OneOf(Option, frozen=True, kw_only=True, tag="one_of"):
    choices: tuple[Choice, ...]

    def clean(self, value: object) -> str:
        chosen = _match(self.choices, value)
        if chosen is None:
            fault = _("The option '{key}' must be one of {choices}, not {value}.")
            raise self.refusal(value, fault, choices=_listed(self.choices))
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
            raise self.refusal(value, self._fault(), choices=_listed(self.choices), **self._range())
        return chosen

    def requirement(self) -> str:
        sentence = (
            _("“{label}” must be a whole number from {least} to {most}.")
            if self.step == 1
            else _("“{label}” must be a multiple of {step} from {least} to {most}.")
        )
        return sentence.format(label=_(self.label), **self._range())

    def _fault(self) -> str:
        if self.step == 1 and self.choices:
            return _(
                "The option '{key}' must be a whole number from {least} to {most}, "
                "or one of {choices}, not {value}."
            )
        if self.step == 1:
            return _("The option '{key}' must be a whole number from {least} to {most}, not {value}.")
        if self.choices:
            return _(
                "The option '{key}' must be a multiple of {step} from {least} to {most}, "
                "or one of {choices}, not {value}."
            )
        return _("The option '{key}' must be a multiple of {step} from {least} to {most}, not {value}.")

    def _range(self) -> dict[str, str]:
        return {
            "least": say_number(self.minimum),
            "most": say_number(self.maximum),
            "step": say_number(self.step),
        }


class Assignment(Option, frozen=True, kw_only=True, tag="assignment"):
    """A map that gives some of `keys` one of `choices` each."""

    keys: tuple[Choice, ...]
    choices: tuple[Choice, ...]

    def clean(self, value: object) -> dict[str, str]:
        if not isinstance(value, dict):
            raise self.refusal(value, _("The option '{key}' must be a map, not {value}."))
        cleaned: dict[str, str] = {}
        for typed_key, typed_choice in value.items():
            key, choice = _match(self.keys, typed_key), _match(self.choices, typed_choice)
            if key is None:
                fault = _("The option '{key}' must be a map whose keys are among {choices}, not {value}.")
                raise self.refusal(typed_key, fault, choices=_listed(self.keys))
            if choice is None:
                fault = _("The option '{key}' must be a map whose values are among {choices}, not {value}.")
                raise self.refusal(typed_choice, fault, choices=_listed(self.choices))
            if key in cleaned:
                raise BadRules(_("The option '{key}' lists {value} twice.").format(key=self.key, value=key))
            cleaned[key] = choice
        return {key.value: cleaned[key.value] for key in self.keys if key.value in cleaned}


def grouped(heading: str, *options: Option) -> tuple[Option, ...]:
    """Return the options under one heading of the form."""
    return tuple(replace(option, group=heading) for option in options)


class Variation(Struct, frozen=True):
    """A traditional change to a preset, offered by name."""

    key: str
    label: str
    rules: dict[str, Any]


class Preset(Struct, frozen=True):
    """A named set of rules, with a value for every option."""

    key: str
    label: str
    blurb: str
    rules: Struct
    variations: tuple[Variation, ...] = ()


def expand(
    options: tuple[Option, ...], presets: tuple[Preset, ...], preset: str, overrides: Mapping[str, object]
) -> dict[str, Any]:
    """Return every option's value, which is the preset's unless `overrides` gives another."""
    base = next((known for known in presets if known.key == preset.strip().lower()), None)
    if base is None:
        names = ", ".join(known.key for known in presets)
        fault = _("There is no preset {name}; choose from {choices}.")
        raise BadRules(fault.format(name=_show(preset), choices=names))
    declared = {option.key: option for option in options}
    values: dict[str, Any] = msgspec.to_builtins(base.rules)
    for key, value in overrides.items():
        option = declared.get(key.strip().lower())
        if option is None:
            fault = _("There is no option {name}; the options are {choices}.")
            raise BadRules(fault.format(name=_show(key), choices=", ".join(declared)))
        values[option.key] = option.clean(value)
    return values
