"""Dealing a table as soon as its seats are taken and its players are ready."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count, islice
from random import Random

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from config import clock
from config.refusal import Refusal
from games.engine import referee
from games.engine.chance import draw_seats, mix_seed
from games.engine.messages import GIVEN_SEATS_FORMAT, LOG_FORMAT, POSITION_FORMAT
from games.matches import busy, moves, play
from games.matches.clocks import pausing
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import (
    SLOW_CLOCK,
    Match,
    Origin,
    Seat,
    Seed,
    Status,
)
from games.matches.setup.terms import read_rules, terms_of
from games.rules import find_game


def add_chairs(match: Match, number: int) -> None:
    taken = set(match.seats.values_list("chair", flat=True))
    read_rules(terms_of(match), len(taken) + number)
    unused = (chair for chair in count() if chair not in taken)
    Seat.objects.bulk_create(Seat(match=match, chair=chair) for chair in islice(unused, number))


def seating_changed(match: Match, *, deal_now: bool = False) -> Snapshot:
    """Announce a change of seats, and deal if the table is ready. The caller holds the match's lock.

    With `deal_now`, a full table is dealt even if it could grow or a player is not ready.
    """
    row = Match.objects.filter(pk=match.pk)
    seats = list(match.seats.order_by("chair"))
    people = [seat.user_id for seat in seats if seat.user_id]
    full = all(seat.present for seat in seats)
    if match.origin == Origin.NIGHT and not full:  # a whole room is sitting down, so tell only the absent
        play.notify(match.pk, [seat.user_id for seat in seats if seat.away_since])
    elif len(people) > 1:
        play.notify(match.pk, people)
    if not full or (not deal_now and (_grow(match) or _waits(match, seats))):
        row.update(revision=F("revision") + 1)
        play.announce_change(match.pk)
        return reader.load(match.pk)
    if match.origin == Origin.NIGHT and len(seats) < find_game(match.game).min_seats:
        play.abort(match.pk, "called_off" if match.at_friends_table else "unopposed")
        return reader.load(match.pk)
    if match.origin == Origin.CHALLENGE and match.clock < SLOW_CLOCK:
        pausing.pause_bot_matches(people)
    for number, seat in enumerate(_in_playing_order(match, seats)):
        Seat.objects.filter(pk=seat.pk).update(number=number)
    row.update(status=Status.PLAYING, started_at=clock.now())
    return play.play(match.pk, _deal)


def busy_players(match: Match) -> set[int]:
    """Return the people whom a deal would put on a second live clock. The caller holds the match's lock."""
    people = list(match.seats.filter(present=True, user__isnull=False).values_list("user", flat=True))
    if len(people) < 2 or match.clock >= SLOW_CLOCK or match.origin in (Origin.QUEUE, Origin.NIGHT):
        return set()  # the queue and the night asked when they held these seats
    # Someone who sits down at two ordinary tables has chosen to play both, as programs do.
    return busy.claim(people, Q(match__origin=Origin.TABLE) if match.origin == Origin.TABLE else None)


def deal_to_those_now_free() -> None:
    """Deal the tables that waited only for someone to finish another match."""
    unready = Seat.objects.filter(
        Q(present=False) | Q(holds_deal=True) | Q(away_since__isnull=False), match=OuterRef("pk")
    )
    waiting = Match.objects.filter(~Exists(unready), status=Status.OPEN, clock__lt=SLOW_CLOCK)
    for match_id in list(waiting.values_list("pk", flat=True)):
        with transaction.atomic():
            match = play.lock(match_id)
            if match.status == Status.OPEN and not busy_players(match):
                seating_changed(match)


def _in_playing_order(match: Match, seats: Sequence[Seat]) -> list[Seat]:
    """Return these seats, which are sorted by chair, in the order in which they will play."""
    if match.origin == Origin.POSITION:
        return list(seats)
    if (first := match.first_chair) is not None:
        return sorted(seats, key=lambda seat: seat.chair < first)
    seed = mix_seed(bytes.fromhex(Seed.objects.get(match=match).hex), [seat.entropy for seat in seats])
    return [seats[index] for index in draw_seats(seed, len(seats))]


def _grow(match: Match) -> bool:
    """Add a chair to a table that grows, if its rules allow another. Return whether one was added."""
    if match.grows:
        with suppress(Refusal):
            add_chairs(match, 1)
            return True
    return False


def _waits(match: Match, seats: Sequence[Seat]) -> bool:
    """Return whether a full table must still wait before it is dealt.

    It waits for a player who has yet to send entropy. A live match between people also waits for anyone who
    has left the page, so that no clock starts unseen, and for anyone who is busy. A match from the queue does
    not, as the queue calls its players.
    """
    if any(seat.holds_deal for seat in seats):
        return True
    with_people = sum(seat.user_id is not None for seat in seats) > 1
    return (
        with_people
        and match.origin != Origin.QUEUE
        and match.clock < SLOW_CLOCK
        and (any(seat.away_since for seat in seats) or bool(busy_players(match)))
    )


def _deal(snapshot: Snapshot) -> Snapshot:
    header = snapshot.header
    rules = msgspec.convert(header.rules, header.game.rules_type)
    log_format, position = GIVEN_SEATS_FORMAT if header.at_friends_table else LOG_FORMAT, None
    if header.origin == Origin.POSITION:
        positions = referee.positions_of(header.game)
        seen = positions.read(Match.objects.values_list("position", flat=True).get(pk=header.id))
        position = msgspec.to_builtins(positions.with_secrets(rules, seen, Random(header.seed)))
        log_format = POSITION_FORMAT
    dealt = referee.start(header.game, rules, len(header.players), snapshot.chance(), log_format, position)
    return moves.after(snapshot, dealt)
