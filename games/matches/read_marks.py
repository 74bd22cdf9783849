"""Remembering the last step of a slow match that each player has seen, on any device."""

from django.db.models import Max

from accounts.models import User
from games.engine.match_state import Source
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Seat, Step


def note_seen(match: Match, user: User, seq: int) -> None:
    seq = min(seq, match.seq)
    match.seats.filter(user=user, seen_seq__lt=seq).update(seen_seq=seq)


def last_seen(snapshot: Snapshot, user_id: int | None) -> int | None:
    """Return the last step that the user has seen, or None unless they play in this slow match.

    A player who made a move has seen every step before it.
    """
    seat = snapshot.seat_of(user_id)
    if seat is None or not snapshot.header.slow:
        return None
    noted = Seat.objects.get(match=snapshot.header.id, number=seat).seen_seq
    moves = Step.objects.filter(match=snapshot.header.id, seat=seat, source=Source.PLAYER, seq__gt=noted)
    latest: int = moves.aggregate(latest=Max("seq", default=noted))["latest"]
    return latest
