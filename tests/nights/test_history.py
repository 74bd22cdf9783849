"""A night's earlier rounds are read once, and again only when their results change."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from games.matches import endings
from games.nights.results import fixtures
from tests.nights.evenings import MIA, ok, open_night, people
from tests.ratings.shortcuts import void

pytestmark = pytest.mark.django_db


def after_rounds(count, host, *players):
    night = open_night(host, *players, rounds=[MIA] * (count + 1))
    played = [night.play_round(number + 1, *players) for number in range(count)]
    endings.settle()
    return night, played


def test_reading_or_joining_costs_the_same_after_many_rounds_as_after_two(host, monkeypatch):
    players, made, table_type = people(4), [], fixtures.FixtureResult
    monkeypatch.setattr(fixtures, "FixtureResult", lambda *row: made.append(row) or table_type(*row))

    def cost(rounds):
        night, _ = after_rounds(rounds, host, *players)
        monkeypatch.setattr("games.nights.results.history._kept", {})
        ok(night.post(players[0], "rest"))
        made.clear()
        with CaptureQueriesContext(connection) as queries:
            night.join(players[0]).get(players[1])
        return len(made), len(queries)

    assert cost(8) == cost(2)


def test_an_earlier_round_follows_a_voiding_and_a_guest_who_signs_in(host, visitor, stranger):
    guest = create_guest()
    night, [[first], *_] = after_rounds(3, host, guest, visitor)
    assert night.points() == {guest.username: 36, "visitor": 0}
    void([first])
    assert night.points() == {guest.username: 24, "visitor": 0}
    hand_over(guest, stranger)
    assert night.points() == {"stranger": 24, "visitor": 0}
