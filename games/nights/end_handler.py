"""Updates nights and clubs when one of their matches ends or is voided."""

from collections.abc import Sequence

from games.matches.endings import EndHandler
from games.matches.models import Match
from games.nights import tournaments
from games.nights.clubs import membership
from games.nights.models import Fixture, Night
from games.nights.signals import announce_nights


def review_fixtures(matches: Sequence[Match]) -> None:
    fixtures = list(
        Fixture.objects.filter(match__in=matches).values_list("match", "round__night", "season__club")
    )
    dealt = {match.pk: match for match in matches if match.started_at}
    for match_id, night_id, club_id in fixtures:
        if club_id and not night_id and match_id in dealt:
            membership.enrol(club_id, [seat.user_id for seat in dealt[match_id].seats.all() if seat.user_id])
    if night_ids := {night_id for _, night_id, _ in fixtures if night_id}:
        announce_nights(night_ids)
        tournaments.review_trophies(Night.objects.filter(pk__in=night_ids))


REVIEW_FIXTURES = EndHandler("nights", review_fixtures)
