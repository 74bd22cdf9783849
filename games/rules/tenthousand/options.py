"""The rules that a table may choose."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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


def _set(key: str, label: str, example: str, choices: tuple[Choice, ...] = ()) -> Number:
    return Number(
        key=key,
        label=label,
        help=f"Points for {example}. With 0 it is not a set.",
        minimum=0,
        maximum=MOST_FOR_A_SET,
        step=STEP,
        choices=choices,
    )


OPTIONS: tuple[Option, ...] = (
    Number(key="target", label="Target", help="The score to reach.", minimum=1000, maximum=20_000, step=STEP),
    OneOf(
        key="minimum",
        label="Minimum to bank",
        help=f"When a turn must be worth {MINIMUM_BANK} before it may be banked.",
        choices=(
            Choice("none", "No minimum"),
            Choice("opening", f"{MINIMUM_BANK} to get on the table"),
            Choice("every_turn", f"{MINIMUM_BANK} every turn"),
        ),
    ),
    Toggle(key="four_twos", label="Four 2s", help="A roll with four or five 2s wipes out your whole score."),
    Toggle(
        key="last_round",
        label="Last round",
        help="Once someone reaches the target, everyone else has one turn to beat them.",
    ),
    Number(
        key="triple_ones",
        label="Three 1s",
        help="Points for three 1s.",
        minimum=300,
        maximum=MOST_FOR_A_SET,
        step=STEP,
    ),
    _set("four_alike", "Four alike", "four of one face"),
    _set("five_alike", "Five alike", "five of one face"),
    _set("six_alike", "Six alike", "six of one face", (Choice("win", "Wins the match"),)),
    _set("straight", "Straight", "1, 2, 3, 4, 5 and 6"),
    _set("three_pairs", "Three pairs", "pairs of three different faces"),
    _set("two_triplets", "Two triplets", "triples of two different faces"),
    _set("four_and_pair", "Four and a pair", "four of one face and two of another"),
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

_ON_THE_TABLE = Variation("on_the_table", f"{MINIMUM_BANK} to get on the table", {"minimum": "opening"})
_VARIATIONS = (
    Variation("every_turn", f"{MINIMUM_BANK} every turn", {"minimum": "every_turn"}),
    Variation("four_twos", "Four 2s wipe you out", {"four_twos": True}),
    Variation("sudden_finish", "No last round", {"last_round": False}),
    Variation("swift_half", "A swift half: first to 5,000", {"target": 5000}),
)

PRESETS = (
    Preset(
        "classic",
        "Classic",
        "Bank what you like. Three 1s are 1,000, and six alike wins on the spot.",
        CLASSIC,
        (_ON_THE_TABLE, *_VARIATIONS),
    ),
    Preset(
        "farkle",
        "Farkle",
        "You need 500 to get on the table. Three 1s are only 300, and four and a pair is a set.",
        FARKLE,
        _VARIATIONS,
    ),
)
