"""The options and the two presets."""

from typing import Literal

from msgspec import Struct

from games.engine.language import gettext_noop as N_
from games.engine.options import Choice, Number, OneOf, Option, Preset, Toggle, Variation

MAX_LIVES = 6

Doubles = Literal["ascending", "descending"]


class Rules(Struct, frozen=True):
    lives: int
    doubles: Doubles
    claims: Literal["match", "beat"]
    look: bool
    passing: bool
    concede: bool
    next_round: Literal["before_loser", "after_loser", "loser"]


CLASSIC = Rules(
    lives=6,
    doubles="ascending",
    claims="match",
    look=True,
    passing=True,
    concede=False,
    next_round="before_loser",
)
MAEXCHEN = Rules(
    lives=3, doubles="ascending", claims="beat", look=True, passing=False, concede=True, next_round="loser"
)

OPTIONS: tuple[Option, ...] = (
    Number(
        key="lives",
        label=N_("Lives"),
        help=N_("How many each player starts with."),
        minimum=1,
        maximum=MAX_LIVES,
    ),
    OneOf(
        key="doubles",
        label=N_("Order of the doubles"),
        help=N_("Any double beats any mixed roll, and only Mia beats the doubles."),
        choices=(Choice("ascending", N_("66 is highest")), Choice("descending", N_("11 is highest"))),
    ),
    OneOf(
        key="claims",
        label=N_("A new claim"),
        help=N_("Whether a claim may equal the one before it."),
        choices=(Choice("match", N_("May match the last")), Choice("beat", N_("Must beat the last"))),
    ),
    Toggle(
        key="look",
        label=N_("Look at every roll"),
        help=N_("When off, only the roll that opens a round is seen, and later claims are made blind."),
    ),
    Toggle(
        key="passing",
        label=N_("Passing"),
        help=N_("You may hand the cup on without rolling, and then you answer for the claim."),
    ),
    Toggle(
        key="concede",
        label=N_("Giving in to Mia"),
        help=N_("Faced with a claim of Mia, you may give up one life rather than risk two."),
    ),
    OneOf(
        key="next_round",
        label=N_("Who opens the next round"),
        help=N_("Counted from whoever lost the last one."),
        choices=(
            Choice("before_loser", N_("The player before the loser")),
            Choice("after_loser", N_("The player after the loser")),
            Choice("loser", N_("The loser")),
        ),
    ),
)

_BLIND = Variation("blind", N_("Blind rolls"), {"look": False})
_LOW_DOUBLES = Variation("low_doubles", N_("Low doubles win"), {"doubles": "descending"})
_SUDDEN_DEATH = Variation("sudden_death", N_("Sudden death"), {"lives": 1})

PRESETS = (
    Preset(
        "classic",
        N_("Classic"),
        N_("Six lives. Match or beat the claim, or pass the cup on unseen."),
        CLASSIC,
        (Variation("short", N_("Three lives"), {"lives": 3}), _BLIND, _LOW_DOUBLES, _SUDDEN_DEATH),
    ),
    Preset(
        "maexchen",
        N_("Mäxchen"),
        N_("Three lives. Every claim must go higher, and you may give in to Mia."),
        MAEXCHEN,
        (_BLIND, _LOW_DOUBLES, _SUDDEN_DEATH),
    ),
)
