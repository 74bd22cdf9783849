"""Reading an inbox, with the background work done first."""

from datetime import timedelta

from games.matches import endings
from games.matches.log import reader
from games.notifications.checks import run_due_checks
from games.notifications.delivery import sending
from tests.support.cast import api_for, play_on, start_match, user_to_act

DAY = 86_400


def catch_up():
    endings.settle()
    run_due_checks(lull=timedelta(0))


def deliver():
    catch_up()
    for service in set(sending.due().values_list("service", flat=True)):
        sending.send_due(service)


def inbox(user, **headers):
    catch_up()
    return api_for(user).get("/api/v1/notifications/", headers=headers).json()["results"]


def kinds(user):
    return [entry["kind"] for entry in inbox(user)]


def tally(user):
    catch_up()
    return api_for(user).get("/api/v1/calls/").json()["inbox"]


def slow_match(*users, clock=DAY):
    """A match of Mia. Returns its id, whoever is to move, and the other."""
    snapshot = start_match(*users, game="mia", rules={}, clock=clock)
    mover = user_to_act(snapshot)
    return snapshot.header.id, mover, next(user for user in users if user != mover)


def finish_turn(match_id):
    """With a check after every step, as when a person takes their time."""
    snapshot = reader.load(match_id)
    mover = user_to_act(snapshot)
    while user_to_act(snapshot) == mover:
        snapshot = play_on(snapshot, 1)
        deliver()


def texts(user, **headers):
    return [entry["text"] for entry in inbox(user, **headers)]
