"""Opening a table, taking a seat at it, and starting it early."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from accounts.permissions import require_may_sit
from config import clock
from config.db.connections import hold_lock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.engine.chance import SEED_BYTES
from games.engine.contract import AnyGame, Level
from games.matches import moves, play
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import (
    SLOW_CLOCK,
    Match,
    Origin,
    Seat,
    Seed,
    Status,
    new_sitting,
)
from games.matches.setup import dealing
from games.matches.setup.terms import Terms, read_rules, terms_of

JOIN_WITHIN = 30 * 60
# On a slow clock an invitation lasts this long, or one move's time if that is longer.
SLOW_JOIN_WITHIN = 3 * 86_400

MAX_OPEN_TABLES = 20
MAX_ACTIVE_TABLES = 100
NEW_TABLES = RateLimit("new tables", 300, 3600, N_("Too many new tables."))


# A chair is reserved for a user, played by a bot of that level, or open to anyone (None).
Chair = User | Level | None

# This is sent with `match` and `user` before the user sits down. A receiver may raise Refusal.
taking_seat = Signal()


@transaction.atomic
def open_table(
    terms: Terms,
    chairs: Sequence[Chair],
    *,
    host: User | None = None,
    join_within: int = JOIN_WITHIN,
    grows: bool = False,
    away: bool = False,
    hold: bool = False,
) -> Snapshot:
    """Open a table with these chairs, and deal at once if they are all taken.

    The host is seated at once, and other users' chairs are reserved for them. `away` says that the host's
    browser has not opened the table's page yet. With `hold`, the deal waits until the host calls `join`, so
    that they can send entropy after they have seen the hash of the seed. With `grows`, a chair is added
    whenever the last one is taken.
    """
    game, rules = read_rules(terms, len(chairs))
    if host:
        _check_room_for(host)
        NEW_TABLES.spend(host.pk)
    if host and terms.clock >= SLOW_CLOCK:
        join_within = max(join_within, SLOW_JOIN_WITHIN, terms.clock)
    match = new_match(terms, game, rules, join_within)
    match.host, match.grows = host, grows
    match.save(force_insert=True)
    Seed.objects.create(match=match, hex=secrets.token_hex(SEED_BYTES))
    Seat.objects.bulk_create(
        Seat(match=match, chair=index, bot=chair, present=True)
        if isinstance(chair, str)
        else Seat(match=match, chair=index, user=chair, present=chair is not None and chair == host)
        for index, chair in enumerate(chairs)
    )
    if host and (away or hold):
        match.seats.filter(user=host).update(away_since=match.created_at if away else None, holds_deal=hold)
    return dealing.seating_changed(match)


def already_waiting(
    host: User, terms: Terms, chairs: Sequence[Chair], among: QuerySet[Match], *, grows: bool
) -> Snapshot | None:
    """Return the host's open table that has these terms and chairs, if any. Call this in a transaction."""
    hold_lock(f"tables of {host.pk}")
    asked = new_match(terms, *read_rules(terms, len(chairs)), 0)
    compared = ("game", "preset", "rules_name", "clock", "private", "ranked", "origin")
    same = {name: getattr(asked, name) for name in compared}
    alike = among.filter(seats__user=host, host=host, status=Status.OPEN, grows=grows, **same)
    wanted = Counter(chair.pk if isinstance(chair, User) else chair for chair in chairs)
    for match in alike.prefetch_related("seats"):
        taken = Counter(seat.bot or seat.user_id for seat in match.seats.all())
        if match.rules == asked.rules and taken == wanted:
            return reader.load(match.pk)
    return None


def new_match(terms: Terms, game: AnyGame, rules: msgspec.Struct, join_within: int) -> Match:
    """Return an unsaved match on these terms."""
    now = clock.now()
    return Match(
        game=game.key,
        preset=terms.preset.strip().lower(),
        rules=msgspec.to_builtins(rules),
        rules_name=terms.rules_name,
        clock=terms.clock,
        private=terms.private,
        origin=terms.origin,
        position=terms.position,
        ranked=terms.ranked,
        seats_reserved=terms.seats_reserved,
        created_at=now,
        join_within=join_within,
        wake_at=now + timedelta(seconds=join_within),
    )


@transaction.atomic
def join(match_id: str, user: User, *, away: bool = False, entropy: str = "", hold: bool = False) -> Snapshot:
    """Seat the user in the chair that is reserved for them, or in an open one. Joining twice is harmless.

    At a night's table, the players whom they look after sit down too.
    """
    match = play.lock(match_id)
    seats = list(match.seats.select_related("user"))
    changed = _sit_down(match, seats, user, away=away, entropy=entropy, hold=hold)
    return dealing.seating_changed(match) if changed else reader.load(match_id)


@transaction.atomic
def join_together(match_id: str, entropy_by_user: Mapping[int, str]) -> dict[int, Refusal]:
    """Seat several users in their reserved chairs in one commit. Return the refusals, by user."""
    match = play.lock(match_id)
    seats = list(match.seats.select_related("user"))
    users = {seat.user_id: seat.user for seat in seats if seat.user}
    changed, refusals = False, {}
    for user_id, entropy in entropy_by_user.items():
        try:
            user = users.get(user_id) or User.objects.filter(pk=user_id).first()
            if user is None or not any(seat.user and _plays_for(user, seat.user) for seat in seats):
                raise moves.not_seated()
            require_may_sit(user)
            changed |= _sit_down(match, seats, user, away=False, entropy=entropy, hold=False)
        except Refusal as refusal:
            refusals[user_id] = refusal
    if changed:
        dealing.seating_changed(match)
    return refusals


def _plays_for(user: User, player: User) -> bool:
    return user.pk in (player.pk, player.managed_by_id)


def _sit_down(
    match: Match, seats: Sequence[Seat], user: User, *, away: bool, entropy: str, hold: bool
) -> bool:
    """Do the work of `join` under the match's lock, and return whether any seat has changed."""
    seat = next((each for each in seats if each.user_id == user.pk), None)
    managed = [each.pk for each in seats if each.user and each.user.managed_by_id == user.pk]
    if match.origin != Origin.NIGHT or not managed:
        return _take_seat(match, seat, user, away=away, entropy=entropy, hold=hold)
    # Their own seat comes first, so that a refusal leaves nothing changed.
    own = seat is not None and _take_seat(match, seat, user, away=away, entropy=entropy, hold=hold)
    absent = Seat.objects.filter(pk__in=managed, present=False)
    return (match.status == Status.OPEN and bool(absent.update(present=True))) or own


def _take_seat(match: Match, seat: Seat | None, user: User, *, away: bool, entropy: str, hold: bool) -> bool:
    if seat and seat.present:
        return _join_again(match, seat, away=away, entropy=entropy, hold=hold)
    require_open(match)
    taking_seat.send(None, match=match, user=user)
    if seat is None:
        _check_room_for(user)
        if not match.private:  # whoever has a private table's link was invited
            require_no_block(user, match)
            if match.removals.filter(user=user).exists():
                raise Refusal("table_unavailable", _("The host has removed you from this table."), 403)
        seat = match.seats.filter(user=None, present=False).order_by("chair").first()
    elif match.origin == Origin.CHALLENGE:
        _require_may_accept(user, match)
    elif match.origin == Origin.NIGHT and match.ranked:
        sanctions.require_may_play_rated(user)
    if seat is None or (match.seats_reserved and seat.user_id is None):
        raise Refusal("table_full", _("Every seat at this table is taken or reserved."), 409)
    Seat.objects.filter(pk=seat.pk).update(
        user=user,
        present=True,
        away_since=clock.now() if away else None,
        entropy=entropy,
        sitting=new_sitting(),
        holds_deal=hold,
    )
    return True


def _join_again(match: Match, seat: Seat, *, away: bool, entropy: str, hold: bool) -> bool:
    now = {
        "away_since": seat.away_since if away else None,
        "entropy": seat.entropy or entropy,
        "holds_deal": seat.holds_deal and hold,
    }
    if match.status != Status.OPEN or all(getattr(seat, field) == value for field, value in now.items()):
        return False
    Seat.objects.filter(pk=seat.pk).update(**now)
    return True


@transaction.atomic
def start_now(match_id: str, host: User, fill: Level | None) -> Snapshot:
    """Deal without waiting. The empty chairs go to bots of the level `fill`, or are removed if it is None."""
    match = play.lock(match_id)
    if match.host_id != host.pk:
        raise Refusal("not_host", _("Only the host can start the table early."), 403)
    require_open(match)
    require_unreserved(match)
    if player := User.objects.filter(pk__in=dealing.busy_players(match)).first():
        detail = _("{name} is playing another match, so this one cannot start yet.")
        raise Refusal("player_busy", detail.format(name=player.shown_name), 409)
    empty = match.seats.filter(present=False)
    play.notify(match_id, empty.values_list("user", flat=True))
    if fill:
        empty.update(user=None, bot=fill, present=True)
    else:
        read_rules(terms_of(match), match.seats.filter(present=True).count())
        empty.delete()
    return dealing.seating_changed(match, deal_now=True)


def require_open(match: Match) -> None:
    if match.status == Status.ABORTED:
        raise Refusal("table_closed", _("This table has closed."), 409)
    if match.status != Status.OPEN:
        raise Refusal("table_full", _("This match has already started."), 409)


def require_unreserved(match: Match) -> None:
    if match.seats_reserved:
        raise Refusal(
            "seats_reserved", _("The seats at this table are fixed. It starts when everyone is here."), 409
        )


def _require_may_accept(user: User, match: Match) -> None:
    _check_room_for(user)
    require_no_block(user, match, present=True)
    if match.ranked:
        sanctions.require_may_play_rated(user)


def require_no_block(user: User, match: Match, **among: bool) -> None:
    """Raise Refusal if the user has blocked, or is blocked by, anyone in the seats that match `among`."""
    seated = match.seats.filter(**among).exclude(user=None).values_list("user_id", flat=True)
    if any(user.pk in pair for pair in sanctions.blocked_pairs([user.pk, *seated])):
        # The message does not say who blocked whom.
        raise Refusal("table_unavailable", _("You cannot sit with the people at this table."), 403)


def _check_room_for(user: User) -> None:
    """Raise Refusal if the user is already at too many tables."""
    if not settings.TAPROOM_RATE_LIMITS:
        return
    seats = Seat.objects.unfinished().filter(user=user, present=True)
    statuses = list(seats.values_list("match__status", flat=True))
    if statuses.count(Status.OPEN) >= MAX_OPEN_TABLES:
        detail = _("You are waiting at {most} open tables, which is the limit. Leave one first.").format(
            most=MAX_OPEN_TABLES
        )
        raise Refusal("too_many_tables", detail, 429)
    if len(statuses) >= MAX_ACTIVE_TABLES:
        detail = _("You are at {most} tables, which is the limit. Finish or resign one first.").format(
            most=MAX_ACTIVE_TABLES
        )
        raise Refusal("too_many_tables", detail, 429)
