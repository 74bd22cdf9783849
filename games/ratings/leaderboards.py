"""Who is best at each game, among those who are established and still playing."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Sanction
from accounts.models.sanction import Kind
from games.ratings.models import PlayerRating
from games.ratings.scale import PROVISIONAL_MATCHES

ACTIVE_DAYS = 30
LISTED = 50


@dataclass(frozen=True)
class LeaderboardRow:
    rank: int
    standing: PlayerRating


def leaders(game: str, *, bots: bool) -> list[LeaderboardRow]:
    """Equal ratings share a rank."""
    top = list(_eligible(game, bots).select_related("user").order_by("-rating", "user_id")[:LISTED])
    ratings = [standing.rating for standing in top]
    return [LeaderboardRow(ratings.index(standing.rating) + 1, standing) for standing in top]


def rank_of(standing: PlayerRating) -> int | None:
    ladder = _eligible(standing.game, standing.user.is_bot)
    if not ladder.filter(user=standing.user_id).exists():
        return None
    return ladder.filter(rating__gt=standing.rating).count() + 1


def _eligible(game: str, bots: bool) -> QuerySet[PlayerRating]:
    barred = Sanction.objects.in_force().filter(kind__in=(Kind.BAN, Kind.RANKED_BAR))
    return PlayerRating.objects.filter(
        game=game,
        rated_matches__gte=PROVISIONAL_MATCHES,
        rated_at__gte=timezone.now() - timedelta(days=ACTIVE_DAYS),
        user__is_bot=bots,
        user__deleted_at=None,
    ).exclude(user__in=barred.values("user"))
