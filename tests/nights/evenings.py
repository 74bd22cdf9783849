"""Nights and clubs for tests that use the database."""

from datetime import timedelta

from accounts.models import User
from config import clock
from games.matches import endings, moves, play
from games.matches.log import reader
from games.matches.models import Match
from games.matches.setup import seating
from games.nights import staff
from games.nights.models import Night
from games.nights.night import programme, timers
from tests.support.cast import api_for, person
from tests.support.ticks import wake_now

MIA = {"game": "mia", "rules": {"lives": 1}}
SHITHEAD = {"game": "shithead"}


def people(count, prefix="player"):
    return [person(f"{prefix}{number}") for number in range(count)]


class Place:
    """A night or a club, by way of its routes."""

    def __init__(self, kind, key):
        self.id, self.path = key, f"/api/v1/{kind}/{key}/"

    def post(self, user, route, **body):
        return api_for(user).post(f"{self.path}{route}/", body)

    def patch(self, user, route="", **body):
        return api_for(user).patch(f"{self.path}{route}/".replace("//", "/"), body)

    def get(self, user=None, query=""):
        return ok(api_for(user).get(self.path + query))

    def join(self, *users):
        for user in users:
            ok(self.post(user, "join"))
        return self

    def points(self, query=""):
        return {row["username"]: row["points"] for row in self.get(query=query)["standings"]}


class Evening(Place):
    def __init__(self, night_id, organiser=None):
        super().__init__("nights", night_id)
        self.organiser = organiser

    def seat(self, number):
        return ok(self.post(self.organiser, "next", round=number))["tables"]

    def play_round(self, number, *order):
        """Every table ends with its players in this order."""
        tables = self.seat(number)
        for match_id in tables:
            sit(match_id)
            end_in_order(match_id, order)
        return tables

    def state(self, user):
        return self.get(user)["me"]["state"]

    def run_timers(self):
        endings.settle()
        while Night.objects.filter(pk=self.id, wake_at__lte=clock.now()).exists():
            timers.wake(self.id)
        return self.get()


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def open_night(organiser, *players, rounds=(MIA, MIA), **terms):
    made = ok(api_for(organiser).post("/api/v1/nights/", {"name": "Thursday", "rounds": rounds, **terms}))
    return Evening(made["id"], organiser).join(*players)


def found_club(owner, *members, name="The Regulars"):
    return Place("clubs", ok(api_for(owner).post("/api/v1/clubs/", {"name": name}))["id"]).join(*members)


def schedule(hours=1, rounds=1, **terms):
    programmed = [programme.new_round("mia") for _ in range(rounds)]
    terms.setdefault("starts_at", clock.now() + timedelta(hours=hours))
    return Evening(staff.schedule(programmed, name="The Cup", **terms).pk)


def seated_at(match_id):
    return list(User.objects.filter(seats__match=match_id).order_by("seats__chair"))


def sit(match_id, *users):
    for user in users or seated_at(match_id):
        seating.join(match_id, user)


def run_clock(match_id):
    """As the tick would, once the time has come."""
    wake_now(match_id)


def end_in_order(match_id, order):
    """With no forfeit, which would score nothing. Only the seats' rows have this order, not the log."""
    if not reader.load(match_id).over:
        play.play(match_id, moves.time_called)
    seats = Match.objects.get(pk=match_id).seats
    for place, user in enumerate([user for user in order if seats.filter(user=user).exists()], 1):
        seats.filter(user=user).update(place=place)
