"""Reads a player's ratings, statistics and rivals. Only the player sees figures from private tables."""

from dataclasses import dataclass

from django.db.models import F, Sum

from accounts.models import User
from accounts.user_events import UserHandler
from games.engine.contract import AnyGame, Statistic
from games.engine.language import gettext as _, say_number, say_percent
from games.matches.presenters import wording
from games.ratings.models import PlayerRating, Result, Rivalry
from games.rules import all_games

CHARTED = 200
RIVALS = 5


@dataclass(frozen=True)
class GameSummary:
    """A player's rating and statistics in one game, as their profile shows them."""

    title: str
    player_rating: PlayerRating
    figures: list[tuple[str, str]]
    chart: list[int]  # the rating before the latest matches, and after each of them
    played: int
    wins: int


@dataclass(frozen=True)
class RivalRecord:
    opponent: User
    above: int
    level: int
    below: int


def player_ratings_of(user: User) -> dict[str, PlayerRating]:
    """Return the user's rating in every game. A game that they have not played gets an unsaved default."""
    stored = {player_rating.game: player_rating for player_rating in PlayerRating.objects.filter(user=user)}
    return {key: stored.get(key) or PlayerRating(user=user, game=key) for key in all_games()}


def game_summaries_of(user: User, with_private: bool) -> list[GameSummary]:
    return [
        _game_summary(all_games()[key], player_rating, with_private)
        for key, player_rating in player_ratings_of(user).items()
    ]


def rivals_of(user: User, viewer: User | None) -> list[RivalRecord]:
    """Return the user's record against the viewer, if they have met, and their most frequent opponents."""
    met = Rivalry.objects.filter(user=user, opponent__deleted_at=None)
    listed = met if viewer == user else met.filter(private=False).exclude(opponent=viewer)
    sums = [Sum(column) for column in Rivalry.TOTALS]
    rows = [
        *met.filter(opponent=viewer).values_list("opponent").annotate(*sums),
        *listed.values_list("opponent")
        .annotate(*sums)
        .alias(meetings=Sum(F("above") + F("level") + F("below")))
        .order_by("-meetings", "opponent")[:RIVALS],
    ]
    opponents = User.objects.in_bulk([opponent_id for opponent_id, *totals in rows])
    return [RivalRecord(opponents[opponent_id], *totals) for opponent_id, *totals in rows]


def _game_summary(game: AnyGame, player_rating: PlayerRating, with_private: bool) -> GameSummary:
    played, wins, tally = (
        (player_rating.played, player_rating.wins, player_rating.tally)
        if with_private
        else (player_rating.public_played, player_rating.public_wins, player_rating.public_tally)
    )
    names = wording.names(game)
    figures = [(_(each.label).format(loser=names.loser), _figure(each, tally)) for each in game.statistics]
    return GameSummary(names.title, player_rating, figures, _chart(player_rating), played, wins)


def _figure(statistic: Statistic, tally: dict[str, int]) -> str:
    count = tally.get(statistic.key, 0)
    if statistic.out_of is None:
        return say_number(count)
    whole = tally.get(statistic.out_of, 0)
    return say_percent(count / whole) if whole else "–"


def _chart(player_rating: PlayerRating) -> list[int]:
    rated = Result.objects.filter(
        user=player_rating.user_id, game=player_rating.game, ranked=True, mu__isnull=False
    )
    latest = rated.order_by("-ended_at", "-match_id").values_list("rating_before", "rating_after")[:CHARTED]
    changes = list(latest)[::-1]
    ratings = [*(before for before, after in changes[:1]), *(after for before, after in changes)]
    return [rating for rating in ratings if rating is not None]


# Opponents' ratings rest on these rows, and a guest's history stays behind when they sign in.
USER_HANDLER = UserHandler(
    keeps=(
        "ratings.Correction.user",
        "ratings.PlayerRating.user",
        "ratings.Result.user",
        "ratings.Rivalry.opponent",
        "ratings.Rivalry.user",
    )
)
