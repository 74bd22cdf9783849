"""Alerts during a slow match: its start, each turn, a clock that runs out, and a request to pause."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from django.db.models import Max

from games.matches.clocks import schedule
from games.matches.clocks.deadlines import deadline
from games.matches.log.snapshot import Position, Snapshot
from games.matches.models import Match, Step
from games.notifications.alert import Alert, Kind, match_alert
from games.notifications.models import Notification

# A warning comes with a quarter of the clock left, but no sooner than this before its end.
EARLIEST_WARNING = timedelta(days=1)


def slow_match_alerts(match: Match, snapshot: Snapshot, position: Position) -> Iterator[Alert]:
    header = snapshot.header
    told = {row.user_id: row for row in match.notifications.all() if row.kind == Kind.YOUR_TURN}
    steps = Step.objects.filter(match=match, seq__lte=snapshot.seq)
    last_steps = dict(steps.values_list("seat").annotate(Max("seq")))
    pause_asked_at = min(filter(None, (seat.asked_to_pause_at for seat in match.seats.all())), default=None)
    yield from _timeouts(snapshot, position, last_steps)

    for seat in schedule.people_in_play(header, position):
        if (user_id := header.user_ids[seat]) is None or seat in position.match_state.late:
            continue
        prompt = position.match_state.prompts[seat]
        if prompt is not None and schedule.is_on_the_clock(snapshot, seat):
            turn = match_alert(user_id, Kind.YOUR_TURN, match.pk, prompt, header.revision, about=prompt)
            if user_id in told and _is_same_turn(told[user_id], prompt, last_steps.get(seat, 0)):
                turn = replace(turn, key=told[user_id].key)
            yield from _turn_and_warning(turn, snapshot, position, seat)
        elif seat not in last_steps and not header.paused_until:
            yield match_alert(user_id, Kind.STARTED, match.pk)
        if pause_asked_at and seat not in header.want_pause and not schedule.paused_until(snapshot):
            yield match_alert(user_id, Kind.PAUSE, match.pk, f"{pause_asked_at.timestamp():.0f}")


def _timeouts(snapshot: Snapshot, position: Position, last_steps: dict[int, int]) -> Iterator[Alert]:
    """Tell those who ran out of time on their last turn, once the rest of that turn has been played."""
    state = position.match_state
    for seat, user_id in enumerate(snapshot.header.user_ids):
        if user_id and state.timeouts[seat] and seat not in state.late:
            missed = state.timeouts[seat]
            yield match_alert(user_id, Kind.TIMED_OUT, snapshot.header.id, last_steps[seat], about=missed)


def _is_same_turn(told: Notification, prompt: int, own_last_step: int) -> bool:
    """A turn can have many decisions. It goes on if the player has not moved, or their move led to this."""
    return own_last_step == prompt or own_last_step <= (told.about or 0)


def _turn_and_warning(turn: Alert, snapshot: Snapshot, position: Position, seat: int) -> Iterator[Alert]:
    runs_out = deadline(snapshot.header, position, seat).at
    yield replace(turn, until=runs_out)
    yield replace(
        turn,
        kind=Kind.CLOCK,
        key=f"clock-{turn.key}-{position.match_state.timeouts[seat]}",
        starts_at=runs_out - min(timedelta(seconds=snapshot.header.clock / 4), EARLIEST_WARNING),
        until=runs_out,
    )
