"""Making a move from synchronous code: a request, a task or a command. Sockets go through `Room`."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.signals import CALLS_CHANGED, announce_calls
from config import clock, pubsub
from config.refusal import Refusal
from games.engine import referee
from games.engine.match_state import Source
from games.engine.messages import Ended, Resign
from games.matches.log import reader
from games.matches.log.append import PendingStep, append, pending_step
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, NotificationCheck, Seat, Status
from games.matches.moves import Proposal, match_over

# These are pub/sub topics. The first one's payload is {match id: [seq, revision]}. Null in place of the
# version tells listeners to read the match again.
MATCHES_CHANGED = "matches_changed"
# This topic stays within the process. It tells the embedded tick that a bot is to act at once.
BOT_DUE = "bot_due"

ATTEMPTS = 20


def too_busy() -> Refusal:
    return Refusal("busy", _("The table kept changing under that move. Send it again."), 409)


def play(match_id: str, propose: Proposal) -> Snapshot:
    """Decide a move, store it and announce it, trying again if the match changes meanwhile.

    Raises Refusal if the move is not allowed.
    """
    for _attempt in range(ATTEMPTS):
        proposed = propose(reader.load(match_id))
        if store(proposed):
            return proposed
    raise too_busy()


def store(proposed: Snapshot) -> bool:
    """Append the snapshot's last step. Return False if the match has changed since it was read."""
    entry = pending_step(proposed)
    if not append([entry]):
        return False
    if entry.step.source is Source.TIMEOUT and isinstance(entry.step.action, Resign):
        # The append notes forfeits only at the end, but a night must ask at once whether its player is back.
        Seat.objects.filter(match=entry.match_id, number=entry.step.seat).update(forfeit="timeouts")
    transaction.on_commit(lambda: after_commit(proposed, entry))
    pubsub.publish(MATCHES_CHANGED, {entry.match_id: proposed.version}, about=entry.match_id)
    return True


def after_commit(snapshot: Snapshot, entry: PendingStep) -> None:
    """Cache the position of a step that was just committed, and prompt any bot or banner that it affects."""
    assert snapshot.position is not None
    reader.remember(entry.match_id, snapshot.position)
    if entry.wake_up and entry.wake_up.at <= entry.at:
        pubsub.publish_locally(BOT_DUE, None)
    if entry.end or entry.step.source is Source.TIMEOUT or isinstance(entry.step.action, Resign):
        _refresh_banners(snapshot.header.people)


def _refresh_banners(people: list[int]) -> None:
    """Tell these users' pages to fetch their banners again. A match against bots alone has no banner.

    This may run on the event loop, so it avoids `pubsub.publish`, which uses the database connection.
    """
    if len(people) > 1:
        pubsub.publish_locally(CALLS_CHANGED, people)
        pubsub.publish_remotely(CALLS_CHANGED, people)


def announce_change(match_id: str) -> None:
    """Tell the processes that serve this match to read it again, once the transaction commits."""
    pubsub.publish(MATCHES_CHANGED, {match_id: None}, about=match_id)


def notify(match_id: str, user_ids: Iterable[int | None]) -> None:
    """Have the match's notifications worked out again, and refresh these users' banners."""
    NotificationCheck.objects.create(match_id=match_id)
    announce_calls(user_ids)


def lock(match_id: str) -> Match:
    """Return the match's row, locked against every other writer until the transaction ends."""
    match = Match.objects.select_for_update(no_key=True).filter(pk=reader.check_id(match_id)).first()
    if match is None:
        raise reader.no_such_match()
    return match


@transaction.atomic
def abort(match_id: str, reason: str) -> None:
    """End a match with no result. This replays nothing, so it works even if the game's code raises."""
    match, now = lock(match_id), clock.now()
    if match.status == Status.OPEN:
        Match.objects.filter(pk=match_id).update(
            status=Status.ABORTED, reason=reason, ended_at=now, wake_at=None, revision=match.revision + 1
        )
    elif match.status == Status.PLAYING:
        step = referee.abort(match.seq, reason)
        append([PendingStep(match_id, match.revision, step, now, end=Ended(None, reason))])
    else:
        raise match_over()
    announce_change(match_id)
    notify(match_id, match.seats.values_list("user", flat=True))
