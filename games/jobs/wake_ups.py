"""Waking a match that the tick has claimed. It is harmless to wake a match late, or twice."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from config import clock
from config.db.connections import DATABASE_ERRORS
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

RETRY_AFTER = timedelta(seconds=2)

Think = Callable[[str, object, Level, int], Action]


class Claim(NamedTuple):
    """A match that the tick has reserved for one worker, as it was at step `seq`."""

    match_id: str
    seq: int
    purpose: WakeFor
    due_by: datetime


def wake(claim: Claim, think: Think = bots.choose) -> None:
    """Do what the match is waiting for, unless it has moved on since it was claimed."""
    try:
        snapshot = reader.load(claim.match_id)
        if snapshot.seq != claim.seq:
            return
        if claim.purpose == WakeFor.CLOCK:
            _run_clock(snapshot, claim.due_by)
        else:
            _run_bot(snapshot, claim.due_by, think)
    except DATABASE_ERRORS:
        raise  # this is not the match's fault, so it does not count as a failure
    except Exception:
        logger.exception("Match %s raised", claim.match_id)
        _note_failure(claim.match_id)


def _run_clock(snapshot: Snapshot, due_by: datetime) -> None:
    """Play a timeout, end a pause, or stop waiting for players who never came."""
    due = schedule.next_wake_up(snapshot)
    if due is None or due.purpose != WakeFor.CLOCK or due.at > due_by:
        _reschedule(snapshot)
    elif due.seat is None:
        _expire(snapshot)
    elif not play.store(moves.timed_out(snapshot, due.seat)):
        _reschedule(snapshot)


def _run_bot(snapshot: Snapshot, due_by: datetime, think: Think) -> None:
    due = schedule.next_wake_up(snapshot)
    if due is None or due.seat is None or due.purpose == WakeFor.CLOCK or due.at > due_by:
        _reschedule(snapshot)
        return
    with suppress(Refusal):  # another task got there first
        if due.out_of_turn is None:
            _play_bot(snapshot, due.seat, think)
        elif not play.store(moves.by_bot(due.seat, snapshot.seq, due.out_of_turn)(snapshot)):
            _reschedule(snapshot)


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
    if play.store(proposed):
        return
    if match_state.interruptible:  # someone may have jumped in, and the others then get time to follow
        _reschedule(snapshot)
    else:
        play.play(header.id, moves.by_bot(seat, prompt, action))


@transaction.atomic
def _expire(snapshot: Snapshot) -> None:
    """End a pause that has run out, or deal with an open table whose time to join is over."""
    match = play.lock(snapshot.header.id)
    if (match.seq, match.revision) != snapshot.version:
        _reschedule(snapshot)
    elif snapshot.position:
        pausing.resume(snapshot)
    elif match.origin == Origin.NIGHT:
        night_tables.deal_to_those_who_came(match)
    else:
        play.abort(match.pk, "expired")


def _reschedule(snapshot: Snapshot) -> None:
    """Correct a stored wake-up that is out of date, as it is after an outage."""
    due = schedule.next_wake_up(snapshot)
    row = Match.objects.filter(pk=snapshot.header.id, seq=snapshot.seq)
    # A later revision may have ended a pause, and the wake-up that it stored must not be overwritten.
    row.filter(revision=snapshot.header.revision).update(
        wake_at=due.at if due else None, wake_for=due.purpose if due else WakeFor.CLOCK
    )
    row.update(claimed_until=None)


def _note_failure(match_id: str) -> None:
    """Count a failed wake-up. A match that keeps failing is left for a moderator, and is not woken again."""
    match = Match.objects.filter(pk=match_id)
    match.update(failures=F("failures") + 1, claimed_until=clock.now() + RETRY_AFTER)
    if match.filter(failures__gte=MAX_FAILURES).update(wake_at=None):
        logger.error("Match %s keeps raising, and is set aside", match_id)
