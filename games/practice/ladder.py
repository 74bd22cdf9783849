"""The practice rating, which is an Elo rating against bots of measured strength.

It is calculated from the player's matches whenever it is read, so a voiding or a rebuild need not update it.
"""

from collections.abc import Iterator
from datetime import datetime
from math import log10, sqrt
from typing import Annotated, Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from msgspec import Meta, Struct

from games.analysis.models import Accuracy
from games.engine.contract import AnyGame, Level
from games.engine.options import DEFAULT_PRESET
from games.matches.house_rules import has_house_rules
from games.matches.models import Origin, Seat

START = 1000  # this is also the medium bot's rating
SPREAD = 400  # a player who leads by this much wins ten matches for each loss
# The most that one match can move a rating. It shrinks with the square root of the matches played.
FIRST_K_FACTOR, MIN_K_FACTOR = 96, 24
PROVISIONAL_MATCHES = 10


class PracticeMatch(Struct, frozen=True):
    """A match that counted for your practice rating."""

    match: str
    ended_at: datetime
    level: Level
    score: Annotated[float, Meta(description="1 for a win, 0 for a loss, and a half for a tie.")]
    rating_before: int
    rating_after: int
    accuracy: Annotated[
        float | None, Meta(description="Null until it is analysed, or with nothing to grade.")
    ]


def bot_ratings(game: AnyGame) -> dict[Level, int]:
    return {
        level: round(START + SPREAD * log10(wins / (1 - wins))) for level, wins in game.bot_strengths.items()
    }


def seats_that_count(user_id: int, game: AnyGame, **among: object) -> list[dict[str, Any]]:
    """Return the user's seats in the matches that count for practice, in the order in which they ended.

    A match counts if it was against one bot, under the rules at which that bot's strength was measured.
    `among` holds further filters for the seats.
    """
    table = Seat.objects.filter(match=OuterRef("match")).values("match")
    rival = Seat.objects.filter(match=OuterRef("match"), bot__in=list(game.bot_strengths))
    seats: QuerySet[Seat] = Seat.objects.filter(
        user=user_id,
        match__game=game.key,
        match__hinted=False,
        match__restored=False,
        match__voiding=None,
        **among,
    ).exclude(match__origin=Origin.POSITION)
    rows = (
        seats.alias(players=Subquery(table.annotate(count=Count("pk")).values("count")))
        .annotate(
            level=Subquery(rival.values("bot")[:1]),
            rivals_place=Subquery(rival.values("place")[:1]),
            accuracy=Subquery(
                Accuracy.objects.filter(match=OuterRef("match"), seat=OuterRef("number")).values("value")
            ),
        )
        .filter(players=2, level__isnull=False)
        .order_by("match__ended_at", "pk")
        .values("match", "match__ended_at", "match__rules", "place", "level", "rivals_place", "accuracy")
    )
    return [dict(row) for row in rows if not has_house_rules(game, DEFAULT_PRESET, row["match__rules"])]


def rated_matches_of(user_id: int, game: AnyGame) -> Iterator[PracticeMatch]:
    """Yield the user's practice matches with their ratings, the oldest first. A forfeit is a loss."""
    bots, rating = bot_ratings(game), float(START)
    for number, row in enumerate(seats_that_count(user_id, game, place__isnull=False), 1):
        score = 0.5 if row["place"] == row["rivals_place"] else float(row["place"] == 1)
        expected = 1 / (1 + 10 ** ((bots[row["level"]] - rating) / SPREAD))
        before = rating
        rating += max(FIRST_K_FACTOR / sqrt(number), MIN_K_FACTOR) * (score - expected)
        yield PracticeMatch(
            row["match"],
            row["match__ended_at"],
            row["level"],
            score,
            round(before),
            round(rating),
            row["accuracy"],
        )
