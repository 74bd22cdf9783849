"""The tables of a night's round. They have no host, and start without any player who does not come."""

import logging
import secrets
from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.db.models import Q

from accounts.signals import announce_calls
from config.db.connections import DATABASE_ERRORS
from config.refusal import Refusal
from games.engine.chance import SEED_BYTES
from games.engine.contract import Level
from games.matches import busy, moves, play
from games.matches.clocks import pausing
from games.matches.models import NO_CLOCK, Match, NotificationCheck, Seat, Seed, Status
from games.matches.setup import dealing, leaving, seating
from games.matches.setup.terms import Terms, read_rules, terms_of

logger = logging.getLogger(__name__)


# This holds, by chair, a user's id or a house bot's level.
Chairs = Mapping[int, int | Level]


@transaction.atomic
def reserve(
    terms: Terms, tables: Sequence[Chairs], join_within: int, first_chair: int | None = None
) -> list[Match]:
    """Open these tables. The number of queries does not grow with them.

    With `first_chair`, the seats follow the chairs from that one on, and are not drawn.
    """
    rules = {size: read_rules(terms, size) for size in set(map(len, tables))}
    matches = [seating.new_match(terms, *rules[len(chairs)], join_within) for chairs in tables]
    for match in matches:
        match.first_chair = first_chair
    Match.objects.bulk_create(matches)
    Seed.objects.bulk_create(Seed(match=match, hex=secrets.token_hex(SEED_BYTES)) for match in matches)
    seats = Seat.objects.bulk_create(
        Seat(match=match, chair=chair, bot=holder, present=True)
        if isinstance(holder, str)
        else Seat(match=match, chair=chair, user_id=holder)
        for match, chairs in zip(matches, tables, strict=True)
        for chair, holder in chairs.items()
    )
    NotificationCheck.objects.bulk_create(NotificationCheck(match=match) for match in matches)
    people = [seat.user_id for seat in seats if seat.user_id]
    pausing.pause_bot_matches(people)
    announce_calls(people)
    return matches


@transaction.atomic
def reserve_another(match_id: str, chair: int, user_id: int) -> bool:
    """Reserve a chair for a latecomer, and return whether that could be done. A bot makes way for them."""
    match = play.lock(match_id)
    if match.status != Status.OPEN or busy.claim([user_id]):
        return False
    if match.seats.filter(Q(chair=chair) | Q(user=user_id)).exists():
        return False
    try:
        read_rules(terms_of(match), match.seats.count() + 1)
    except Refusal:
        if (bot := match.seats.exclude(bot="").order_by("chair").last()) is None:
            return False
        bot.delete()
    match.seats.create(chair=chair, user_id=user_id)
    pausing.pause_bot_matches([user_id])
    play.notify(match_id, [user_id])
    dealing.seating_changed(match)
    return True


def stop_clocks_of_shared_phones(match_ids: Collection[str]) -> None:
    """Take the clock away from those of these open tables that seat a player with no phone."""
    shared = Seat.objects.filter(match__in=match_ids, user__managed_by__isnull=False).values("match")
    Match.objects.filter(pk__in=shared, status=Status.OPEN).update(clock=NO_CLOCK)


@transaction.atomic
def call_off(match_id: str) -> None:
    """Close the table, unless it has been dealt."""
    if play.lock(match_id).status == Status.OPEN:
        play.abort(match_id, "called_off")


def deal_to_those_who_came(match: Match) -> None:
    """Deal an open table without its absent players. The caller holds the match's lock."""
    leaving.go_on_without(match, match.seats.filter(present=False), deal_now=True)


@transaction.atomic
def call_time(match_id: str) -> None:
    """End the match now, and place its players by their current standings.

    The match has no result if it was never dealt, or if the game's code raises. The night scores those who
    had come to an undealt table as level.
    """
    match = play.lock(match_id)
    if match.status == Status.OPEN and match.at_friends_table:
        call_off(match_id)
    elif match.status == Status.OPEN:
        came = Seat.objects.filter(match=match_id, present=True).exists()
        play.abort(match_id, "level" if came else "round_over")
    elif match.status == Status.PLAYING:
        try:
            play.play(match_id, moves.time_called)
        except DATABASE_ERRORS:
            raise
        except Exception:
            logger.exception("Match %s has no standings to end on", match_id)
            play.abort(match_id, "round_over")
