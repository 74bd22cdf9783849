"""Adds results up into each player's totals and rivalries."""

from collections.abc import Collection, Iterable

from games.ratings.calculation import take_rating
from games.ratings.changes import Change, compare
from games.ratings.models import PlayerRating, Result, Rivalry
from games.rules import all_games


def changes_for_new_results(results: Collection[Result]) -> list[Change]:
    """Return the changes that add these new results to the stored totals."""
    user_ids = {result.user_id for result in results}
    totals = _Totals(
        PlayerRating.objects.filter(user__in=user_ids),
        Rivalry.objects.filter(user__in=user_ids, opponent__in=user_ids),
    )
    for result in results:
        totals.add(result)
    return [
        *(
            Change(None, player_rating, PlayerRating.TOTALS)
            for player_rating in totals.player_ratings.values()
        ),
        *(Change(None, rivalry, Rivalry.TOTALS) for rivalry in totals.rivalries.values()),
    ]


def changes_from_recount(user_ids: Collection[int]) -> list[Change]:
    """Return the differences between these users' stored totals and the sum of all their results."""
    totals = _Totals()
    for result in (
        Result.objects.filter(user__in=user_ids).order_by("user", "ended_at", "match_id").iterator()
    ):
        take_rating(totals.add(result), result)
    player_ratings, rivalries = (model.objects.filter(user__in=user_ids) for model in (PlayerRating, Rivalry))
    return [
        *compare(player_ratings, totals.player_ratings.values(), PlayerRating.RATING + PlayerRating.TOTALS),
        *compare(rivalries, totals.rivalries.values(), Rivalry.TOTALS),
    ]


class _Totals:
    def __init__(
        self, player_ratings: Iterable[PlayerRating] = (), rivalries: Iterable[Rivalry] = ()
    ) -> None:
        self.player_ratings = {player_rating.pk: player_rating for player_rating in player_ratings}
        self.rivalries = {rivalry.pk: rivalry for rivalry in rivalries}

    def add(self, result: Result) -> PlayerRating:
        key = (result.user_id, result.game)
        if key not in self.player_ratings:
            self.player_ratings[key] = PlayerRating(pk=key)
        player_rating = self.player_ratings[key]
        if not result.void:
            _count(player_rating, result)
            for opponent_id, place in result.opponents:
                self._count_meeting(result, opponent_id, place)
        return player_rating

    def _count_meeting(self, result: Result, opponent_id: int, their_place: int) -> None:
        key = (result.user_id, opponent_id, result.private)
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(pk=key)
        rivalry = self.rivalries[key]
        rivalry.above += result.place < their_place
        rivalry.level += result.place == their_place
        rivalry.below += result.place > their_place


def _count(player_rating: PlayerRating, result: Result) -> None:
    game = all_games().get(result.game)
    records = {each.key for each in game.statistics if each.combine == "best"} if game else set()
    player_rating.played += 1
    player_rating.wins += result.place == 1
    tallies = [player_rating.tally]
    if not result.private:
        player_rating.public_played += 1
        player_rating.public_wins += result.place == 1
        tallies.append(player_rating.public_tally)
    for tally in tallies:
        for key, count in result.tally.items():
            so_far = tally.get(key, 0)
            tally[key] = max(so_far, count) if key in records else so_far + count
