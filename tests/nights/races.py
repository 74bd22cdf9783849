"""Every pair of operations on one club and its night, run against each other on PostgreSQL.

The first stops once it holds its first lock. The second then runs until it ends or has to wait, and the
first goes on. That is the order of events in which two locks taken in different orders deadlock.
"""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from uuid import uuid4

from django.db import connection

from accounts.guests.browsers import hand_over
from accounts.guests.managed import issue_link, take_over
from accounts.guests.users import create_guest
from accounts.models import UserEvent
from accounts.models.sanction import Kind
from config import clock
from config.refusal import Refusal
from games.lobby.matchmaking import run_queue
from games.lobby.models import Ticket
from games.matches.models import ACTIVE, Match, Seat
from games.matches.setup import challenges, leaving, seating
from games.matches.setup.terms import Terms
from games.moderation.discipline import Penalty, impose
from games.moderation.erasure import erase
from games.nights import end_handler, staff
from games.nights.clubs import membership, ownership
from games.nights.friends import commands as friends
from games.nights.models import Club, Night, Scorecard
from games.nights.night import attendance, commands, managed, programme, timers
from games.nights.scorecards.commands import void
from tests.support.cast import api_for, person, start_match
from tests.support.processes import PATIENCE, wait_until
from tests.support.ticks import wake_now

_LOCKS = re.compile(r"\s*(INSERT|UPDATE|DELETE)|.* FOR (NO KEY )?UPDATE", re.DOTALL)


def scene():
    """A club with a finished table, and a night that is ready for its first round."""
    number = uuid4().hex[:8]
    owner, member, newcomer = (person(f"{role}_{number}") for role in ("owner", "member", "newcomer"))
    club, guest = ownership.create(owner, "The Regulars"), create_guest()
    rounds = [programme.new_round("mia"), programme.new_round("mia")]
    night = commands.open_night(owner, "Thursday", rounds, club).pk
    for player in (owner, member, guest):
        attendance.join(night, player)
    table = start_match(member, newcomer, game="mia").header.id
    membership.count_table(club, table)
    leaving.leave(table, newcomer)
    return SimpleNamespace(**locals(), key=club.key, stop_at="nights_")


def _call(user, method, route, **body):
    response = getattr(api_for(user), method)(f"/api/v1/{route}/", body, SERVER_NAME="localhost")
    assert response.status_code in (200, 201, 204, 401, 403, 404, 409), response.content


OPERATIONS = {
    "delete the club": lambda s: _call(s.owner, "delete", f"clubs/{s.key}"),
    "rename the club": lambda s: _call(s.owner, "patch", f"clubs/{s.key}", name="The Irregulars"),
    "pass the club on": lambda s: _call(s.owner, "patch", f"clubs/{s.key}/members/{s.member}", owns=True),
    "start a season": lambda s: _call(s.owner, "post", f"clubs/{s.key}/seasons", season=2),
    "join the club": lambda s: _call(s.newcomer, "post", f"clubs/{s.key}/join"),
    "leave the club": lambda s: _call(s.owner, "post", f"clubs/{s.key}/leave"),
    "report the club": lambda s: _call(s.newcomer, "post", "reports", club=s.key, reason="name"),
    "open a table": lambda s: _call(
        s.member, "post", f"clubs/{s.key}/matches", game="mia", seats=["me", "open"]
    ),
    "offer a rematch": lambda s: _call(s.member, "post", f"matches/{s.table}/rematch"),
    "settle a table": lambda s: end_handler.review_fixtures([Match.objects.get(pk=s.table)]),
    "open a night": lambda s: _call(
        s.member, "post", "nights", name="Friday", club=s.key, rounds=[{"game": "mia"}]
    ),
    "join the night": lambda s: _call(s.newcomer, "post", f"nights/{s.night}/join"),
    "leave the night": lambda s: _call(s.member, "post", f"nights/{s.night}/leave"),
    "rename the night": lambda s: _call(s.owner, "patch", f"nights/{s.night}", name="Friday"),
    "seat a round": lambda s: _call(s.owner, "post", f"nights/{s.night}/next", round=1),
    "finish the night": lambda s: _call(s.owner, "post", f"nights/{s.night}/finish"),
    "wake the night": lambda s: timers.wake(s.night),
    "close the club": lambda s: staff.set_club_closed(s.club, True),
    "close the night": lambda s: staff.close_night(s.night),
    "sign a guest in": lambda s: hand_over(s.guest, s.newcomer),
    "erase the owner": lambda s: erase(s.owner),
    "erase a member": lambda s: erase(s.member),
}


def scene_with_offers():
    """The same, but the queue, a challenge and the night are each about to seat the member."""
    stage = scene()
    rival, challenger = (person(f"{role}_{stage.number}") for role in ("rival", "challenger"))
    Ticket.objects.all().delete()
    for user in (stage.member, rival):
        user.tickets.create(games=["mia"], max_players=2)
    stage.challenge = challenges.challenge(stage.member, Terms("mia"), [stage.member, challenger]).header.id
    stage.challenger, stage.stop_at = challenger, "matches_"
    stage.landlord = person(f"landlord_{stage.number}", is_staff=True, is_superuser=True)
    return stage


SEATINGS = {
    "pair the queue": lambda s: run_queue(),
    "accept the challenge": lambda s: _call(s.challenger, "post", f"matches/{s.challenge}/join"),
    "seat a round": OPERATIONS["seat a round"],
    "ban the member": lambda s: impose(s.landlord, s.member, Penalty(Kind.BAN, "Rudeness.")),
    "ban the owner": lambda s: impose(s.landlord, s.owner, Penalty(Kind.BAN, "Rudeness.")),
    "remove the member": lambda s: _call(
        s.owner, "patch", f"clubs/{s.key}/members/{s.member}", state="removed"
    ),
    "sign a guest in": lambda s: hand_over(s.guest, s.member),
    "erase a member": OPERATIONS["erase a member"],
}


def failures(firsts, operations=OPERATIONS, scene=scene):
    """Race each of these against every operation. Returns a sentence for each pair that went wrong."""
    with ThreadPoolExecutor(2) as threads:
        outcomes = {
            (one, other): _race(threads, scene(), operations[one], operations[other])
            for one in firsts
            for other in operations
        }
    return [f"{one}, then {other}: {outcome}" for (one, other), outcome in outcomes.items() if outcome]


def _race(threads, stage, one, other):
    stopped, go_on = threading.Event(), threading.Event()

    def stop_at_the_first_lock(execute, sql, *details):
        result = execute(sql, *details)
        if connection.in_atomic_block and _LOCKS.match(sql) and stage.stop_at in sql:
            stopped.set()
            go_on.wait(PATIENCE)
        return result

    def run(operation, wrapper=lambda execute, *details: execute(*details)):
        with suppress(Refusal), connection.execute_wrapper(wrapper):
            operation(stage)

    first = threads.submit(run, one, stop_at_the_first_lock)
    wait_until(lambda: stopped.is_set() or first.done(), every=0.002)
    second = threads.submit(run, other)
    wait_until(lambda: second.done() or _someone_waits(), every=0.002)
    go_on.set()
    if error := first.exception() or second.exception():
        return repr(error)
    club = Club.objects.filter(pk=stage.club.pk).first()
    if club and not club.members.filter(user=club.owner, user__deleted_at=None, state="in").exists():
        return "the club's owner is not a member"
    if UserEvent.objects.all().delete()[0]:
        return "a handler failed"
    if (
        Seat.objects.filter(user=stage.member, match__status__in=ACTIVE)
        .exclude(match__origin__in=("table", "challenge"), match__status="open")
        .count()
        > 1
    ):
        return "the member is on two clocks"
    return None


def _someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return bool(cursor.fetchone())


def scene_at_a_friends_table():
    """A friends' table whose countdown is running, and at which only the owner is ready."""
    stage = scene()
    stage.night = friends.open_table(stage.owner, rounds=[programme.new_round("mia")]).pk
    for player in (stage.member, stage.guest):
        attendance.join(stage.night, player)
    friends.ask_for_game(stage.night, stage.owner, 1)
    stage.game, stage.stop_at = Match.objects.get(fixture__round__night=stage.night).pk, "_"
    seating.join(stage.game, stage.owner)
    Match.objects.filter(pk=stage.game).update(join_within=0, wake_at=clock.now())
    return stage


AT_A_FRIENDS_TABLE = {
    **{
        name: OPERATIONS[name]
        for name in (
            "join the night",
            "leave the night",
            "finish the night",
            "wake the night",
            "erase a member",
        )
    },
    "sign a guest in": OPERATIONS["sign a guest in"],
    "be ready": lambda s: _call(s.member, "post", f"matches/{s.game}/join"),
    "end the countdown": lambda s: wake_now(s.game),
    "ask for the next game": lambda s: _call(s.member, "post", f"nights/{s.night}/next", round=2),
    "change the game": lambda s: _call(s.member, "post", f"nights/{s.night}/rounds", game="shithead"),
    "start a club": lambda s: _call(s.member, "post", f"nights/{s.night}/club", name="The Others"),
}


def failures_behind_a_new_club(waiters):
    """Let each of these wait for a night while it gets a club, and let a third operation follow.

    The third sees the club, so it locks that first. It deadlocks with a waiter that holds only the night.
    """
    with ThreadPoolExecutor(3) as threads:
        outcomes = {name: _race_a_new_club(threads, AT_A_FRIENDS_TABLE[name]) for name in waiters}
    return [f"{name}: {outcome}" for name, outcome in outcomes.items() if outcome]


def _race_a_new_club(threads, waiter):
    stage = scene_at_a_friends_table()

    def start(operation):
        """Run the operation until it has locked a night, has to wait, or ends."""
        stopped, go_on = threading.Event(), threading.Event()

        def stop_at_the_night(execute, sql, *details):
            result = execute(sql, *details)
            if 'UPDATE OF "nights_night"' in sql:
                stopped.set()
                go_on.wait(PATIENCE)
            return result

        def run():
            with suppress(Refusal), connection.execute_wrapper(stop_at_the_night):
                operation(stage)

        future = threads.submit(run)
        wait_until(lambda: stopped.is_set() or future.done() or _someone_waits(), every=0.002)
        return SimpleNamespace(future=future, stopped=stopped, go_on=go_on)

    founding = start(AT_A_FRIENDS_TABLE["start a club"])
    waiting = start(waiter)
    founding.go_on.set()
    founding.future.result()
    wait_until(lambda: waiting.stopped.is_set() or waiting.future.done(), every=0.002)
    third = start(OPERATIONS["wake the night"])
    waiting.go_on.set()
    third.go_on.set()
    if error := waiting.future.exception() or third.future.exception():
        return repr(error)
    if UserEvent.objects.all().delete()[0]:
        return "a handler failed"
    night = Night.objects.get(pk=stage.night)
    if stage.member.clubs_owned.exclude(pk=night.club_id).exists():
        return "the night got a second club"
    if night.attendees.filter(state="in").exclude(user__memberships__club=night.club_id).exists():
        return "a player is not a member of the club"
    return None


def scene_at_a_real_table():
    """A club's real game with one entry, at which the member looks after a player with no phone."""
    stage = scene()
    first = programme.new_round("mia", real=True)
    stage.night = friends.open_table(stage.owner, rounds=[first], club=stage.club).pk
    for player in (stage.member, stage.guest):
        attendance.join(stage.night, player)
    gran = managed.add(stage.night, stage.member, "Gran")
    stage.secret = issue_link(stage.member, gran.username)[1]
    friends.ask_for_game(stage.night, stage.owner, 1)
    stage.card, stage.stop_at = Scorecard.objects.get(round__night=stage.night).pk, "_"
    _call(stage.owner, "post", f"scorecards/{stage.card}/entries", seq=0, seat=0, lives=-1)
    return stage


AT_A_REAL_TABLE = {
    **{
        name: OPERATIONS[name]
        for name in (
            "finish the night",
            "close the club",
            "delete the club",
            "erase a member",
            "sign a guest in",
        )
    },
    "enter the result": lambda s: _call(
        s.member, "post", f"scorecards/{s.card}/entries", seq=1, places=[1, 2, 3, 4]
    ),
    "undo": lambda s: _call(s.owner, "post", f"scorecards/{s.card}/entries", seq=1, undo=True),
    "void the game": lambda s: void(s.card),
    "add a name": lambda s: _call(s.owner, "post", f"nights/{s.night}/players", name="Bo"),
    "take a name over": lambda s: take_over(s.secret, s.newcomer),
}
