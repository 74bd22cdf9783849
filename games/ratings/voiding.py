"""Voids matches, so that ratings and statistics become what they would be without those matches."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.matches import endings
from games.matches.models import Match, Status
from games.ratings.calculation import calculate, earliest_by_game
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
    return _expected_effects(list(Result.objects.filter(match__in=_voidable(match_ids))))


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


def _expected_effects(voided: list[Result]) -> list[VoidingEffect]:
    """Return the effect on the voided matches' players, and on anyone else whose rating would change."""
    match_ids = {result.match_id for result in voided}
    own = Counter((result.user_id, result.game) for result in voided if result.ranked)
    earliest = earliest_by_game(voided)
    after = {
        player_rating.pk: player_rating.rating
        for game, since in earliest.items()
        for player_rating in calculate(game, since, without=match_ids).player_ratings
    }
    rated = PlayerRating.objects.filter(game__in=earliest, rated_matches__gt=0).select_related("user")
    return _largest_first(
        VoidingEffect(each.user, each.game, each.rating, after[each.pk], own[each.pk])
        for each in rated
        if own[each.pk] or after.get(each.pk, each.rating) != each.rating
    )


def _largest_first(effects: Iterable[VoidingEffect]) -> list[VoidingEffect]:
    return sorted(
        effects, key=lambda effect: (-abs(effect.after - effect.before), effect.user.pk, effect.game)
    )
