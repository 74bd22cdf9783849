"""Alerts about a match that is over or will not happen: results, declined invitations and closed tables."""

from collections.abc import Iterator

from games.matches.models import SLOW_CLOCK, Match, Origin
from games.notifications.alert import Alert, Kind, match_alert


def decline_alerts(match: Match) -> Iterator[Alert]:
    for decline in match.declines.all():
        # A block declines the invitation too, and must look the same, or the silence would reveal it.
        if match.host_id:
            yield match_alert(
                match.host_id,
                Kind.DECLINED,
                match.pk,
                decline.pk,
                about=decline.pk,
                delivered=_is_awaited(match),
            )


def ending_alerts(match: Match) -> Iterator[Alert]:
    """Yield each player's result or, if the match was never dealt, the news that it is off."""
    if match.started_at:
        kind, people = Kind.RESULT, _people(match) if has_result_to_tell(match) else []
    else:
        kind, people = Kind.CALLED_OFF, _left_waiting(match) if _is_awaited(match) else []
    for user_id in people:
        yield match_alert(user_id, kind, match.pk, delivered=match.clock >= SLOW_CLOCK)


def has_result_to_tell(match: Match) -> bool:
    """Someone who plays only bots on a live clock has seen the end, and needs no notification."""
    return match.clock >= SLOW_CLOCK or len(_people(match)) > 1


def _people(match: Match) -> list[int]:
    return [seat.user_id for seat in match.seats.all() if seat.user_id]


def _left_waiting(match: Match) -> list[int]:
    """Return the seated people who do not know yet that the table has closed."""
    know_already = {decline.user_id for decline in match.declines.all()}
    if match.host_id and match.reason in ("cancelled", "declined"):
        know_already.add(match.host_id)
    seated = (seat.user_id for seat in match.seats.all() if seat.present and seat.user_id)
    return [user_id for user_id in seated if user_id not in know_already]


def _is_awaited(match: Match) -> bool:
    """Return whether people may have left the site while they wait for this table."""
    return match.clock >= SLOW_CLOCK or match.origin == Origin.CHALLENGE
