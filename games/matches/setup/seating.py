"""Opening a table, taking a seat and dealing."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count, islice

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.engine import referee
from games.engine.chance import SEED_BYTES, draw_seats, mix_seed
from games.engine.contract import AnyGame, Level
from games.engine.errors import BadRules
from games.engine.messages import LOG_FORMAT
from games.engine.options import DEFAULT_PRESET
from games.matches import moves, play
from games.matches.log import reader
from games.matches.log.players import players_at
from games.matches.log.snapshot import Snapshot
from games.matches.models import (
    ACTIVE,
    SLOW_CLOCK,
    VACATED,
    Decline,
    Match,
    Origin,
    Seat,
    Seed,
    Status,
    new_sitting,
)
from games.matches.setup import rated_pairs
from games.rules import find_game

DEFAULT_CLOCK = 30
MIN_CLOCK, MAX_CLOCK = 5, 7 * 86_400
JOIN_WITHIN = 30 * 60
REMATCH_WITHIN = 5 * 60
# On a slow clock an invitation lasts this long, or one move's time if that is longer.
SLOW_JOIN_WITHIN = 3 * 86_400

MAX_OPEN_TABLES = 20
MAX_ACTIVE_TABLES = 100
NEW_TABLES = RateLimit("new tables", 300, 3600, N_("Too many new tables."))

# With `match_id`, `rematch_id` and `host`, in the transaction that opens the rematch.
rematch_offered = Signal()


@dataclass(frozen=True)
class Terms:
    """What everyone at a table agrees to."""

    game: str
    preset: str = DEFAULT_PRESET
    rules: Mapping[str, object] = field(default_factory=dict)
    clock: int = DEFAULT_CLOCK
    private: bool = False
    ranked: bool = False
    origin: Origin = Origin.TABLE
    seats_reserved: bool = False


# A chair is held for a user, played by a bot of that level, or open to anyone.
Chair = User | Level | None


def read_rules(terms: Terms, players: int) -> tuple[AnyGame, msgspec.Struct]:
    try:
        game = find_game(terms.game)
        return game, game.read_rules(players, terms.preset, terms.rules)
    except BadRules as error:
        raise Refusal("bad_rules", str(error), 422, plain=error.plain, field=error.option) from None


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
    """The host sits at once, though `away` if their page is yet to open. Others' chairs are reserved.

    With `hold`, the deal waits for the host to `join`, so that they can send entropy after the commitment.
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
    return seating_changed(match)


def new_match(terms: Terms, game: AnyGame, rules: msgspec.Struct, join_within: int) -> Match:
    now = clock.now()
    return Match(
        game=game.key,
        preset=terms.preset.strip().lower(),
        rules=msgspec.to_builtins(rules),
        clock=terms.clock,
        private=terms.private,
        origin=terms.origin,
        ranked=terms.ranked,
        seats_reserved=terms.seats_reserved,
        created_at=now,
        join_within=join_within,
        wake_at=now + timedelta(seconds=join_within),
    )


@transaction.atomic
def join(match_id: str, user: User, *, away: bool = False, entropy: str = "", hold: bool = False) -> Snapshot:
    """Take the chair held for the user, or an open one. Joining twice is harmless."""
    match = play.lock(match_id)
    seat = match.seats.filter(user=user).first()
    if seat and seat.present:
        return _join_again(match, seat, away=away, entropy=entropy, hold=hold)
    require_open(match)
    if seat is None:
        _check_room_for(user)
        if not match.private:  # whoever has a private table's link was invited
            _require_no_block(user, match)
            if match.removals.filter(user=user).exists():
                raise Refusal("table_unavailable", _("The host has removed you from this table."), 403)
        seat = match.seats.filter(user=None, present=False).order_by("chair").first()
    elif match.origin == Origin.CHALLENGE:
        _require_may_accept(user, match)
    elif match.origin == Origin.NIGHT and match.ranked:
        sanctions.require_may_play_rated(user)
    if seat is None or (match.seats_reserved and seat.user_id is None):
        raise Refusal("table_full", _("Every seat at this table is taken or reserved."), 409)
    match.seats.filter(pk=seat.pk).update(
        user=user,
        present=True,
        away_since=clock.now() if away else None,
        entropy=entropy,
        sitting=new_sitting(),
        holds_deal=hold,
    )
    return seating_changed(match)


def _join_again(match: Match, seat: Seat, *, away: bool, entropy: str, hold: bool) -> Snapshot:
    now = {
        "away_since": seat.away_since if away else None,
        "entropy": seat.entropy or entropy,
        "holds_deal": seat.holds_deal and hold,
    }
    if match.status != Status.OPEN or all(getattr(seat, field) == value for field, value in now.items()):
        return reader.load(match.pk)
    match.seats.filter(pk=seat.pk).update(**now)
    return seating_changed(match)


@transaction.atomic
def start_now(match_id: str, host: User, fill: Level | None) -> Snapshot:
    """Give the empty chairs to bots of that level, or take them away."""
    match = play.lock(match_id)
    if match.host_id != host.pk:
        raise Refusal("not_host", _("Only the host can start the table early."), 403)
    require_open(match)
    require_unreserved(match)
    empty = match.seats.filter(present=False)
    play.notify(match_id, empty.values_list("user", flat=True))
    if fill:
        empty.update(user=None, bot=fill, present=True)
    else:
        read_rules(terms_of(match), match.seats.filter(present=True).count())
        empty.delete()
    return seating_changed(match, deal_now=True)


def leave(match_id: str, user: User) -> Snapshot:
    """Give up a chair before the deal, or resign after it. A host who leaves this way closes the table."""
    with transaction.atomic():
        match = play.lock(match_id)
        if match.status == Status.OPEN:
            return _give_up_chair(match, user)
    return play.play(match_id, moves.resignation(user.pk))


@transaction.atomic
def rematch(
    match_id: str, user: User, *, away: bool = False, hold: bool = False, rated_terms: Terms | None = None
) -> Snapshot:
    """The first to ask opens a table with the same people and rules; the others join it.

    With `rated_terms`, it is on those instead. Nobody joins a rated one without asking for that.
    """
    match = play.lock(match_id)
    seats = list(match.seats.select_related("user").order_by("chair"))
    if all(seat.user_id != user.pk for seat in seats):
        raise moves.not_seated()
    if match.status in ACTIVE:
        raise Refusal("match_not_over", _("A rematch has to wait until this match is over."), 409)
    _require_no_block(user, match)
    if match.rematch and match.rematch.status != Status.ABORTED:
        if match.rematch.status == Status.OPEN and match.rematch.ranked != bool(rated_terms):
            rated = _("The rematch on offer is rated.")
            raise Refusal(
                "other_rematch",
                rated if match.rematch.ranked else _("The rematch on offer is not rated."),
                409,
            )
        return join(match.rematch.pk, user, away=away, hold=hold)
    chairs: list[Chair] = [
        player.level or seat.user for seat, player in zip(seats, players_at(seats), strict=True)
    ]
    if rated_terms:
        rated_pairs.require_may_meet(user, chairs)
    terms = rated_terms or terms_of(match)
    offered = open_table(terms, chairs, host=user, join_within=REMATCH_WITHIN, away=away, hold=hold)
    Match.objects.filter(pk=match_id).update(rematch=offered.header.id, revision=F("revision") + 1)
    play.announce_change(match_id)
    rematch_offered.send(None, match_id=match_id, rematch_id=offered.header.id, host=user)
    return offered


def terms_of(match: Match) -> Terms:
    """Never ranked: that takes the queue, or both players' word."""
    rules = find_game(match.game).complete_rules(match.rules)
    return Terms(match.game, match.preset, rules, match.clock, match.private)


def vacate(match: Match, user_id: int) -> Snapshot:
    """Free the user's chair at an open table, whose lock the caller holds."""
    seat = match.seats.filter(user=user_id)
    if match.origin == Origin.NIGHT:
        return go_on_without(match, seat)
    if match.origin == Origin.CHALLENGE and (match.seats_reserved or seat.filter(present=False).exists()):
        return turn_down(match, user_id)
    # Where the chair stays reserved, leaving counts as not turning up.
    seat.update(**VACATED, user=user_id if match.seats_reserved else None)
    play.notify(match.pk, [user_id])
    return seating_changed(match)


def go_on_without(match: Match, gone: QuerySet[Seat], deal_now: bool = False) -> Snapshot:
    """Take these chairs away from a night's open table, whose lock the caller holds."""
    if gone.count() == match.seats.count():  # a match is read through its seats, so one must stay
        gone.update(**VACATED)
        play.abort(match.pk, "expired")
        return reader.load(match.pk)
    play.notify(match.pk, gone.values_list("user", flat=True))
    gone.delete()
    return seating_changed(match, deal_now=deal_now)


def turn_down(match: Match, user_id: int) -> Snapshot:
    """The chair is freed, and a table that is left with nobody to wait for closes. Hold the match's lock."""
    Decline.objects.update_or_create(match=match, user_id=user_id, defaults={"at": clock.now()})
    others = match.seats.filter(bot="").exclude(user=user_id).exclude(user=match.host_id)
    # Chairs that were open from the start are still worth waiting on.
    only_declined = others.filter(user=None).count() < match.declines.count()
    if match.seats_reserved or (only_declined and not others.exclude(user=None).exists()):
        play.abort(match.pk, "declined")
        return reader.load(match.pk)
    match.seats.filter(user=user_id).update(**VACATED, user=None)
    play.notify(match.pk, [user_id, match.host_id])
    return seating_changed(match)


def add_chairs(match: Match, number: int) -> None:
    taken = set(match.seats.values_list("chair", flat=True))
    read_rules(terms_of(match), len(taken) + number)
    unused = (chair for chair in count() if chair not in taken)
    Seat.objects.bulk_create(Seat(match=match, chair=chair) for chair in islice(unused, number))


def seating_changed(match: Match, *, deal_now: bool = False) -> Snapshot:
    """Deal if everyone is there, or `deal_now` if every seat is taken. The caller holds the match's lock."""
    row = Match.objects.filter(pk=match.pk)
    seats = list(match.seats.order_by("chair"))
    people = [seat.user_id for seat in seats if seat.user_id]
    full = all(seat.present for seat in seats)
    if match.origin == Origin.NIGHT and not full:  # a whole room is sitting down, and it is no news
        play.notify(match.pk, [seat.user_id for seat in seats if seat.away_since])
    elif len(people) > 1:
        play.notify(match.pk, people)
    if not full or (not deal_now and (_grow(match) or _waits(match, seats))):
        row.update(revision=F("revision") + 1)
        play.announce_change(match.pk)
        return reader.load(match.pk)
    if match.origin == Origin.NIGHT and len(seats) < find_game(match.game).min_seats:
        play.abort(match.pk, "unopposed")
        return reader.load(match.pk)
    seed = mix_seed(bytes.fromhex(Seed.objects.get(match=match).hex), [seat.entropy for seat in seats])
    for number, index in enumerate(draw_seats(seed, len(seats))):
        Seat.objects.filter(pk=seats[index].pk).update(number=number)
    row.update(status=Status.PLAYING, started_at=clock.now())
    return play.play(match.pk, _deal)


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


def _give_up_chair(match: Match, user: User) -> Snapshot:
    if not match.seats.filter(user=user).exists():
        raise moves.not_seated()
    if match.host_id == user.pk:
        play.abort(match.pk, "cancelled")
        return reader.load(match.pk)
    return vacate(match, user.pk)


def _grow(match: Match) -> bool:
    """Whether a chair was added to a full table. None is once the game or its rules can take no more."""
    if match.grows:
        with suppress(Refusal):
            add_chairs(match, 1)
            return True
    return False


def _waits(match: Match, seats: Sequence[Seat]) -> bool:
    """For entropy, or so that no live clock starts on someone who is not looking, whom a queue calls."""
    if any(seat.holds_deal for seat in seats):
        return True
    with_people = sum(seat.user_id is not None for seat in seats) > 1
    return (
        with_people
        and match.origin != Origin.QUEUE
        and match.clock < SLOW_CLOCK
        and any(seat.away_since for seat in seats)
    )


def _require_may_accept(user: User, match: Match) -> None:
    _check_room_for(user)
    _require_no_block(user, match, present=True)
    if match.ranked:
        sanctions.require_may_play_rated(user)


def _require_no_block(user: User, match: Match, **among: bool) -> None:
    seated = match.seats.filter(**among).exclude(user=None).values_list("user_id", flat=True)
    if any(user.pk in pair for pair in sanctions.blocked_pairs([user.pk, *seated])):
        # It does not say who blocked whom.
        raise Refusal("table_unavailable", _("You cannot sit with the people at this table."), 403)


def _check_room_for(user: User) -> None:
    if not settings.TAPROOM_RATE_LIMITS:
        return
    seats = Seat.objects.filter(user=user, present=True, match__status__in=ACTIVE)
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


def _deal(snapshot: Snapshot) -> Snapshot:
    header = snapshot.header
    rules = msgspec.convert(header.rules, header.game.rules_type)
    dealt = referee.start(header.game, rules, len(header.players), snapshot.chance(), LOG_FORMAT)
    return moves.after(snapshot, dealt)
