"""What a match's people must hear, as it stands now. Nothing here looks at a card or a die."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db.models import Max

from accounts import sanctions
from accounts.social import following
from config import clock
from games.matches.clocks import deadlines, pausing, schedule
from games.matches.log import reader
from games.matches.log.snapshot import Position, Snapshot
from games.matches.models import ACTIVE, SLOW_CLOCK, Match, Origin, Seat, Step
from games.notifications.models import Notification

Kind = Notification.Kind

# A warning comes with a quarter of the clock left, but no sooner than this before its end.
EARLIEST_WARNING = timedelta(days=1)


@dataclass(frozen=True)
class News:
    user_id: int
    kind: Kind
    key: str
    match_id: str | None = None
    about: int | None = None
    until: datetime | None = None
    follows_them: bool = True  # by push and mail, and not only to the inbox


@dataclass
class Bulletin:
    """All that applies, and the moments at which that will change with nobody doing anything."""

    news: list[News] = field(default_factory=list)
    changes_at: list[datetime] = field(default_factory=list)


def bulletin_of(match: Match, told: Collection[Notification]) -> Bulletin:
    """Prefetch its seats with their users, and its declines. `told` is what its people have heard."""
    bulletin = Bulletin(list(_declines(match)))
    if match.status not in ACTIVE:
        bulletin.news += _results(match) if match.started_at else _called_off(match)
        return bulletin
    if match.started_at and match.clock < SLOW_CLOCK:
        bulletin.news += _live_starts(match)
        if not match.paused_until:  # which spares most matches a replay
            return bulletin
    snapshot = reader.load(match.pk)
    if snapshot.position and not snapshot.over:
        _add_play(bulletin, match, snapshot, snapshot.position, told)
    elif not snapshot.over:
        bulletin.news += _before_the_deal(match, snapshot)
    bulletin.changes_at += [news.until for news in bulletin.news if news.until]
    return bulletin


def has_result_to_tell(match: Match) -> bool:
    """Whoever plays only bots on a live clock has seen the end."""
    return match.clock >= SLOW_CLOCK or len(_people(match)) > 1


def invitation_kind(match: Match) -> Kind:
    offered_again = match.origin != Origin.CHALLENGE or Match.objects.filter(rematch=match).exists()
    return Kind.REMATCH if offered_again else Kind.CHALLENGE


def _people(match: Match) -> dict[int, Seat]:
    seats = match.seats.all()
    return {seat.user_id: seat for seat in seats if seat.user_id}


def _news(match: Match, user_id: int, kind: Kind, *marks: object, until: datetime | None = None) -> News:
    return News(user_id, kind, "-".join(map(str, (kind.value, match.pk, *marks))), match.pk, until=until)


def _declines(match: Match) -> Iterator[News]:
    for decline in match.declines.all():
        # A block withdraws the invitation, and neither is told of that.
        if match.host_id and not sanctions.blocked_pairs([match.host_id, decline.user_id]):
            news = _news(match, match.host_id, Kind.DECLINED, decline.pk)
            yield replace(news, about=decline.pk, follows_them=_is_awaited(match))


def _is_awaited(match: Match) -> bool:
    """Whether people may have left the site while they wait for it."""
    return match.clock >= SLOW_CLOCK or match.origin == Origin.CHALLENGE


def _called_off(match: Match) -> Iterator[News]:
    know_already = {decline.user_id for decline in match.declines.all()}
    if match.host_id and match.reason in ("cancelled", "declined"):
        know_already.add(match.host_id)
    for user_id, seat in _people(match).items():
        if _is_awaited(match) and seat.present and user_id not in know_already:
            yield replace(_news(match, user_id, Kind.CALLED_OFF), follows_them=match.clock >= SLOW_CLOCK)


def _results(match: Match) -> Iterator[News]:
    for user_id in _people(match) if has_result_to_tell(match) else ():
        yield replace(_news(match, user_id, Kind.RESULT), follows_them=match.clock >= SLOW_CLOCK)


def _live_starts(match: Match) -> Iterator[News]:
    """A live table's turns are told only on its own socket, which a program must know to open."""
    for user_id, seat in _people(match).items():
        if seat.user and seat.user.is_bot:
            yield _news(match, user_id, Kind.STARTED)


def _before_the_deal(match: Match, snapshot: Snapshot) -> Iterator[News]:
    header, people = snapshot.header, _people(match)
    until, full = deadlines.deadline(header).at, all(player.present for player in header.players)
    for user_id, seat in people.items():
        if seat.present:
            if full and len(people) > 1 and (seat.holds_deal or (seat.away_since and not header.slow)):
                yield _news(match, user_id, Kind.TABLE_READY, until=until)
        elif match.origin == Origin.QUEUE:
            yield _news(match, user_id, Kind.PAIRING, until=until)
        elif match.origin == Origin.NIGHT:
            yield _news(match, user_id, Kind.TABLE_READY, until=until)
        elif match.host and invitation_kind(match) == Kind.REMATCH:
            # Anyone may offer a rematch, but only those who may challenge someone can make their phone ring.
            welcome = bool(seat.user and following.may_challenge(match.host, seat.user))
            yield replace(_news(match, user_id, Kind.REMATCH, until=until), follows_them=welcome)
        elif match.host:
            yield _news(match, user_id, Kind.CHALLENGE, until=until)


def _add_play(
    bulletin: Bulletin, match: Match, snapshot: Snapshot, position: Position, told: Collection[Notification]
) -> None:
    header, people = snapshot.header, _people(match)
    turns = {row.user_id: row for row in told if row.kind == Kind.YOUR_TURN}
    last_steps = _last_steps(snapshot) if header.slow else {}
    for number in schedule.people_in_play(header, position):
        user_id = header.user_ids[number]
        if user_id is None or user_id not in people:
            continue
        prompt = position.match_state.prompts[number]
        if header.slow and prompt is not None and schedule.is_on_the_clock(snapshot, number):
            deadline = deadlines.deadline(header, position, number).at
            turn = _news(match, user_id, Kind.YOUR_TURN, prompt, header.revision, until=deadline)
            if user_id in turns and _is_same_turn(turns[user_id], prompt, last_steps.get(number, 0)):
                turn = replace(turn, key=turns[user_id].key)
            _add_turn(
                bulletin, replace(turn, about=prompt), header.clock, position.match_state.timeouts[number]
            )
        elif header.slow and number not in last_steps and not header.paused_until:
            bulletin.news.append(_news(match, user_id, Kind.STARTED))
        _add_pause(bulletin, match, snapshot, user_id)


def _last_steps(snapshot: Snapshot) -> dict[int | None, int]:
    steps = Step.objects.filter(match=snapshot.header.id, seq__lte=snapshot.seq)
    return dict(steps.values_list("seat").annotate(Max("seq")))


def _is_same_turn(told: Notification, prompt: int, own_last_step: int) -> bool:
    """A turn may have many decisions. It goes on if they have not moved, or their move opened this one."""
    return own_last_step == prompt or own_last_step <= (told.about or 0)


def _add_turn(bulletin: Bulletin, turn: News, seconds: int, timeouts: int) -> None:
    assert turn.until is not None
    bulletin.news.append(turn)
    warn_at = turn.until - min(timedelta(seconds=seconds / 4), EARLIEST_WARNING)
    if clock.now() < warn_at:
        bulletin.changes_at.append(warn_at)
    else:
        bulletin.news.append(replace(turn, kind=Kind.CLOCK, key=f"clock-{turn.key}-{timeouts}"))


def _add_pause(bulletin: Bulletin, match: Match, snapshot: Snapshot, user_id: int) -> None:
    """The end of a slow match's pause is told as a new turn."""
    seats, until = _people(match), schedule.paused_until(snapshot)
    asked = [seat.asked_to_pause_at for seat in seats.values() if seat.asked_to_pause_at]
    wants_it = seats[user_id].asked_to_pause_at is not None
    if snapshot.header.slow:
        if asked and not until and not wants_it:
            bulletin.news.append(_news(match, user_id, Kind.PAUSE, f"{min(asked).timestamp():.0f}"))
    elif until and clock.now() < until - pausing.NOTICE:
        bulletin.changes_at.append(until - pausing.NOTICE)
    elif until and wants_it:
        bulletin.news.append(_news(match, user_id, Kind.RESUMING, f"{until.timestamp():.0f}", until=until))
