"""Flags pairs of players who seem to be farming ratings.

Only results count as evidence. No IP address is stored, since a whole pub shares one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations, groupby
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.matches.endings import EndHandler
from games.matches.models import Match, Seat, Status
from games.moderation import reports
from games.moderation.models import Outcome, Report

WINDOW = timedelta(days=14)


QUICK_SECONDS = 90
QUICK_STEPS = 12
QUICK_FORFEITS = 3

ONE_SIDED_MEETINGS = 12
ONE_SIDED_SHARE = 0.9

Pair = frozenset[int]


@dataclass(frozen=True)
class Meeting:
    match_id: str
    ahead: int | None  # the id of the player who placed higher
    quick_forfeit: bool


def suspicion(meetings: Collection[Meeting]) -> tuple[int, str] | None:
    """Return who gained and why it looks arranged, or None if this pair's meetings look normal."""
    leaders = Counter(meeting.ahead for meeting in meetings if meeting.ahead is not None)
    if not leaders:
        return None
    (gainer, wins), total = leaders.most_common(1)[0], len(meetings)
    quick = sum(meeting.quick_forfeit for meeting in meetings)
    if quick >= QUICK_FORFEITS and 2 * quick >= total:
        return gainer, f"{quick} of these {total} ranked meetings ended in a quick forfeit."
    if total >= ONE_SIDED_MEETINGS and wins >= ONE_SIDED_SHARE * total:
        return gainer, f"The same player came out ahead in {wins} of these {total} ranked meetings."
    return None


def look_for_farming(matches: Sequence[Match]) -> None:
    """Check the recent rated meetings between the players of these matches."""
    since = timezone.now() - WINDOW
    rated = [
        each
        for each in matches
        if each.ranked and each.status == Status.FINISHED and each.ended_at and each.ended_at >= since
    ]
    if players := {seat.user_id for match in rated for seat in match.seats.all() if seat.user_id}:
        _look_among(players)


LOOK_FOR_FARMING = EndHandler("farming", look_for_farming)


def _look_among(players: set[int]) -> None:
    by_pair: defaultdict[Pair, list[Meeting]] = defaultdict(list)
    for pair, meeting in _recent_meetings(players):
        by_pair[pair].append(meeting)
    judged = Report.meetings.through.objects.filter(match__ended_at__gte=timezone.now() - WINDOW).exclude(
        report__outcome=Outcome.OPEN
    )
    judged = judged.filter(report__partner__in=players)
    seen = {
        (frozenset(pair), match_id)
        for *pair, match_id in judged.values_list("report__case__subject", "report__partner", "match")
    }
    for pair, meetings in by_pair.items():
        fresh = [meeting for meeting in meetings if (pair, meeting.match_id) not in seen]
        if found := suspicion(fresh):
            _flag(pair, *found, {meeting.match_id for meeting in fresh})


def _recent_meetings(players: set[int]) -> Iterator[tuple[Pair, Meeting]]:
    now = timezone.now()
    rated = Match.objects.filter(ranked=True, status=Status.FINISHED, voiding=None)
    seats: Iterable[Any] = (
        Seat.objects.filter(user__in=players, user__deleted_at=None)
        .filter(match__in=rated.filter(ended_at__gte=now - WINDOW))
        .order_by("match_id")
        .values_list(
            "match_id",
            "user_id",
            "place",
            "forfeit",
            "match__seq",
            "match__started_at",
            "match__ended_at",
            named=True,
        )
    )
    for match_id, table in groupby(seats, key=lambda seat: seat.match_id):
        for first, second in combinations(sorted(table, key=lambda seat: seat.place), 2):
            seconds = (first.match__ended_at - first.match__started_at).total_seconds()
            quick = seconds <= QUICK_SECONDS or first.match__seq <= QUICK_STEPS
            ahead = first.user_id if first.place < second.place else None
            forfeited = bool(second.forfeit) and not first.forfeit
            yield frozenset((first.user_id, second.user_id)), Meeting(match_id, ahead, quick and forfeited)


@transaction.atomic
def _flag(pair: Pair, gainer_id: int, grounds: str, match_ids: set[str]) -> None:
    """Raise a flag, or add to the pair's open one."""
    users = User.objects.in_bulk(pair)
    for user_id in sorted(pair):
        reports.lock_cases(users[user_id])
    flags = Report.objects.filter(case__subject__in=pair, partner__in=pair)
    if flags.exclude(outcome=Outcome.OPEN).filter(meetings__in=match_ids).exists():
        return  # it was decided a moment ago
    flag = flags.filter(outcome=Outcome.OPEN).first()
    if flag is None:
        gainer, (partner_id,) = users[gainer_id], pair - {gainer_id}
        flag = reports.open_case(gainer).reports.create(
            reason=Report.Reason.FARMING, partner_id=partner_id, subject_name=gainer.display_name
        )
    flag.text = grounds
    flag.save(update_fields=["text"])
    flag.meetings.set(Match.objects.filter(pk__in=match_ids))
