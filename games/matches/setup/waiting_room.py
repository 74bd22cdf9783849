"""What players and the host can do at a table before the deal. Nothing here ever forfeits a match."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names.labels import shown_name
from config import clock
from config.i18n.languages import in_every_language
from config.refusal import Refusal
from games import notices
from games.matches import moves, play
from games.matches.log import reader
from games.matches.log.players import players_at
from games.matches.log.snapshot import Snapshot
from games.matches.models import SLOW_CLOCK, VACATED, Match, Origin, Removal, Seat, Status
from games.matches.setup import dealing, leaving, seating
from games.matches.setup.terms import read_rules, terms_of
from games.notices import Notice

HOST_AWAY_FOR = timedelta(minutes=3)


@transaction.atomic
def give_up_seat(match_id: str, user: User) -> Snapshot:
    """Free the user's seat. If they are the host, another player becomes host, or else the table closes."""
    match = _lock_open(match_id)
    if not match.seats.filter(user=user).exists():
        raise moves.not_seated()
    if match.host_id == user.pk:
        next_host = _next_host(match)
        if next_host is None or match.seats_reserved:
            return close(match_id, user)
        Match.objects.filter(pk=match_id).update(host=next_host.user_id)
        if match.origin == Origin.CHALLENGE:  # those invited may take no challenges from the new host
            unanswered = _unanswered(match)
            invited = list(unanswered.values_list("user", flat=True))
            notices.tell_about_match(match_id, match.game, invited, Notice.CHALLENGER_LEFT)
            play.notify(match_id, invited)
            unanswered.update(user=None)
    return leaving.vacate(match, user.pk)


@transaction.atomic
def close(match_id: str, host: User) -> Snapshot:
    _lock_hosted(match_id, host)
    play.abort(match_id, "cancelled")
    return reader.load(match_id)


@transaction.atomic
def arrange(match_id: str, host: User, seats: int | None, grows: bool | None) -> Snapshot:
    """Set the number of seats, or whether one is always kept free. Only empty seats are removed."""
    match = _lock_hosted(match_id, host)
    seating.require_unreserved(match)
    if grows is not None:
        match.grows = grows
        match.save(update_fields=["grows"])
    wanted = 0 if seats is None else seats - match.seats.count()
    if wanted > 0:
        dealing.add_chairs(match, wanted)
    elif wanted < 0:
        _take_chairs_away(match, -wanted)
    return dealing.seating_changed(match)


@transaction.atomic
def remove_player(match_id: str, host: User, chair: int, name: str | None) -> Snapshot:
    """Remove the person, bot or reservation from a chair.

    If `name` is given, the chair must still belong to that name. This protects someone who has just sat down.
    """
    match = _lock_hosted(match_id, host)
    seating.require_unreserved(match)
    seats = list(match.seats.select_related("user"))
    sitting = {seat.chair: (seat, player) for seat, player in zip(seats, players_at(seats), strict=True)}
    if chair not in sitting:
        raise Refusal("invalid", _("chair: This table has no such chair."))
    seat, player = sitting[chair]
    if player.kind == "open":
        return reader.load(match_id)
    if name is not None and name not in in_every_language(lambda: shown_name(player.name)).values():
        raise Refusal(
            "seat_changed",
            _("That seat is now {name}’s, so nobody was removed.").format(name=shown_name(player.name)),
            409,
        )
    if seat.user_id == host.pk:
        raise Refusal("invalid", _("You cannot remove yourself. Leave the table instead."))
    if seat.user_id and seat.present:
        Removal.objects.update_or_create(match=match, user_id=seat.user_id, defaults={"at": clock.now()})
    play.notify(match_id, [seat.user_id])
    match.seats.filter(pk=seat.pk).update(user=None, bot="", **VACATED)
    return dealing.seating_changed(match)


@transaction.atomic
def note_away(match_id: str, user_id: int, away: bool) -> None:
    """Record that the user has left the table's page, or has come back, which may start the deal."""
    match = play.lock(match_id)
    seat = match.seats.filter(user=user_id, present=True, away_since__isnull=away)
    if match.status == Status.OPEN and seat.update(away_since=clock.now() if away else None):
        dealing.seating_changed(match)


def require_undealt(match: Match) -> None:
    if match.started_at:
        raise Refusal("already_started", _("This match has already started."), 409)
    seating.require_open(match)


def replace_absent_hosts() -> None:
    """Give each open table whose host has left the page a new host, so that the others can start.

    The absent host keeps their seat. A challenger stays the host until everyone has answered.
    """
    absent = Seat.objects.filter(
        match__status=Status.OPEN,
        match__clock__lt=SLOW_CLOCK,
        match__seats_reserved=False,
        user=F("match__host"),
        away_since__lt=clock.now() - HOST_AWAY_FOR,
    ).exclude(Exists(_unanswered(OuterRef("match"))), match__origin=Origin.CHALLENGE)
    attended = Seat.objects.filter(match=OuterRef("match"), user__isnull=False, present=True, away_since=None)
    for match_id in list(absent.filter(Exists(attended)).values_list("match", flat=True)):
        with transaction.atomic():
            match = play.lock(match_id)
            if absent.filter(match=match).exists() and (next_host := _next_host(match)):
                Match.objects.filter(pk=match_id).update(host=next_host.user_id)
                dealing.seating_changed(match)


def leave_every_waiting_room(user: User) -> None:
    for match_id in list(user.seats.filter(match__status=Status.OPEN).values_list("match", flat=True)):
        with suppress(Refusal):  # the table has just been dealt
            give_up_seat(match_id, user)


def free_a_guests_seats(user: User | None, **ignored: object) -> None:
    """Free a guest's seats at open tables when they sign out, because a guest cannot sign in again."""
    if user and user.is_guest:
        leave_every_waiting_room(user)


def _unanswered(match: Match | OuterRef) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match, present=False, user__isnull=False)


def _next_host(match: Match) -> Seat | None:
    """Return the seat of the player who should be the next host, preferring one who has the page open."""
    staying = match.seats.filter(present=True, user__isnull=False).exclude(user=match.host_id)
    return staying.order_by(F("away_since").desc(nulls_first=True), "chair").first()


def _take_chairs_away(match: Match, number: int) -> None:
    free = list(match.seats.filter(user=None, present=False).order_by("-chair")[:number])
    read_rules(terms_of(match), match.seats.count() - number)
    if len(free) < number:
        raise Refusal("seat_taken", _("Only a free seat can be taken away. Remove a player first."), 409)
    match.seats.filter(pk__in=[seat.pk for seat in free]).delete()


def _lock_open(match_id: str) -> Match:
    match = play.lock(match_id)
    require_undealt(match)
    return match


def _lock_hosted(match_id: str, host: User) -> Match:
    match = _lock_open(match_id)
    if match.host_id != host.pk:
        raise Refusal("not_host", _("Only the host can do that."), 403)
    return match
