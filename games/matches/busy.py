"""Who is busy on a live clock. Whatever would start another clock for a person asks here first.

A person is busy while they are still in a live match with other people, and while the queue or a night holds
a seat for them. A match against house bots alone does not count, because it can be paused instead. A bot
account is never busy, since a program can play many matches at once.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from config.db.connections import lock_rows
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import NO_CLOCK, SLOW_CLOCK, Origin, Seat, Status

_COMPANY = Exists(Seat.objects.filter(match=OuterRef("match"), user__isnull=False).exclude(pk=OuterRef("pk")))
_HELD = Q(match__status=Status.OPEN, match__origin__in=(Origin.QUEUE, Origin.NIGHT))


def among(user_ids: Collection[int], besides: Q | None = None) -> set[int]:
    """Return those of these users who are busy. The seats that match `besides` do not count."""
    seats = _live_seats(user_ids).filter(_HELD | Q(_COMPANY, match__status=Status.PLAYING))
    rows = list((seats.exclude(besides) if besides else seats).values_list("user", "match", "number"))
    dealt = reader.load_many({match_id for _user, match_id, seat in rows if seat is not None})
    return {user_id for user_id, match_id, seat in rows if seat is None or _is_in(dealt[match_id], seat)}


def claim(user_ids: Collection[int], besides: Q | None = None) -> set[int]:
    """Do what `among` does, and stop anyone else from seating these users until the transaction ends.

    Take this lock after those of the queue, a club, a night or the table that is to be dealt.
    """
    lock_rows(User.objects.filter(pk__in=user_ids))
    return among(user_ids, besides)


def plays_people_at(game: str, user_id: int) -> bool:
    """Return whether the user, or someone they look after, is still in a match of this game with others.

    Unlike being busy, this holds on any clock, and for a bot account too.
    """
    own = Seat.objects.unfinished().filter(
        user__in=User.objects.filter(Q(pk=user_id) | Q(managed_by=user_id))
    )
    rows = list(
        own.filter(_COMPANY, match__game=game, match__status=Status.PLAYING).values_list("match", "number")
    )
    dealt = reader.load_many({match_id for match_id, _seat in rows})
    return any(seat is not None and _is_in(dealt[match_id], seat) for match_id, seat in rows)


def against_bots(user_ids: Collection[int]) -> QuerySet[Seat]:
    """Return these users' seats in live matches that have no other person."""
    return _live_seats(user_ids).filter(~_COMPANY, match__status=Status.PLAYING)


def _live_seats(user_ids: Collection[int]) -> QuerySet[Seat]:
    seats = Seat.objects.unfinished().filter(user__in=user_ids, user__is_bot=False)
    live = seats.filter(match__clock__gt=NO_CLOCK, match__clock__lt=SLOW_CLOCK)
    return live.filter(match__paused_until=None, match__failures=0)


def _is_in(snapshot: Snapshot, seat: int) -> bool:
    """Return whether the seat still has turns to come. It has none once it is out or has forfeited."""
    return (
        not snapshot.over
        and snapshot.position is not None
        and seat in snapshot.position.match_state.contenders
    )
