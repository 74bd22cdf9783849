"""Claiming the matches that are due, and waking one. Waking late or twice is harmless."""

import logging
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet

from config import clock
from config.db.connections import DATABASE_ERRORS
from config.db.prepared import Prepared
from config.refusal import Refusal
from games.engine import referee
from games.engine.contract import Level
from games.engine.messages import Action
from games.matches import moves, play
from games.matches.clocks import pausing, schedule
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import MAX_FAILURES, Match, Origin, WakeFor
from games.matches.setup import night_tables
from games.rules import bots

logger = logging.getLogger(__name__)

# A claim whose task was lost runs out, and the match is claimed again.
LEASE = timedelta(seconds=8)
CLAIMS_PER_TICK = 500
HARD_TURNS_FOR_A_HOST = 2
RETRY_AFTER = timedelta(seconds=2)

Think = Callable[[str, object, Level, int], Action]


class Claim(NamedTuple):
    match_id: str
    seq: int
    purpose: str


def claim_due(
    vouched_until: datetime | None, max_bots: int = CLAIMS_PER_TICK, *, hard_bots: bool = True
) -> list[Claim]:
    """Clocks are due only up to the time until which every web process has heard its players."""
    claims = _claim(WakeFor.CLOCK, vouched_until, CLAIMS_PER_TICK) if vouched_until else []
    claims += _claim(WakeFor.BOT, clock.now(), max_bots) if max_bots else []
    return claims + claim_hard_turns(max_bots) if hard_bots else claims


def claim_hard_turns(limit: int = CLAIMS_PER_TICK) -> list[Claim]:
    """Only a few for each host at a time, so that one with many tables slows only their own bots."""
    now = clock.now()
    rows = _hard_turns(now)
    thinking = Counter(host or pk for pk, host, until in rows if _is_claimed(until, now))
    chosen: list[tuple[int, int, str]] = []  # each host's first turn comes before anyone's second
    for pk, host, until in rows:
        if not _is_claimed(until, now) and thinking[host or pk] < HARD_TURNS_FOR_A_HOST:
            chosen.append((thinking[host or pk], len(chosen), pk))
            thinking[host or pk] += 1
    match_ids = [pk for *_, pk in sorted(chosen)[:limit]]
    return _claim(WakeFor.HARD_BOT, now, limit, Q(pk__in=match_ids)) if match_ids else []


@Prepared
def _hard_turns(now: datetime) -> QuerySet[Match, tuple[str, int | None, datetime | None]]:
    waiting = Match.objects.due(now).filter(wake_for=WakeFor.HARD_BOT)
    return waiting.order_by("wake_at").values_list("pk", "host", "claimed_until")


def _is_claimed(until: datetime | None, now: datetime) -> bool:
    """A claim from far in the future was made before the time was set back."""
    return until is not None and now <= until <= now + 2 * LEASE


def _claim(purpose: str, by: datetime, limit: int, *among: Q) -> list[Claim]:
    now = clock.now()
    wanted = purpose, by, now, now + 2 * LEASE
    if not _first_unclaimed(*wanted):  # an idle tick takes no write lock
        return []
    with transaction.atomic():
        rows = _unclaimed(*wanted).filter(*among).select_for_update(skip_locked=True, no_key=True)
        claims = [
            Claim(match_id, seq, WakeFor.CLOCK if purpose == WakeFor.CLOCK else WakeFor.BOT)
            for match_id, seq in rows.order_by("wake_at").values_list("pk", "seq")[:limit]
        ]
        Match.objects.filter(pk__in=[claim.match_id for claim in claims]).update(claimed_until=now + LEASE)
    return claims


def _unclaimed(purpose: str, by: datetime, now: datetime, far_off: datetime) -> QuerySet[Match]:
    free = Q(claimed_until=None) | Q(claimed_until__lt=now) | Q(claimed_until__gt=far_off)
    return Match.objects.due(by).filter(free, wake_for=purpose)


@Prepared
def _first_unclaimed(*wanted: Any) -> QuerySet[Match, Any]:
    return _unclaimed(*wanted).order_by("wake_near").values_list("pk")[:1]


def run_clock(match_id: str, seq: int, vouched_until: datetime) -> None:
    """Play a timeout, end a pause, or stop waiting for those who never came."""
    _guarded(match_id, lambda: _run_clock(match_id, seq, vouched_until))


def run_bots(match_id: str, seq: int, think: Think = bots.choose) -> None:
    _guarded(match_id, lambda: _run_bots(match_id, seq, think))


def _run_clock(match_id: str, seq: int, vouched_until: datetime) -> None:
    snapshot = reader.load(match_id)
    if snapshot.seq != seq:
        return
    due = schedule.next_wake_up(snapshot)
    if due is None or due.purpose != WakeFor.CLOCK or due.at > vouched_until:
        _reschedule(snapshot)
    elif due.seat is None:
        _expire(snapshot)
    elif not play.store(moves.timed_out(snapshot, due.seat)):
        _reschedule(snapshot)


def _run_bots(match_id: str, seq: int, think: Think) -> None:
    snapshot = reader.load(match_id)
    if snapshot.seq != seq:
        return
    due = schedule.next_wake_up(snapshot)
    if due is None or due.seat is None or due.purpose == WakeFor.CLOCK:
        _reschedule(snapshot)
        return
    with suppress(Refusal):  # another task got there first
        _play_bot(snapshot, due.seat, think)


def _play_bot(snapshot: Snapshot, seat: int, think: Think) -> None:
    header, position = snapshot.header, snapshot.position
    assert position is not None
    match_state, prompt = position.match_state, position.match_state.prompts[seat]
    level = header.players[seat].level
    if level is None or schedule.deserted(header, position):
        level = "easy"  # with nobody to play against, thinking would only cost the server
    try:
        action = think(
            header.game.key, header.game.view(match_state.state, seat), level, secrets.randbits(64)
        )
        proposed = moves.by_bot(seat, prompt, action)(snapshot)
    except Exception:
        logger.exception("The %s bot failed in match %s, and plays the default action", level, header.id)
        action = referee.default_action(match_state, seat)
        proposed = moves.by_bot(seat, prompt, action)(snapshot)
    if not play.store(proposed):
        play.play(header.id, moves.by_bot(seat, prompt, action))


@transaction.atomic
def _expire(snapshot: Snapshot) -> None:
    match = play.lock(snapshot.header.id)
    if (match.seq, match.revision) != snapshot.version:
        _reschedule(snapshot)
    elif snapshot.position:
        pausing.resume(match.pk)
    elif match.origin == Origin.NIGHT:
        night_tables.deal_to_those_who_came(match)
    else:
        play.abort(match.pk, "expired")


def _reschedule(snapshot: Snapshot) -> None:
    """The column was out of date, as it is after an outage."""
    due = schedule.next_wake_up(snapshot)
    row = Match.objects.filter(pk=snapshot.header.id, seq=snapshot.seq)
    # A later revision may have ended a pause, and its wake-up must stand.
    row.filter(revision=snapshot.header.revision).update(
        wake_at=due.at if due else None, wake_for=due.purpose if due else WakeFor.CLOCK
    )
    row.update(claimed_until=None)


def _guarded(match_id: str, work: Callable[[], None]) -> None:
    """A match that keeps raising is set aside for a moderator, and never holds up the rest."""
    try:
        work()
    except DATABASE_ERRORS:
        raise  # not this match's fault
    except Exception:
        logger.exception("Match %s raised", match_id)
        match = Match.objects.filter(pk=match_id)
        match.update(failures=F("failures") + 1, claimed_until=clock.now() + RETRY_AFTER)
        if match.filter(failures__gte=MAX_FAILURES).update(wake_at=None):
            logger.error("Match %s keeps raising, and is set aside", match_id)
