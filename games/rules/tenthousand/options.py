"""The options and presets of 10,000."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.errors import BadRules
from games.engine.language import gettext as _, gettext_noop as N_, say_number
from games.engine.options import Choice, Number, OneOf, Option, Preset, Toggle, Variation, grouped

MOST_DICE = 6
STEP = 50  # every score is a multiple of this
MINIMUM_BANK = 500
MOST_FOR_A_SET = 10_000
BUSTS_TO_PAY = 3
HIGHEST_MINIMUM_FOR_FIVE = 1000  # if every turn of five dice needs more, a match hardly ever ends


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
    minimum_points: int = MINIMUM_BANK
    alike: Literal["flat", "doubling", "adding"] = "flat"
    short_straight: int = 0
    no_score: int = 0
    hot_dice: Literal["may_bank", "must_roll"] = "may_bank"
    three_busts: int = 0
    take_over: bool = False
    dice_count: int = MOST_DICE
    equal_turns: bool = False

    def least_to_bank(self, score: int) -> int:
        """Return the fewest points that a player on this score may bank."""
        applies = self.minimum == "every_turn" or (self.minimum == "opening" and score == 0)
        return self.minimum_points if applies else 0

    def may_take_over(self, score: int) -> bool:
        return self.take_over and not (self.minimum == "opening" and score == 0)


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


_THE_RACE = grouped(
    N_("The race"),
    Number(
        key="target",
        label=N_("Target"),
        help=N_("The score to reach."),
        minimum=1000,
        maximum=20_000,
        step=STEP,
    ),
    Toggle(
        key="last_round",
        label=N_("Last round"),
        help=N_("Once someone reaches the target, everyone else has one turn to beat them."),
        keywords=N_("final turn, rebuttal, end"),
    ),
    Toggle(
        key="equal_turns",
        label=N_("Equal turns"),
        help=N_("Once someone reaches the target, the round is played out. This replaces the last round."),
        keywords=N_("finish the round, same number of turns, fair, end"),
    ),
)
_THE_DICE = grouped(
    N_("The dice"),
    Number(
        key="dice_count",
        label=N_("Number of dice"),
        help=N_("Five dice make no set of six, so most tables then score the short straight."),
        keywords=N_("five dice, 5 dice, six dice, 6 dice"),
        minimum=5,
        maximum=MOST_DICE,
    ),
    replace(
        _set(
            "short_straight",
            N_("Short straight"),
            N_("Points for 1 to 5, or 2 to 6. With 0 it is not a set."),
        ),
        keywords=N_("five dice, 5 dice, small straight, run"),
    ),
)
_BANKING = grouped(
    N_("Banking and going bust"),
    OneOf(
        key="minimum",
        label=N_("Minimum to bank"),
        help=N_("When a turn must reach the minimum before it may be banked."),
        choices=(
            Choice("none", N_("No minimum")),
            Choice("opening", N_("To get on the table")),
            Choice("every_turn", N_("Every turn")),
        ),
    ),
    Number(
        key="minimum_points",
        label=N_("Size of the minimum"),
        help=N_("The points that it asks for, where there is one."),
        minimum=STEP,
        maximum=2000,
        step=STEP,
    ),
    OneOf(
        key="hot_dice",
        label=N_("When every die has scored"),
        help=N_("Whether you may stop there, or have to throw them all again."),
        keywords=N_("hot dice, and rolling, confirm"),
        choices=(Choice("may_bank", N_("You may bank")), Choice("must_roll", N_("You must roll"))),
    ),
    Toggle(
        key="take_over",
        label=N_("Taking over"),
        help=N_("After a bank, the next player may start from those points, with the dice that were left."),
        keywords=N_("piggyback, steal, inherit, high stakes"),
    ),
    Number(
        key="three_busts",
        label=N_("Three busts in a row"),
        help=N_("The points that the third takes from your score. With 0 it costs nothing."),
        keywords=N_("farkle, zilch, penalty, strikes"),
        minimum=0,
        maximum=1000,
        step=STEP,
    ),
    Toggle(
        key="four_twos",
        label=N_("Four 2s"),
        help=N_("A roll with four or five 2s wipes out your whole score."),
    ),
)
_ONE_FACE = grouped(
    N_("Sets of one face"),
    Number(
        key="triple_ones",
        label=N_("Three 1s"),
        help=N_("Points for three 1s."),
        minimum=300,
        maximum=MOST_FOR_A_SET,
        step=STEP,
    ),
    OneOf(
        key="alike",
        label=N_("More than three alike"),
        help=N_("Multiples of the triple take the place of the points below."),
        choices=(
            Choice("flat", N_("Fixed points")),
            Choice("doubling", N_("The triple times 2, 4 and 8")),
            Choice("adding", N_("The triple times 2, 3 and 4")),
        ),
    ),
    _set("four_alike", N_("Four alike"), N_("Points for four of one face. With 0 it is not a set.")),
    _set("five_alike", N_("Five alike"), N_("Points for five of one face. With 0 it is not a set.")),
    _set(
        "six_alike",
        N_("Six alike"),
        N_("Points for six of one face. With 0 it is not a set."),
        (Choice("win", N_("Wins the match")),),
    ),
)
_MIXED = grouped(
    N_("Sets of several faces"),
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
    _set(
        "no_score",
        N_("Nothing at all"),
        N_("Points for a roll of all the dice in which none scores. With 0 that is a bust."),
    ),
)
OPTIONS: tuple[Option, ...] = (*_THE_RACE, *_THE_DICE, *_BANKING, *_ONE_FACE, *_MIXED)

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

ZILCH = replace(
    FARKLE,
    minimum="every_turn",
    minimum_points=300,
    triple_ones=1000,
    alike="doubling",
    two_triplets=0,
    no_score=500,
    three_busts=500,
)

_ON_THE_TABLE = Variation(
    "on_the_table", N_("500 to get on the table"), {"minimum": "opening", "minimum_points": 500}
)
_EVERY_TURN = Variation("every_turn", N_("500 every turn"), {"minimum": "every_turn", "minimum_points": 500})
_VARIATIONS = (
    Variation("four_twos", N_("Four 2s wipe you out"), {"four_twos": True}),
    Variation("sudden_finish", N_("No last round"), {"last_round": False}),
    Variation("swift_half", N_("A swift half: first to 5,000"), {"target": 5000}),
    Variation("take_over", N_("Taking over"), {"take_over": True}),
    Variation("must_roll", N_("Hot dice must be rolled"), {"hot_dice": "must_roll"}),
    Variation("five_dice", N_("Five dice, with short straights"), {"dice_count": 5, "short_straight": 1500}),
    Variation("equal_turns", N_("Equal turns"), {"equal_turns": True}),
)

PRESETS = (
    Preset(
        "classic",
        N_("Classic"),
        N_("Bank what you like. Three 1s are 1,000, and six alike wins on the spot."),
        CLASSIC,
        (_ON_THE_TABLE, _EVERY_TURN, *_VARIATIONS),
    ),
    Preset(
        "farkle",
        N_("Farkle"),
        N_("You need 500 to get on the table. Three 1s are only 300, and four and a pair is a set."),
        FARKLE,
        (_EVERY_TURN, *_VARIATIONS),
    ),
    Preset(
        "zilch",
        N_("Zilch"),
        N_("Bank 300 or more. Each extra die doubles a triple, and three busts in a row cost 500."),
        ZILCH,
        _VARIATIONS,
    ),
)


def check(rules: Rules, seats: int) -> None:
    if rules.dice_count < MOST_DICE and rules.least_to_bank(score=STEP) > HIGHEST_MINIMUM_FOR_FIVE:
        most = say_number(HIGHEST_MINIMUM_FOR_FIVE)
        detail = _(
            "With a 'dice_count' of 5 and a 'minimum' of every_turn, 'minimum_points' may be {most} at most."
        )
        plain = _(
            "With five dice, a minimum for every turn may be {most} at most, or the match hardly ever ends."
        )
        raise BadRules(detail.format(most=most), option="minimum_points", plain=plain.format(most=most))
