"""Voids matches, so that ratings and statistics become what they would be without those matches."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.matches import endings
from games.matches.models import Match, Status
from games.ratings.calculation import Calculation, calculate, earliest_by_game
from games.ratings.models import Correction, PlayerRating, Result, Voiding
from games.ratings.recalculation import finish_recalculations


class VoidingEffect(NamedTuple):
    user: User
    game: str
    before: int
    after: int
    own_matches: int  # how many of the voided ranked matches they played in


def preview_void(match_ids: Collection[str]) -> list[VoidingEffect]:
    """Return how voiding these matches would change ratings, the largest change first."""
    endings.settle()
    finish_recalculations()
    results = list(Result.objects.filter(match__in=_voidable(match_ids)))
    return _effects(results, _calculations_without(results))


def mark_as_void(match_ids: Collection[str]) -> datetime:
    """Void the matches, and return the time of the voiding. Unfinished and void matches are skipped.

    The caller must hold `ratings_lock`. After releasing it, they must pass the time to `apply_voiding`.
    """
    voidable, now = _voidable(match_ids), timezone.now()
    Voiding.objects.bulk_create(Voiding(match_id=match_id, at=now) for match_id in voidable)
    endings.unsettle(voidable)
    return now


def apply_voiding(voided_at: datetime) -> list[VoidingEffect]:
    """Update ratings and statistics after `mark_as_void`, and return how the ratings changed."""
    endings.settle(Match.objects.filter(voiding__at=voided_at))
    finish_recalculations()
    corrections = Correction.objects.filter(at=voided_at).select_related("user")
    return _largest_first(
        VoidingEffect(each.user, each.game, each.rating_before, each.rating_after, each.own_matches)
        for each in corrections
    )


def _voidable(match_ids: Collection[str]) -> list[str]:
    matches = Match.objects.filter(pk__in=match_ids, status=Status.FINISHED, voiding__isnull=True)
    return list(matches.values_list("pk", flat=True))


def _calculations_without(results: list[Result]) -> dict[str, Calculation]:
    match_ids = {result.match_id for result in results}
    return {
        game: calculate(game, since, without=match_ids) for game, since in earliest_by_game(results).items()
    }


def _effects(voided: list[Result], calculations: dict[str, Calculation]) -> list[VoidingEffect]:
    """Return the effect on the voided matches' players, and on anyone else whose rating would change."""
    own = Counter((result.user_id, result.game) for result in voided if result.ranked)
    after = {
        player_rating.pk: player_rating.rating
        for each in calculations.values()
        for player_rating in each.player_ratings
    }
    effects = [
        VoidingEffect(
            player_rating.user,
            player_rating.game,
            player_rating.rating,
            after[player_rating.pk],
            own[player_rating.pk],
        )
        for player_rating in PlayerRating.objects.filter(
            game__in=calculations, rated_matches__gt=0
        ).select_related("user")
        if own[player_rating.pk] or after.get(player_rating.pk, player_rating.rating) != player_rating.rating
    ]
    return _largest_first(effects)


def _largest_first(effects: Iterable[VoidingEffect]) -> list[VoidingEffect]:
    return sorted(
        effects, key=lambda effect: (-abs(effect.after - effect.before), effect.user.pk, effect.game)
    )
