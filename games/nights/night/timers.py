"""A night's automatic steps. Each is computed from stored data, so a crash loses none of them."""

import logging
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction

from config import clock
from config.db.connections import DATABASE_ERRORS
from config.refusal import Refusal
from games import notices
from games.matches.clocks import deadlines, heartbeats
from games.matches.log import reader
from games.matches.models import SLOW_CLOCK, Status
from games.nights.models import Attendee, Night
from games.nights.models.nights import code_deadline
from games.nights.night import codes, organisers, rounds
from games.nights.night.state import MISSED, NightState, lock_night, state_of
from games.nights.signals import announce_nights, night_news
from games.notices import Notice

logger = logging.getLogger(__name__)

BREAK = timedelta(seconds=30)
REMINDER = timedelta(minutes=15)
# A tournament waits this long for a second player, and does not start later than that after its time.
WAIT_FOR_PLAYERS = timedelta(minutes=10)
LATEST_START = timedelta(minutes=30)
IDLE_FOR = timedelta(hours=12)
UNSTARTED_FOR = timedelta(days=30)
AFTER_FAILURE = timedelta(minutes=1)
LOOK_SOON = timedelta(seconds=2)
LOOK_LATER = timedelta(seconds=30)


class Timer(NamedTuple):
    at: datetime
    then: Callable[[NightState], None]


def run_nights() -> None:
    """Wake the nights that are due, unless no web process is up for players to take their seats."""
    due = list(Night.objects.filter(wake_at__lte=clock.now()).values_list("pk", flat=True))
    for night_id in due if due and heartbeats.health().web_processes else ():
        try:
            wake(night_id)
        except DATABASE_ERRORS:
            raise
        except Exception:
            logger.exception("Night %s raised", night_id)
            Night.objects.filter(pk=night_id).update(wake_at=clock.now() + AFTER_FAILURE)


@transaction.atomic
def wake(night_id: str) -> None:
    """Do the one thing that is due, if any. Waking early or twice is harmless."""
    state = state_of(lock_night(night_id))
    timer = next_timer(state)
    if state.status == "playing":
        _tell_those_who_missed(state)
    moving = (table.wake_at and table.wake_at < code_deadline() for table in state.current_tables)
    if codes.is_running_out(state.night) and any(moving):  # a long game, and not a paused one
        codes.renew(state.night)
    if state.night.one_table and state.ready and not state.organisers:  # the host has missed a game
        organisers.ensure_one(state.night)
    if timer and timer.at <= clock.now():
        try:
            timer.then(state)
        except Refusal as refusal:
            # Someone may have just become busy. The night is still due, so the next wake-up sees that.
            if refusal.code != "too_few_players":
                raise
    else:
        times = filter(None, (timer and timer.at, _next_look(state)))
        Night.objects.filter(pk=night_id).update(wake_at=min(times, default=None))


def _next_look(state: NightState) -> datetime | None:
    """Return when to look for what no signal announces: who has missed their table, or is no longer busy."""
    night, now = state.night, clock.now()
    if night.finished_at or not (night.round or night.reminded) or (night.one_table and not state.in_play):
        return None
    if state.in_play and state.current_tables[0].real:
        return None
    open_tables = (table for table in state.current_tables if table.status == Status.OPEN)
    if held_until := min(filter(None, (table.wake_at for table in open_tables)), default=None):
        return max(held_until, now) + LOOK_SOON
    return now + (LOOK_SOON if night.automatic and not state.in_play and state.busy else LOOK_LATER)


def _tell_those_who_missed(state: NightState) -> None:
    by_round = defaultdict(list)
    for user_id, standing in state.states.items():
        if standing == MISSED:
            by_round[state.attendees[user_id].seated_in].append(user_id)
    for number, user_ids in by_round.items():
        notices.tell_about(state.night, user_ids, Notice.MISSED_TABLE, number)


def next_timer(state: NightState) -> Timer | None:
    night = state.night
    if night.finished_at:
        return None
    if state.status == "finished":
        return Timer(clock.now(), rounds.finish)
    if state.in_play:
        return _during_a_round(state)
    if night.starts_at and not night.round:
        return _before_a_tournament(state, night.starts_at)
    since = max(night.touched_at, state.round_ended_at or night.touched_at)
    if night.one_table:
        since = max([since, *(each.changed_at for each in state.attendees.values())])
        with_phones = (each for key, each in state.attendees.items() if key not in state.managers)
        deserted = all(each.state not in Attendee.STAYING for each in with_phones)
        return Timer(_after(since, WAIT_FOR_PLAYERS if deserted else IDLE_FOR), rounds.finish)
    if night.round and night.automatic and len(state.free) >= rounds.FEWEST_PLAYERS:
        return Timer(_after(since, BREAK), rounds.seat_next_round)
    idle = WAIT_FOR_PLAYERS if night.is_tournament else IDLE_FOR if night.round else UNSTARTED_FOR
    return Timer(_after(since, idle), rounds.finish)


def _during_a_round(state: NightState) -> Timer | None:
    current, minutes = state.current_round, state.night.round_minutes
    assert current is not None
    if current.last_orders_at:
        return Timer(_after(current.last_orders_at, rounds.LAST_ORDERS), rounds.end_tables)
    if minutes and current.seated_at:
        unwarned = timedelta(minutes=minutes) - rounds.LAST_ORDERS
        return Timer(_after(current.seated_at, unwarned), rounds.call_last_orders)
    # No clock ends a game that is paused, real or on a shared phone, so it may have been forgotten.
    night = state.night
    untimed = current.real or (bool(state.managers) and not night.always_timed)
    if current.seated_at and (untimed or (night.one_table and night.clock < SLOW_CLOCK)):
        return Timer(_after(max(current.seated_at, night.touched_at), IDLE_FOR), rounds.run_out)
    return None


def _before_a_tournament(state: NightState, starts_at: datetime) -> Timer:
    if clock.now() > starts_at + LATEST_START:
        return Timer(starts_at, rounds.finish)
    if not state.night.reminded:
        return Timer(starts_at - REMINDER, _remind)
    if len(state.free) < rounds.FEWEST_PLAYERS:
        return Timer(starts_at + WAIT_FOR_PLAYERS, rounds.finish)
    return Timer(starts_at, rounds.seat_next_round)


def _remind(state: NightState) -> None:
    state.night.reminded = True
    state.night.save(update_fields=["reminded"])
    night_news.send(None, kind="tournament", user_ids=state.ready, night=state.night)
    announce_nights([state.night.pk])


def _after(start: datetime, allowed: timedelta) -> datetime:
    """Return the deadline, extended by any outage, as a move's clock is."""
    return deadlines.with_outages(start, allowed, reader.outages_after(start))
