import pytest
from msgspec import Struct

from games.engine.errors import BadRules
from games.engine.options import Assignment, Choice, Number, OneOf, Preset, Toggle, expand
from tests.engine.race import GAME as RACE


class Rules(Struct):
    swap: bool
    order: str
    prize: int | str
    powers: dict[str, str]


def choices(*values):
    return tuple(Choice(value, f"The {value}") for value in values)


WORDS = {"label": "", "help": ""}
OPTIONS = (
    Toggle(key="swap", **WORDS),
    OneOf(key="order", choices=choices("up", "down"), **WORDS),
    Number(key="prize", minimum=0, maximum=1000, step=50, choices=choices("win"), **WORDS),
    Assignment(key="powers", keys=choices("2", "T"), choices=choices("burn", "reset"), **WORDS),
)
PRESETS = (Preset("classic", "", "", Rules(swap=False, order="up", prize=100, powers={"T": "burn"})),)


def expanded(**overrides):
    return expand(OPTIONS, PRESETS, "classic", overrides)


def test_overrides_change_only_what_they_name():
    assert expanded(swap=True) == {"swap": True, "order": "up", "prize": 100, "powers": {"T": "burn"}}


def test_an_override_replaces_a_whole_map_and_leaves_the_preset_alone():
    assert expanded(powers={"2": "reset"})["powers"] == {"2": "reset"}
    assert expanded()["powers"] == {"T": "burn"}


def test_letter_case_does_not_matter():
    typed = expand(OPTIONS, PRESETS, " Classic", {"Order": "DOWN", "prize": "Win", "powers": {"t": "Reset"}})
    assert typed == expanded(order="down", prize="win", powers={"T": "reset"})


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("swap", 1),
        ("swap", None),
        ("order", "sideways"),
        ("order", ["up"]),
        ("prize", -50),
        ("prize", 1050),
        ("prize", 75),
        ("prize", False),
        ("powers", ["T"]),
        ("powers", {"X": "burn"}),
        ("powers", {"T": "fly"}),
        ("powers", {"T": "burn", "t": "reset"}),
        ("jokers", True),
    ],
)
def test_a_bad_value_is_refused_by_the_name_of_its_option(option, value):
    with pytest.raises(BadRules, match=option):
        expanded(**{option: value})


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(BadRules, match=r"'pub'.*classic"):
        expand(OPTIONS, PRESETS, "pub", {})


@pytest.mark.parametrize("seats", [1, 9])
def test_too_few_or_too_many_players_are_refused(seats):
    with pytest.raises(BadRules, match="2 to 8 players"):
        RACE.read_rules(seats)
