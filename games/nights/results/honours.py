"""Finds a night's best moments, and the loser of a night or a club."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.contract import Statistic
from games.nights.results import scoring
from games.nights.results.fixtures import FixtureResult, outcomes_of
from games.ratings.models import Result
from games.rules import all_games


class PersonalBest(NamedTuple):
    game: str
    statistic: Statistic
    value: int
    player: int
    match_id: str


class TitledLoser(NamedTuple):
    player: int
    game: str


def personal_bests(tables: Sequence[FixtureResult]) -> list[PersonalBest]:
    """Return each time that a player beat their own best in a highlighted statistic, in order."""
    counted = [table for table in tables if table.outcome and table.game in all_games()]
    results = Result.objects.filter(match__in=[table.match_id for table in counted])
    tallies = {(match, user): tally for match, user, tally in results.values_list("match", "user", "tally")}
    best: Counter[tuple[str, str, int]] = Counter()
    candidates = []
    for table in counted:
        for statistic in (each for each in all_games()[table.game].statistics if each.highlight):
            for seat in table.seats:
                count = tallies.get((table.match_id, seat.user_id), {}).get(statistic.key, 0)
                if count > best[table.game, statistic.key, seat.player]:
                    best[table.game, statistic.key, seat.player] = count
                    candidates.append(PersonalBest(table.game, statistic, count, seat.player, table.match_id))
    return candidates


def best_moments(candidates: Iterable[PersonalBest], standings: Sequence[scoring.Row]) -> list[PersonalBest]:
    """Return the highest count in one match for each highlighted statistic. The first wins a tie."""
    ranked = {row.player for row in standings}
    best: dict[tuple[str, str], PersonalBest] = {}
    for candidate in (each for each in candidates if each.player in ranked):
        if candidate.value > best.setdefault((candidate.game, candidate.statistic.key), candidate).value:
            best[candidate.game, candidate.statistic.key] = candidate
    return list(best.values())


def titled_loser(tables: Iterable[FixtureResult], standings: Sequence[scoring.Row]) -> TitledLoser | None:
    """Return whoever lost most often at a game that has a title for its loser."""
    outcomes = outcomes_of(filter(has_title, tables))
    player = scoring.biggest_loser(outcomes, standings)
    return (
        None if player is None else TitledLoser(player, next(o.game for o in outcomes if o.loser == player))
    )


def has_title(table: FixtureResult) -> bool:
    return table.game in all_games() and all_games()[table.game].names.loser is not None
