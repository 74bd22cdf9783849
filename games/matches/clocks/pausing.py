"""Pausing an unrated match. Every player must agree to a pause, and any player can end it."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import User
from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games import notices
from games.matches import busy, moves, play
from games.matches.clocks import schedule
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Origin, Seat, Status
from games.notices import Notice

# Without a limit, a paused match that everyone has forgotten would never end.
LONGEST_PAUSE = timedelta(days=30)
# When one player ends the pause of a live match, the others have this long to come back.
RESUME_DELAY = timedelta(minutes=2)
REQUESTS = RateLimit("requests to pause", 20, 600, N_("Too many requests to pause."))


@transaction.atomic
def ask_to_pause(match_id: str, user: User) -> Snapshot:
    """Ask for a pause, or agree to one. The match pauses once all have asked. Asking twice is harmless."""
    snapshot, own, others = _lock_as_player(match_id, user)
    if snapshot.header.ranked:
        raise Refusal("rated_match", _("A rated match cannot be paused."), 409)
    if snapshot.header.origin == Origin.NIGHT and not snapshot.header.at_friends_table:
        raise Refusal(
            "night_match", _("A night’s table cannot be paused, since the others wait for it."), 409
        )
    if snapshot.header.paused_until:
        return snapshot
    if not own.issubset(snapshot.header.want_pause):
        REQUESTS.spend(f"{user.pk}:{match_id}")
        Seat.objects.filter(match=match_id, number__in=own).update(asked_to_pause_at=clock.now())
    if others <= set(snapshot.header.want_pause):
        if snapshot.header.slow:
            _tell(snapshot, others, Notice.PAUSE_AGREED)
        return _change(match_id, paused_until=clock.now() + LONGEST_PAUSE)
    return _change(match_id)


@transaction.atomic
def ask_to_play_on(match_id: str, user: User) -> Snapshot:
    """End the pause, or turn down a request for one. Asking twice is harmless."""
    snapshot, own, others = _lock_as_player(match_id, user)
    header, seats = snapshot.header, Seat.objects.filter(match=match_id)
    if header.paused_until is None:
        _tell(snapshot, others.intersection(header.want_pause), Notice.PAUSE_REFUSED)
        return (
            _change(match_id)
            if seats.exclude(asked_to_pause_at=None).update(asked_to_pause_at=None)
            else snapshot
        )
    if header.slow or others.isdisjoint(header.want_pause):
        return resume(snapshot) if others else _restart_clocks(match_id)
    seats.filter(number__in=own).update(asked_to_pause_at=None)
    return _change(match_id, paused_until=min(header.paused_until, clock.now() + RESUME_DELAY))


def resume(snapshot: Snapshot) -> Snapshot:
    """End the pause, or put its end off while a player is busy. The caller holds the match's lock."""
    header, position = snapshot.header, snapshot.position
    assert position is not None
    people = [each for seat in schedule.people_in_play(header, position) if (each := header.user_ids[seat])]
    if not header.slow and busy.claim(people):
        return _change(header.id, paused_until=clock.now() + RESUME_DELAY)
    return _restart_clocks(header.id)


def pause_bot_matches(user_ids: Collection[int]) -> None:
    """Pause the users' live matches against house bots, because the site has a seat for them elsewhere."""
    for seat in busy.against_bots(user_ids).order_by("match"):
        match, snapshot = play.lock(seat.match_id), reader.load(seat.match_id)
        if match.status == Status.PLAYING and not match.ranked and snapshot.position:
            for number in schedule.people_in_play(snapshot.header, snapshot.position):
                match.seats.filter(number=number).update(asked_to_pause_at=clock.now())
                paused = _change(match.pk, paused_until=clock.now() + LONGEST_PAUSE)
                _tell(paused, [number], Notice.BOT_MATCH_PAUSED)


def _tell(snapshot: Snapshot, seats: Collection[int], notice: Notice) -> None:
    """Give these seats a notice. Only in a slow match may they be away, and need a push or a mail."""
    header = snapshot.header
    people = [header.user_ids[seat] for seat in seats]
    notices.tell_about_match(header.id, header.game.key, people, notice, delivered=header.slow)


def _restart_clocks(match_id: str) -> Snapshot:
    """End the pause, and give whoever is to act a full clock."""
    now = clock.now()
    Seat.objects.filter(match=match_id).update(asked_to_pause_at=None)
    return _change(match_id, paused_until=None, resumed_at=now, clock_reset_at=now, clock_reset_seq=F("seq"))


def _lock_as_player(match_id: str, user: User) -> tuple[Snapshot, set[int], set[int]]:
    """Lock the match. Return its snapshot, the user's seats, and the other seats that have a say."""
    match = play.lock(match_id)
    snapshot = reader.load(match_id)
    if not snapshot.seats_of(user.pk):
        raise moves.not_seated()
    if match.status != Status.PLAYING or snapshot.position is None:
        raise Refusal("not_playing", _("The match is not under way."), 409)
    deciding = set(schedule.people_in_play(snapshot.header, snapshot.position))
    if not (own := deciding.intersection(snapshot.seats_of(user.pk))):
        raise Refusal("not_playing", _("Only those who are still playing have a say in a pause."), 409)
    return snapshot, own, deciding - own


def _change(match_id: str, **columns: object) -> Snapshot:
    """Update the match's row and its wake-up, and tell the players.

    This raises `revision`, so a move or a timeout that is about to be stored is decided again.
    """
    row = Match.objects.filter(pk=match_id)
    row.update(revision=F("revision") + 1, **columns)
    snapshot = reader.load(match_id)
    if due := schedule.next_wake_up(snapshot):
        row.update(wake_at=due.at, wake_for=due.purpose, claimed_until=None)
    play.announce_change(match_id)
    play.notify(match_id, snapshot.header.people)
    return snapshot
