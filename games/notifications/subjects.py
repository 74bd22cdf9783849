"""The subjects that a socket may watch. `games.realtime.watching` explains how they are used."""

import re
from collections import defaultdict

import msgspec
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social.following import followed_by
from config.refusal import Refusal
from games.analysis.models import Analysis
from games.lobby.matchmaking import active_tickets
from games.lobby.models import Ticket
from games.lobby.tickets import queue_sizes
from games.matches.log import reader
from games.matches.models import Seat
from games.matches.presenters.listing import tables_for
from games.nights.listing import nights_for
from games.notifications.banners import calls_for
from games.realtime.client import Client
from games.realtime.watching import Subject

UserIds = set[int | None]


def _signed_in(user_ids: UserIds) -> list[int]:
    return [user_id for user_id in user_ids if user_id is not None]


def _user(user_id: int | None) -> User | None:
    return User.objects.filter(pk=user_id).first() if user_id else None


def _followed(user_id: int | None) -> object:
    return {"results": followed_by(user) if (user := _user(user_id)) else []}


def _tables(user_ids: UserIds) -> dict[int | None, object]:
    """Return the public tables, with the version of each of the user's own unfinished matches."""
    public = msgspec.Raw(msgspec.json.encode(tables_for(None)))
    seats = Seat.objects.unfinished().filter(user__in=_signed_in(user_ids)).order_by("match")
    own: defaultdict[int | None, list[object]] = defaultdict(list)
    for user_id, *version in seats.values_list("user", "match", "match__seq", "match__revision"):
        own[user_id].append(version)
    return {user_id: (public, own[user_id]) for user_id in user_ids}


def _nights(user_ids: UserIds) -> dict[int | None, object]:
    return {user_id: nights_for(user_id) for user_id in user_ids}


def _follows(user_ids: UserIds) -> dict[int, object]:
    followers = User.objects.filter(pk__in=_signed_in(user_ids), follows__isnull=False).distinct()
    return {user.pk: followed_by(user) for user in followers}


def _calls(user_ids: UserIds) -> dict[int, object]:
    """Return each user's calls and their tickets, since a pairing changes only the ticket."""
    return {
        user.pk: (
            msgspec.to_builtins(calls_for(user)) | {"now": None},
            list(Ticket.objects.filter(user=user).order_by("pk").values_list("pk", "match")),
        )
        for user in User.objects.filter(pk__in=_signed_in(user_ids))
    }


def _practice(user_ids: UserIds) -> dict[int | None, object]:
    """Return a version that changes when any analysis ends, since that may make room for the user's."""
    ended = [Analysis.objects.filter(status=each) for each in (Analysis.Status.DONE, Analysis.Status.FAILED)]
    return dict.fromkeys(user_ids, tuple(each.aggregate(Max("worked_at")) for each in ended))


def _analyses(match_ids: set[str]) -> dict[str, object]:
    rows = Analysis.objects.filter(pk__in=match_ids).values_list("pk", "status", "steps_done")
    return {match_id: version for match_id, *version in rows}


def _queue(user_ids: UserIds) -> dict[int | None, object]:
    """Return the queue's sizes with its tickets, since a page may have read them as one replaced another."""
    tickets = list(active_tickets().order_by("pk").values_list("pk", flat=True))
    return dict.fromkeys(user_ids, (queue_sizes(bots=False), tickets))


# A socket watches this one with `watch_queue`, and is sent the sizes themselves.
QUEUE = Subject(_queue, seconds=1, message=lambda name, version: {"type": name, "waiting": version[0]})

SUBJECTS = {
    "tables": Subject(_tables, seconds=4, batch=50, answer=tables_for),
    "nights": Subject(_nights, seconds=30, batch=1, answer=nights_for),
    "follows": Subject(_follows, seconds=10, batch=10, answer=_followed),
    # `calls_changed` comes at once. This makes up for one that was lost, and for calls that time brings.
    "calls": Subject(_calls, seconds=30, batch=1, answer=lambda user_id: calls_for(_user(user_id))),
    "practice": Subject(_practice, seconds=2),
    "analysis": Subject(_analyses, seconds=0.5, of_match=True),
    "match": Subject(reader.versions, seconds=2, of_match=True),
}


def watch_only(client: Client, names: object) -> None:
    """Make these the subjects that the client watches. Raises Refusal, and then changes nothing."""
    forms = {kind: f"{kind}:ID" if subject.of_match else kind for kind, subject in SUBJECTS.items()}
    if not isinstance(names, list) or not all(_form_of(name) in forms.values() for name in names):
        detail = _("A watch message needs a list 'subjects'. Choose from {choices}.")
        raise Refusal("invalid", detail.format(choices=", ".join(forms.values())))
    by_kind = {name.partition(":")[0]: name for name in names}
    for kind, subject in SUBJECTS.items():
        if kind in by_kind:
            subject.watch(client, by_kind[kind])
        else:
            subject.unwatch(client)


def _form_of(name: object) -> str | None:
    return re.sub(r":[a-zA-Z0-9]{1,32}\Z", ":ID", name) if isinstance(name, str) else None
