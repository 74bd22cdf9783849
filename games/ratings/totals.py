"""Adding results up into standings and rivalries."""

from collections.abc import Collection, Iterable

from games.ratings.calculation import take_rating
from games.ratings.changes import Change, compare
from games.ratings.models import PlayerRating, Result, Rivalry
from games.rules import all_games


def adding(results: Collection[Result]) -> list[Change]:
    """What these new results do to the stored totals."""
    user_ids = {result.user_id for result in results}
    totals = _Totals(
        PlayerRating.objects.filter(user__in=user_ids),
        Rivalry.objects.filter(user__in=user_ids, opponent__in=user_ids),
    )
    for result in results:
        totals.add(result)
    return [
        *(Change(None, standing, PlayerRating.TOTALS) for standing in totals.standings.values()),
        *(Change(None, rivalry, Rivalry.TOTALS) for rivalry in totals.rivalries.values()),
    ]


def recounting(user_ids: Collection[int]) -> list[Change]:
    """How these users' stored totals differ from the sum of all their results."""
    totals = _Totals()
    for result in (
        Result.objects.filter(user__in=user_ids).order_by("user", "ended_at", "match_id").iterator()
    ):
        take_rating(totals.add(result), result)
    standings, rivalries = (model.objects.filter(user__in=user_ids) for model in (PlayerRating, Rivalry))
    return [
        *compare(standings, totals.standings.values(), PlayerRating.RATING + PlayerRating.TOTALS),
        *compare(rivalries, totals.rivalries.values(), Rivalry.TOTALS),
    ]


class _Totals:
    def __init__(self, standings: Iterable[PlayerRating] = (), rivalries: Iterable[Rivalry] = ()) -> None:
        self.standings = {standing.pk: standing for standing in standings}
        self.rivalries = {rivalry.pk: rivalry for rivalry in rivalries}

    def add(self, result: Result) -> PlayerRating:
        key = (result.user_id, result.game)
        if key not in self.standings:
            self.standings[key] = PlayerRating(pk=key)
        standing = self.standings[key]
        if not result.void:
            _count(standing, result)
            for opponent_id, place in result.opponents:
                self._meet(result, opponent_id, place)
        return standing

    def _meet(self, result: Result, opponent_id: int, their_place: int) -> None:
        key = (result.user_id, opponent_id, result.private)
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(pk=key)
        rivalry = self.rivalries[key]
        rivalry.above += result.place < their_place
        rivalry.level += result.place == their_place
        rivalry.below += result.place > their_place


def _count(standing: PlayerRating, result: Result) -> None:
    game = all_games().get(result.game)
    records = {each.key for each in game.statistics if each.combine == "best"} if game else set()
    standing.played += 1
    standing.wins += result.place == 1
    if not result.private:
        standing.public_played += 1
        standing.public_wins += result.place == 1
    for tally in [standing.tally] if result.private else [standing.tally, standing.public_tally]:
        for key, count in result.tally.items():
            so_far = tally.get(key, 0)
            tally[key] = max(so_far, count) if key in records else so_far + count
