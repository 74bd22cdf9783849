"""Mia's options and presets."""

from typing import Literal

from msgspec import Struct

from games.engine.language import gettext_noop as N_
from games.engine.options import Choice, Number, OneOf, Option, Preset, Toggle, Variation, grouped

MAX_LIVES = 6

Doubles = Literal["ascending", "descending"]
DoubleStakes = Literal["claim_or_dice", "claim", "true_claim", "never"]


class Rules(Struct, frozen=True):
    lives: int
    doubles: Doubles
    claims: Literal["match", "beat"]
    look: bool
    passing: bool
    concede: bool
    next_round: Literal["before_loser", "after_loser", "loser", "caller", "winner"]
    double_stakes: DoubleStakes = "claim_or_dice"
    little_mia: Literal["none", "31", "42"] = "none"
    second_roll: bool = False
    uncover: bool = False
    raise_unseen: bool = False
    ends: Literal["last_alive", "first_out"] = "last_alive"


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

_CLAIMS = grouped(
    N_("Rolls and claims"),
    OneOf(
        key="doubles",
        label=N_("Order of the doubles"),
        help=N_("Which end of the doubles is the better one."),
        choices=(Choice("ascending", N_("66 is highest")), Choice("descending", N_("11 is highest"))),
    ),
    OneOf(
        key="little_mia",
        label=N_("Little Mia"),
        help=N_("One low roll moves up to second best, just under Mia."),
        choices=(
            Choice("none", N_("No little Mia")),
            Choice("31", N_("A three and a one")),
            Choice("42", N_("A four and a two")),
        ),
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
        key="second_roll",
        label=N_("Second roll"),
        help=N_("Before you claim, you may roll once more. Nobody sees the new dice, not even you."),
        keywords=N_("reroll, roll again, shake twice"),
    ),
    Toggle(
        key="passing",
        label=N_("Passing"),
        help=N_("You may hand the cup on without rolling, and then you answer for the claim."),
    ),
    Toggle(
        key="raise_unseen",
        label=N_("Raising unseen"),
        help=N_("Whoever gets the cup may claim more on the dice as they lie, without rolling or looking."),
        keywords=N_("blind raise, pass higher, hand on"),
    ),
)
_MIA = grouped(
    N_("When Mia comes up"),
    OneOf(
        key="double_stakes",
        label=N_("Double stakes"),
        help=N_("When losing a call costs two lives instead of one."),
        choices=(
            Choice("claim_or_dice", N_("Mia was claimed or rolled")),
            Choice("claim", N_("Mia was claimed")),
            Choice("true_claim", N_("Mia was claimed and is there")),
            Choice("never", N_("Never")),
        ),
    ),
    Toggle(
        key="concede",
        label=N_("Giving in to Mia"),
        help=N_("Faced with a claim of Mia, you may give up one life and leave the cup shut."),
    ),
    Toggle(
        key="uncover",
        label=N_("Uncover Mia"),
        help=N_("Claiming Mia lifts the cup at once. If it is there, everyone else loses a life."),
    ),
)
_ROUNDS = grouped(
    N_("Lives and rounds"),
    Number(
        key="lives",
        label=N_("Lives"),
        help=N_("How many each player starts with."),
        minimum=1,
        maximum=MAX_LIVES,
        keywords=N_("matchsticks, counters, points"),
    ),
    OneOf(
        key="ends",
        label=N_("The end"),
        help=N_("When the match is over."),
        keywords=N_("loser, loses, buys the round, short, quick, knockout, elimination"),
        choices=(
            Choice("last_alive", N_("When one player is left")),
            Choice("first_out", N_("When the first player is out")),
        ),
    ),
    OneOf(
        key="next_round",
        label=N_("Who opens the next round"),
        help=N_("It depends on how the last one ended."),
        choices=(
            Choice("before_loser", N_("The player before the loser")),
            Choice("after_loser", N_("The player after the loser")),
            Choice("loser", N_("The loser")),
            Choice("caller", N_("Whoever called")),
            Choice("winner", N_("Whoever won the call")),
        ),
    ),
)
OPTIONS: tuple[Option, ...] = (*_ROUNDS, *_CLAIMS, *_MIA)

_BLIND = Variation("blind", N_("Blind rolls"), {"look": False})
_LOW_DOUBLES = Variation("low_doubles", N_("Low doubles win"), {"doubles": "descending"})
_SUDDEN_DEATH = Variation("sudden_death", N_("Sudden death"), {"lives": 1})
_HOUSE = (
    Variation("second_roll", N_("Second roll"), {"second_roll": True}),
    Variation("uncover", N_("Uncover Mia"), {"uncover": True}),
    Variation("little_mia", N_("31 is little Mia"), {"little_mia": "31"}),
    Variation("raise_unseen", N_("Raising unseen"), {"raise_unseen": True}),
    Variation("first_out", N_("First out loses"), {"ends": "first_out"}),
)

PRESETS = (
    Preset(
        "classic",
        N_("Classic"),
        N_("Six lives. Match or beat the claim, or pass the cup on unseen."),
        CLASSIC,
        (Variation("short", N_("Three lives"), {"lives": 3}), _BLIND, _LOW_DOUBLES, _SUDDEN_DEATH, *_HOUSE),
    ),
    Preset(
        "maexchen",
        N_("Mäxchen"),
        N_("Three lives. Every claim must go higher, and you may give in to Mia."),
        MAEXCHEN,
        (_BLIND, _LOW_DOUBLES, _SUDDEN_DEATH, *_HOUSE),
    ),
)
