"""What a player does with the ranked queue: enter it, poll their ticket and leave."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from accounts.signals import announce_calls
from accounts.user_events import UserHandler
from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from config.site.current import current_site
from games.lobby import matchmaking, no_shows
from games.lobby.matchmaking import queue_lock
from games.lobby.models import NoShow, Ticket
from games.matches import play
from games.matches.clocks import deadlines
from games.matches.log import reader
from games.matches.models import OVER, Match, Status
from games.rules import all_games

NEW_TICKETS = RateLimit("tickets", 120, 60, N_("Too many tickets."))
MAX_MATCHES_AT_ONCE = 5
# A ticket's `seen_at` is updated only this often, so most polls write nothing.
SEEN_AT_INTERVAL = timedelta(seconds=3)
# A player who first hears of a pairing with less time left than this is not blamed for missing it.
MIN_TIME_TO_JOIN = timedelta(seconds=3)


def require_account(user: User) -> None:
    if user.is_guest and not current_site().takes_sign_ups:
        raise Refusal("account_required", _("Ranked play is for accounts, and sign-ups are closed."), 403)
    if user.is_guest:
        detail = _(
            "Ranked play is for accounts. Sign up at /accounts/signup/, and your matches come with you."
        )
        raise Refusal(
            "account_required",
            detail,
            403,
            plain=_("Ranked play is for accounts. Sign up, and your matches come with you."),
        )


def enter(user: User, games: Sequence[str], max_players: int) -> None:
    """Put the user in the queue.

    Entering again changes their ticket and keeps its place. It cannot undo a pairing.
    """
    sanctions.require_may_queue(user)
    NEW_TICKETS.spend(user.pk)
    _review()  # in its own transaction, so that a new ban is kept if this request is refused
    with queue_lock():
        no_shows.require_no_ban(user.pk)
        if user.tickets.filter(match__isnull=False, match__started_at=None).exists():
            return
        _require_room(user)
        choices = {"games": list(games), "max_players": max_players, "seen_at": clock.now()}
        new = choices | {"queued_at": clock.now()}
        Ticket.objects.update_or_create(user=user, match=None, defaults=choices, create_defaults=new)
        matchmaking.seat_waiting()
        announce_calls([user.pk])  # so that their other pages keep the ticket alive too


def poll(user: User) -> Ticket | None:
    """Return the user's latest ticket, and keep it alive."""
    ticket = _latest(user)
    if ticket and ticket.match and ticket.match.status in OVER:
        _review()
        ticket = _latest(user)
    if ticket is None:
        return None
    row, now = Ticket.objects.filter(pk=ticket.pk, match=ticket.match), clock.now()
    if ticket.match and not ticket.told and _time_to_join(ticket.match) > MIN_TIME_TO_JOIN:
        row.update(told=True)
    elif ticket.match is None and now - ticket.seen_at > SEEN_AT_INTERVAL:
        row.update(seen_at=now)
    return ticket


def keep_alive(user_ids: Collection[int], **ignored: object) -> None:
    """Keep the tickets of users who have a socket open, so that their pages need not poll."""
    waiting = Ticket.objects.filter(match=None, user__in=user_ids)
    if waiting.exists():  # without this check, every page would take SQLite's write lock
        waiting.update(seen_at=clock.now())


def leave(user: User) -> None:
    """Take the user out of the queue.

    If they are already paired, this declines the match. It does not affect a match that has started.
    """
    with queue_lock():
        matchmaking.review_ended()
        ticket = _latest(user)
        if ticket and ticket.match_id:
            _decline(ticket, play.lock(ticket.match_id))
        matchmaking.review_ended()
        user.tickets.filter(match=None).delete()
        announce_calls([user.pk])


def withdraw(user: User | None, **ignored: object) -> None:
    """Do what `leave` does, but take no lock for someone who has no ticket."""
    if user and user.tickets.exists():
        leave(user)


def queue_sizes(bots: bool | None = None) -> dict[str, int]:
    """Return how many are waiting for each game.

    `bots=True` counts only bot accounts, `bots=False` counts only people, and the default counts both.
    """
    tickets = matchmaking.active_tickets()
    if bots is not None:
        tickets = tickets.filter(user__is_bot=bots)
    counts = Counter(game for games in tickets.values_list("games", flat=True) for game in games)
    return {game: counts[game] for game in all_games()}


def _decline(ticket: Ticket, match: Match) -> None:
    if match.status != Status.OPEN:
        return
    if matchmaking.is_at_fault(ticket):
        play.abort(match.pk, "declined")
        no_shows.note_no_show(ticket.user_id, match.pk, NoShow.Kind.DECLINED)
    else:
        play.abort(match.pk, "withdrawn")


def _time_to_join(match: Match) -> timedelta:
    if match.status != Status.OPEN:
        return timedelta(0)
    return deadlines.deadline(reader.load(match.pk).header).at - clock.now()


def _require_room(user: User) -> None:
    if settings.TAPROOM_RATE_LIMITS and user.tickets.exclude(match=None).count() >= MAX_MATCHES_AT_ONCE:
        detail = _("You are in {most} ranked matches, which is the limit. Finish one first.").format(
            most=MAX_MATCHES_AT_ONCE
        )
        raise Refusal("too_many_tables", detail, 429)


def _review() -> None:
    with queue_lock():
        matchmaking.review_ended()


def _latest(user: User) -> Ticket | None:
    return user.tickets.select_related("match").order_by("pk").last()


USER_HANDLER = UserHandler(
    banned=withdraw, deleted=withdraw, erases=("lobby.NoShow.user", "lobby.Ticket.user")
)
