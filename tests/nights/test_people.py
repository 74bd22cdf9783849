"""A guest who signs up or in, and someone who takes their data or deletes it."""

import pytest

from accounts.guests.users import create_guest
from games.moderation.erasure import erase
from games.moderation.export import data_of
from games.nights.models import Club
from tests.nights.evenings import MIA, found_club, ok, open_night, seated_at, sit
from tests.support.cast import browser_for, person, refusal

pytestmark = pytest.mark.django_db

PASSWORD = "a pint of the usual"


def sign_in(guest, account):
    account.set_password(PASSWORD)
    account.save()
    answer = browser_for(guest).post("/accounts/login/", {"login": account.username, "password": PASSWORD})
    assert answer.status_code == 302


@pytest.fixture
def guest(db):
    return create_guest("Gus")


def test_points_follow_a_guest_who_signs_up(host, guest):
    club = found_club(host)
    night = open_night(host, host, guest, club=club.id)
    night.play_round(1, guest, host)
    browser_for(guest).post(
        "/accounts/signup/", {"username": "gustav", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert night.points() == club.points() == {"gustav": 12, "host": 0}


def test_points_seat_job_and_club_follow_a_guest_who_signs_in(host, visitor, guest):
    club = found_club(guest, host, visitor)
    earlier = open_night(host, host, visitor, rounds=[MIA], club=club.id)
    earlier.play_round(1, visitor, host)
    night = open_night(guest, host, guest, rounds=[MIA] * 3, club=club.id)
    night.play_round(1, guest, host)
    sit(match_id := night.seat(2)[0])
    sign_in(guest, visitor)
    assert (night.points(), club.points()) == ({"visitor": 12, "host": 0}, {"visitor": 24, "host": 0})
    assert night.get(visitor)["me"] == {"username": "visitor", "state": "in", "organiser": True}
    assert (night.get(visitor)["my_match"], club.get(visitor)["me"]) == (match_id, "owner")
    night.organiser = visitor
    night.play_round(2)
    assert set(seated_at(*night.seat(3))) == {host, visitor}


def test_nobody_scores_twice_in_a_round_by_having_been_a_guest_as_well(host, visitor, guest):
    night = open_night(host, host, visitor, guest)
    night.play_round(1, guest, visitor, host)
    sign_in(guest, visitor)
    assert night.points() == {guest.username: 12, "visitor": 6, "host": 0}
    assert set(seated_at(*night.seat(2))) == {host, visitor}


def test_signing_in_does_not_undo_a_removal(host, visitor, guest):
    night = open_night(host, visitor, guest)
    ok(night.patch(host, f"players/{guest.username}", state="removed"))
    sign_in(guest, visitor)
    assert refusal(night.post(visitor, "join")) == (403, "removed")


def test_an_export_lists_nights_and_clubs(host):
    open_night(host, host, club=found_club(host).id)
    data = data_of(host)
    assert [(each["name"], each["state"]) for each in data["nights"] + data["clubs"]] == [
        ("Thursday", "in"),
        ("The Regulars", "in"),
    ]


def test_erasure_takes_the_nickname_of_a_guest_whose_points_followed_them(host, visitor, guest):
    night = open_night(host, host, guest)
    [match_id] = night.seat(1)
    night.play_round(1, guest, host)
    sign_in(guest, visitor)
    erase(visitor)
    players = ok(browser_for(host).get(f"/api/v1/matches/{match_id}/"))["players"]
    assert {each["name"] for each in players} == {"Former player", "host"}
    assert [(row["name"], row["points"]) for row in night.get()["standings"]] == [
        ("Former player", 12),
        ("host", 0),
    ]


def test_erasure_keeps_the_others_points_and_leaves_no_name_and_nobody_waiting(host, visitor):
    leaver = person("wilhelmina")
    club, lonely = found_club(leaver, host, name="Wilhelmina’s lot"), found_club(leaver)
    night = open_night(leaver, leaver, host, visitor, club=club.id, name="Night at WILHELMINA’s")
    night.play_round(1, leaver, host, visitor)
    sit(night.seat(2)[0], host, visitor)
    erase(leaver)
    assert [(row["name"], row["points"]) for row in club.get()["standings"]] == [
        ("Former player", 12),
        ("host", 6),
        ("visitor", 0),
    ]
    assert "wilhelmina" not in f"{night.get()} {club.get(host)}".lower()
    assert (night.get()["seats"][0]["status"], club.get(host)["me"]) == ("playing", "owner")
    assert not Club.objects.filter(key=lonely.id).exists()
