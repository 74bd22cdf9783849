"""Mia's options and presets."""

from typing import Literal

from msgspec import Struct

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
        key="lives", label="Lives", help="How many each player starts with.", minimum=1, maximum=MAX_LIVES
    ),
    OneOf(
        key="doubles",
        label="Order of the doubles",
        help="Any double beats any mixed roll, and only Mia beats the doubles.",
        choices=(Choice("ascending", "66 is highest"), Choice("descending", "11 is highest")),
    ),
    OneOf(
        key="claims",
        label="A new claim",
        help="Whether a claim may equal the one before it.",
        choices=(Choice("match", "May match the last"), Choice("beat", "Must beat the last")),
    ),
    Toggle(
        key="look",
        label="Look at every roll",
        help="When off, only the roll that opens a round is seen, and later claims are made blind.",
    ),
    Toggle(
        key="passing",
        label="Passing",
        help="You may hand the cup on without rolling, and then you answer for the claim.",
    ),
    Toggle(
        key="concede",
        label="Giving in to Mia",
        help="Faced with a claim of Mia, you may give up one life rather than risk two.",
    ),
    OneOf(
        key="next_round",
        label="Who opens the next round",
        help="Counted from whoever lost the last one.",
        choices=(
            Choice("before_loser", "The player before the loser"),
            Choice("after_loser", "The player after the loser"),
            Choice("loser", "The loser"),
        ),
    ),
)

_BLIND = Variation("blind", "Blind rolls", {"look": False})
_LOW_DOUBLES = Variation("low_doubles", "Low doubles win", {"doubles": "descending"})
_SUDDEN_DEATH = Variation("sudden_death", "Sudden death", {"lives": 1})

PRESETS = (
    Preset(
        "classic",
        "Classic",
        "Six lives. Match or beat the claim, or pass the cup on unseen.",
        CLASSIC,
        (Variation("short", "Three lives", {"lives": 3}), _BLIND, _LOW_DOUBLES, _SUDDEN_DEATH),
    ),
    Preset(
        "maexchen",
        "Mäxchen",
        "Three lives. Every claim must go higher, and you may give in to Mia.",
        MAEXCHEN,
        (_BLIND, _LOW_DOUBLES, _SUDDEN_DEATH),
    ),
)
