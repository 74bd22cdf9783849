"""The tables of a night's round. They have no host, and start without any player who does not come."""

import logging
import secrets
from collections.abc import Sequence

from django.db import transaction

from accounts.signals import announce_calls
from config.db.connections import DATABASE_ERRORS
from games.engine.chance import SEED_BYTES
from games.matches import moves, play
from games.matches.clocks import pausing
from games.matches.models import Match, NotificationCheck, Seat, Seed, Status
from games.matches.setup import leaving, seating
from games.matches.setup.terms import Terms, read_rules

logger = logging.getLogger(__name__)


@transaction.atomic
def reserve(terms: Terms, groups: Sequence[Sequence[int]], join_within: int) -> list[Match]:
    """Open a table for each group of user ids. The number of queries does not grow with the groups."""
    rules = {size: read_rules(terms, size) for size in set(map(len, groups))}
    matches = Match.objects.bulk_create(
        seating.new_match(terms, *rules[len(group)], join_within) for group in groups
    )
    Seed.objects.bulk_create(Seed(match=match, hex=secrets.token_hex(SEED_BYTES)) for match in matches)
    Seat.objects.bulk_create(
        Seat(match=match, chair=chair, user_id=user_id)
        for match, group in zip(matches, groups, strict=True)
        for chair, user_id in enumerate(group)
    )
    NotificationCheck.objects.bulk_create(NotificationCheck(match=match) for match in matches)
    people = [user_id for group in groups for user_id in group]
    pausing.pause_bot_matches(people)
    announce_calls(people)
    return matches


def deal_to_those_who_came(match: Match) -> None:
    """Deal an open table without its absent players. The caller holds the match's lock."""
    leaving.go_on_without(match, match.seats.filter(present=False), deal_now=True)


@transaction.atomic
def call_time(match_id: str) -> None:
    """End the match now, and place its players by their current standings.

    The match has no result if it was never dealt, or if the game's code raises. The night scores those who
    had come to an undealt table as level.
    """
    status = play.lock(match_id).status
    if status == Status.OPEN:
        came = Seat.objects.filter(match=match_id, present=True).exists()
        play.abort(match_id, "level" if came else "round_over")
    elif status == Status.PLAYING:
        try:
            play.play(match_id, moves.time_called)
        except DATABASE_ERRORS:
            raise
        except Exception:
            logger.exception("Match %s has no standings to end on", match_id)
            play.abort(match_id, "round_over")
