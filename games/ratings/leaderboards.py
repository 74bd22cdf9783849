"""Each game's leaderboard, which lists active players whose ratings are not provisional."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Sanction
from accounts.models.sanction import Kind
from games.ratings.models import PlayerRating
from games.ratings.scale import PROVISIONAL_MATCHES

ACTIVE_DAYS = 30
LISTED = 50


def leaders(game: str, *, bots: bool) -> list[tuple[int, PlayerRating]]:
    """Return the best people or bot accounts at a game, each with their rank. Equal ratings share a rank."""
    top = list(_eligible(game, bots).select_related("user").order_by("-rating", "user_id")[:LISTED])
    ratings = [player_rating.rating for player_rating in top]
    return [(ratings.index(player_rating.rating) + 1, player_rating) for player_rating in top]


def rank_of(player_rating: PlayerRating) -> int | None:
    """Return the player's rank, or None if they do not qualify for the leaderboard."""
    ladder = _eligible(player_rating.game, player_rating.user.is_bot)
    if not ladder.filter(user=player_rating.user_id).exists():
        return None
    return ladder.filter(rating__gt=player_rating.rating).count() + 1


def _eligible(game: str, bots: bool) -> QuerySet[PlayerRating]:
    barred = Sanction.objects.in_force().filter(kind__in=(Kind.BAN, Kind.RANKED_BAR))
    return PlayerRating.objects.filter(
        game=game,
        rated_matches__gte=PROVISIONAL_MATCHES,
        rated_at__gte=timezone.now() - timedelta(days=ACTIVE_DAYS),
        user__is_bot=bots,
        user__deleted_at=None,
    ).exclude(user__in=barred.values("user"))
