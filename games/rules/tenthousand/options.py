"""The options and the two presets."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.language import gettext_noop as N_
from games.engine.options import Choice, Number, OneOf, Option, Preset, Toggle, Variation

DICE = 6
STEP = 50  # every score is a multiple of this
MINIMUM_BANK = 500
MOST_FOR_A_SET = 10_000


class Rules(Struct, frozen=True, cache_hash=True):
    target: int
    minimum: Literal["none", "opening", "every_turn"]
    four_twos: bool
    last_round: bool
    triple_ones: int
    four_alike: int
    five_alike: int
    six_alike: int | Literal["win"]
    straight: int
    three_pairs: int
    two_triplets: int
    four_and_pair: int

    def least_to_bank(self, score: int) -> int:
        """The fewest points that a player on this score may bank."""
        applies = self.minimum == "every_turn" or (self.minimum == "opening" and score == 0)
        return MINIMUM_BANK if applies else 0


def _set(key: str, label: str, help: str, choices: tuple[Choice, ...] = ()) -> Number:
    return Number(
        key=key,
        label=label,
        help=help,
        minimum=0,
        maximum=MOST_FOR_A_SET,
        step=STEP,
        choices=choices,
    )


OPTIONS: tuple[Option, ...] = (
    Number(
        key="target",
        label=N_("Target"),
        help=N_("The score to reach."),
        minimum=1000,
        maximum=20_000,
        step=STEP,
    ),
    OneOf(
        key="minimum",
        label=N_("Minimum to bank"),
        help=N_("When a turn must be worth 500 before it may be banked."),
        choices=(
            Choice("none", N_("No minimum")),
            Choice("opening", N_("500 to get on the table")),
            Choice("every_turn", N_("500 every turn")),
        ),
    ),
    Toggle(
        key="four_twos",
        label=N_("Four 2s"),
        help=N_("A roll with four or five 2s wipes out your whole score."),
    ),
    Toggle(
        key="last_round",
        label=N_("Last round"),
        help=N_("Once someone reaches the target, everyone else has one turn to beat them."),
    ),
    Number(
        key="triple_ones",
        label=N_("Three 1s"),
        help=N_("Points for three 1s."),
        minimum=300,
        maximum=MOST_FOR_A_SET,
        step=STEP,
    ),
    _set("four_alike", N_("Four alike"), N_("Points for four of one face. With 0 it is not a set.")),
    _set("five_alike", N_("Five alike"), N_("Points for five of one face. With 0 it is not a set.")),
    _set(
        "six_alike",
        N_("Six alike"),
        N_("Points for six of one face. With 0 it is not a set."),
        (Choice("win", N_("Wins the match")),),
    ),
    _set("straight", N_("Straight"), N_("Points for 1, 2, 3, 4, 5 and 6. With 0 it is not a set.")),
    _set(
        "three_pairs",
        N_("Three pairs"),
        N_("Points for pairs of three different faces. With 0 it is not a set."),
    ),
    _set(
        "two_triplets",
        N_("Two triplets"),
        N_("Points for triples of two different faces. With 0 it is not a set."),
    ),
    _set(
        "four_and_pair",
        N_("Four and a pair"),
        N_("Points for four of one face and two of another. With 0 it is not a set."),
    ),
)

CLASSIC = Rules(
    target=10_000,
    minimum="none",
    four_twos=False,
    last_round=True,
    triple_ones=1000,
    four_alike=1000,
    five_alike=2000,
    six_alike="win",
    straight=3000,
    three_pairs=1500,
    two_triplets=2500,
    four_and_pair=0,
)
FARKLE = replace(
    CLASSIC, minimum="opening", triple_ones=300, six_alike=3000, straight=1500, four_and_pair=1500
)

_ON_THE_TABLE = Variation("on_the_table", N_("500 to get on the table"), {"minimum": "opening"})
_VARIATIONS = (
    Variation("every_turn", N_("500 every turn"), {"minimum": "every_turn"}),
    Variation("four_twos", N_("Four 2s wipe you out"), {"four_twos": True}),
    Variation("sudden_finish", N_("No last round"), {"last_round": False}),
    Variation("swift_half", N_("A swift half: first to 5,000"), {"target": 5000}),
)

PRESETS = (
    Preset(
        "classic",
        N_("Classic"),
        N_("Bank what you like. Three 1s are 1,000, and six alike wins on the spot."),
        CLASSIC,
        (_ON_THE_TABLE, *_VARIATIONS),
    ),
    Preset(
        "farkle",
        N_("Farkle"),
        N_("You need 500 to get on the table. Three 1s are only 300, and four and a pair is a set."),
        FARKLE,
        _VARIATIONS,
    ),
)
