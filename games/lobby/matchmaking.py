"""Runs the ranked queue: reviews matches that are over, drops stale tickets and seats waiting players."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import combinations

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts import sanctions
from accounts.signals import announce_calls
from config import clock
from config.db.connections import hold_lock
from games import notices
from games.lobby import no_shows
from games.lobby.models import NoShow, Ticket
from games.lobby.pairing import Pair, Relationships, WaitingPlayer, pair
from games.matches import busy
from games.matches.clocks import heartbeats, outages, pausing
from games.matches.endings import EndHandler
from games.matches.models import OVER, Match, Origin, Seat, Status
from games.matches.setup import seating
from games.matches.setup.ranked_terms import ranked_terms, table_sizes
from games.notices import Notice
from games.ratings.models import PlayerRating
from games.ratings.scale import START

LOCK = "queue"
JOIN_WITHIN = 20
# If its owner goes silent, a ticket is left out of pairing after PRESENT_FOR, and deleted after KEPT_FOR.
PRESENT_FOR = timedelta(seconds=20)
KEPT_FOR = timedelta(seconds=60)
MEETINGS_COUNT_FOR = timedelta(hours=1)


@contextmanager
def queue_lock() -> Iterator[None]:
    """Open a transaction in which no other process can pair, add or remove a ticket."""
    with transaction.atomic():
        hold_lock(LOCK)
        yield


def run_queue() -> None:
    # An idle queue takes no write lock.
    if Ticket.objects.filter(match=None).exists():
        with queue_lock():
            _drop_stale()
            seat_waiting()


def active_tickets() -> QuerySet[Ticket]:
    """Return the unpaired tickets whose owners were heard from recently."""
    return Ticket.objects.filter(match=None, seen_at__gt=clock.now() - PRESENT_FOR)


def review_ended() -> None:
    """Deal with the tickets of matches that are over.

    A player who did not join, or who abandoned the match, gets a no-show. If the match never started, the
    other players go back to the front of the queue.
    """
    for ticket in Ticket.objects.filter(match__status__in=OVER).select_related("match"):
        match = ticket.match
        assert match is not None
        seat = match.seats.filter(user=ticket.user_id).first()
        no_show = match.reason == "expired" and not (seat and seat.present)
        if no_show and is_at_fault(ticket):
            _record_no_show(ticket, match, NoShow.Kind.NO_SHOW)
        elif seat and seat.forfeit == "timeouts" and match.status == Status.FINISHED:
            _record_no_show(ticket, match, NoShow.Kind.ABANDONED)
        if match.started_at or no_show:
            ticket.delete()
        else:
            ticket.match, ticket.told, ticket.put_back, ticket.seen_at = None, False, True, clock.now()
            ticket.save()
            announce_calls([ticket.user_id])


def review_tickets(matches: Sequence[Match]) -> None:
    if Ticket.objects.filter(match__in=matches).exists():
        with queue_lock():
            review_ended()


REVIEW_TICKETS = EndHandler("queue", review_tickets, lock=LOCK)


def is_at_fault(ticket: Ticket) -> bool:
    """Return whether the ticket's owner can be blamed for not joining.

    They cannot if they were never shown the pairing, or if a sanction kept them from joining.
    """
    return ticket.told and not sanctions.kept_from_queue(ticket.user_id)


def seat_waiting() -> None:
    """Pair the players who wait, and open a table for each pairing. The caller must hold `queue_lock`.

    The ticket of someone who is busy is held: it keeps its place, and is not paired.
    """
    tickets = {ticket.user_id: ticket for ticket in active_tickets().select_related("user")}
    if len(tickets) < 2:
        return
    excluded = sanctions.barred_from_ranked(tickets) | no_shows.banned(tickets)
    excluded |= {user_id for user_id, ticket in tickets.items() if not ticket.user.can_sign_in}
    Ticket.objects.filter(match=None, user__in=excluded).delete()
    excluded |= busy.among(tickets)
    terms = ranked_terms()
    players = _waiting_players(
        [ticket for ticket in tickets.values() if ticket.user_id not in excluded], terms
    )
    relationships = Relationships(sanctions.blocked_pairs(tickets), _meetings(tickets))
    pairings = pair(players, {game: table_sizes(game) for game in terms}, relationships)
    just_seated = busy.claim([player.id for _game, seated in pairings for player in seated])
    for game, seated in pairings:
        if any(player.id in just_seated for player in seated):
            continue
        paired = [tickets[player.id] for player in seated]
        pausing.pause_bot_matches([ticket.user_id for ticket in paired])
        table = seating.open_table(terms[game], [ticket.user for ticket in paired], join_within=JOIN_WITHIN)
        Ticket.objects.filter(pk__in=[ticket.pk for ticket in paired]).update(match=table.header.id)


def _record_no_show(ticket: Ticket, match: Match, kind: NoShow.Kind) -> None:
    if not _outage_since(match.created_at):
        no_shows.note_no_show(ticket.user_id, match.pk, kind)


def _drop_stale() -> None:
    """Delete the tickets whose owners have gone silent, unless no server was running to hear from them."""
    cutoff = clock.now() - KEPT_FOR
    stale = Ticket.objects.filter(match=None, seen_at__lt=cutoff)
    if stale.exists() and heartbeats.health().web_processes and not _outage_since(cutoff):
        silent = set(stale.values_list("user", flat=True))
        # Someone who is playing has a reason for their silence. They have a while to return after the match.
        held = busy.among(silent)
        stale.filter(user__in=held).update(seen_at=clock.now() - PRESENT_FOR)
        stale.delete()
        notices.tell(silent - held, Notice.TICKET_DROPPED, url=reverse("ranked"))


def _outage_since(moment: datetime) -> bool:
    ended_at = outages.last_outage()
    return ended_at is not None and ended_at >= moment


def _waiting_players(tickets: list[Ticket], games: Collection[str]) -> list[WaitingPlayer]:
    player_ratings = PlayerRating.objects.filter(user__in=[ticket.user_id for ticket in tickets])
    ratings = {
        (user, game): rating for user, game, rating in player_ratings.values_list("user", "game", "rating")
    }
    now = clock.now()
    return [
        WaitingPlayer(
            id=ticket.user_id,
            ratings={
                game: ratings.get((ticket.user_id, game), START) for game in ticket.games if game in games
            },
            max_players=ticket.max_players,
            waited=abs(now - ticket.queued_at).total_seconds(),  # the system clock may have been set back
            is_bot=ticket.user.is_bot,
            put_back=ticket.put_back,
        )
        for ticket in tickets
    ]


def _meetings(user_ids: Collection[int]) -> Counter[Pair]:
    """Count the recent matches from the queue that each two of these users played together."""
    lately = Match.objects.filter(
        origin=Origin.QUEUE, created_at__gt=clock.now() - MEETINGS_COUNT_FOR, started_at__isnull=False
    )
    tables = defaultdict(list)
    for match_id, user_id in Seat.objects.filter(match__in=lately, user__in=user_ids).values_list(
        "match", "user"
    ):
        tables[match_id].append(user_id)
    return Counter(Pair(two) for table in tables.values() for two in combinations(table, 2))
