"""Scorecards and players with no phone, for tests that use the database."""

from accounts.models import User
from tests.friends.tables import open_table
from tests.nights.evenings import ok
from tests.support.cast import api_for


class Card:
    def __init__(self, card_id, scorer):
        self.id, self.scorer, self.path = card_id, scorer, f"/api/v1/scorecards/{card_id}/"

    def get(self, user=None, query=""):
        return ok(api_for(user).get(self.path + query))

    def post(self, user=None, **entry):
        return api_for(user or self.scorer).post(f"{self.path}entries/", {"seq": self.get()["seq"], **entry})

    def enter(self, user=None, **entry):
        return ok(self.post(user, **entry))

    def turns(self, *points):
        return [self.enter(points=each) for each in points][-1]

    def rank(self, *usernames, by=None):
        """Enter this finishing order. It may name others too."""
        players = self.get()["players"]
        order = [each for each in usernames if each in players]
        return self.enter(by, places=[order.index(each) + 1 for each in players])


def add(place, manager, *names):
    answers = [ok(place.post(manager, "players", name=name)) for name in names]
    return [User.objects.get(username=each["username"]) for each in answers]


def real_table(host, *others, names=(), game="tenthousand", preset="classic", club=None, **rules):
    """Return a friends' table, and the scorecard of its first game."""
    first = {"game": game, "preset": preset, "rules": rules, "real": True}
    table = open_table(host, *others, first=first, club=club)
    add(table, host, *names)
    return table, Card(table.ask(), host)
