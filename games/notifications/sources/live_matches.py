"""Alerts that bring someone back to a match whose clock is running, or is about to run again."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches.clocks import pausing, schedule
from games.matches.log.snapshot import Header, Position, Snapshot
from games.matches.models import NO_CLOCK, Match
from games.matches.presenters.wording import title_of
from games.notifications.alert import Alert, Banner, Kind, match_alert


def start_alerts(match: Match) -> Iterator[Alert]:
    """Tell bot accounts that a live match has started, since its turns come only on the match's socket."""
    for seat in match.seats.all():
        if seat.user and seat.user.is_bot:
            yield match_alert(seat.user.pk, Kind.STARTED, match.pk)


def play_alerts(snapshot: Snapshot, position: Position, seat: int, user_id: int) -> Iterator[Alert]:
    header, missed = snapshot.header, position.match_state.timeouts[seat]
    if seat not in position.match_state.contenders:
        return
    if paused_until := schedule.paused_until(snapshot):
        if not header.slow:  # the end of a slow match's pause is told as a new turn
            yield _resuming(header, seat, user_id, paused_until)
    elif header.clock != NO_CLOCK and (missed or not header.slow):
        yield _under_way(header, user_id, missed)


def _resuming(header: Header, seat: int, user_id: int, at: datetime) -> Alert:
    alert = match_alert(
        user_id,
        Kind.RESUMING,
        header.id,
        f"{at.timestamp():.0f}",
        banner=Banner("under_way", _("Back to the table"), urgent=True),
        text=_("Your paused match of {game} is about to go on.").format(game=title_of(header.game.key)),
        url=reverse("match", args=[header.id]),
        starts_at=at - pausing.RESUME_DELAY,
        until=at,
    )
    # Whoever asked to play on knows already, and gets no notification.
    return alert if seat in header.want_pause else replace(alert, kind=None)


def _under_way(header: Header, user_id: int, missed: int) -> Alert:
    text = _("Your match of {game} is under way, on a running clock.")
    if missed:
        text = _(
            "You ran out of time in your match of {game}: "
            "{missed} of the {most} turns in a row that forfeit it."
        )
    return Alert(
        user_id=user_id,
        key=f"under-way-{header.id}-{missed}",
        banner=Banner("under_way", _("Back to the table"), urgent=True),
        text=text.format(game=title_of(header.game.key), missed=missed, most=TIMEOUTS_TO_FORFEIT),
        url=reverse("match", args=[header.id]),
        match_id=header.id,
    )
