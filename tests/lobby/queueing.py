"""Using the queue through the API, and moving its clock."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.lobby.matchmaking import run_queue
from games.lobby.models import NoShow, Ticket
from games.matches.setup import seating
from tests.support.cast import api_for
from tests.support.ticks import wake_now

QUEUE = "/api/v1/queue/"


def enter(user, games=("mia",), max_players=2):
    return api_for(user).post(QUEUE, {"games": games, "max_players": max_players})


def poll(user):
    return api_for(user).get(QUEUE).json()


def leave(user):
    return api_for(user).delete(QUEUE).json()


def wait(seconds, *, polling=True):
    """That long goes by for every ticket, and then the queue runs."""
    span = timedelta(seconds=seconds)
    seen_at = timezone.now() if polling else F("seen_at") - span
    Ticket.objects.update(queued_at=F("queued_at") - span, seen_at=seen_at)
    run_queue()


def paired(*users):
    """Returns the id of their match, of which each has been told."""
    for user in users:
        assert enter(user, max_players=len(users)).status_code == 200
    wait(5)
    [match_id] = {poll(user)["match"] for user in users}
    assert match_id
    return match_id


def dealt(*users):
    match_id = paired(*users)
    return [seating.join(match_id, user) for user in users][-1]


def run_the_clock_out(match_id):
    """The match's next deadline passes."""
    wake_now(match_id, due_by=timezone.now() + timedelta(days=2))


def serve_out_bans():
    NoShow.objects.exclude(banned_until=None).update(banned_until=timezone.now())


def minutes_banned(user):
    response = enter(user)
    if response.status_code == 200:
        leave(user)
        return 0
    assert (response.status_code, response.json()["code"]) == (403, "queue_ban")
    return round(int(response["Retry-After"]) / 60 / 10) * 10
