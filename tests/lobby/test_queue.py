from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from accounts.guests.users import create_guest
from accounts.models import Block, Sanction
from games.lobby import tickets
from games.lobby.matchmaking import run_queue
from games.lobby.models import Ticket
from games.matches.models import Heartbeat, Match, Outage, Seat
from games.matches.setup import leaving
from games.moderation.erasure import erase
from games.moderation.export import data_of
from games.ratings.models import PlayerRating
from tests.lobby.queueing import QUEUE, dealt, enter, leave, paired, poll, wait
from tests.support.cast import api_for, person

pytestmark = pytest.mark.django_db


def serving():
    Heartbeat.objects.create(name="web", role="web", beat_at=timezone.now() + timedelta(minutes=5))


def test_two_accounts_are_paired_and_nothing_is_dealt_until_both_join(host, visitor):
    assert enter(host).json()["match"] is None
    match_id = enter(visitor).json()["match"]
    state = poll(host)
    assert (state["match"], state["status"], state["games"]) == (match_id, "paired", ["mia"])
    assert 0 <= state["join_within"] <= 20

    first = api_for(host).post(f"/api/v1/matches/{match_id}/join/").json()
    assert (first["status"], first["ranked"], first["view"]) == ("open", True, {})
    assert poll(host)["join_within"] is None
    assert api_for(visitor).post(f"/api/v1/matches/{match_id}/join/").json()["status"] == "playing"
    assert poll(host)["status"] == "playing"

    leaving.leave(match_id, host)
    assert [poll(user)["status"] for user in (host, visitor)] == ["idle", "idle"]


def test_the_seats_are_reserved(host, visitor, stranger):
    assert api_for(stranger).post(f"/api/v1/matches/{paired(host, visitor)}/join/").status_code == 409


def test_a_guest_is_invited_to_sign_up_and_a_visitor_to_sign_in():
    response = enter(create_guest())
    assert (response.status_code, response.json()["code"]) == (403, "account_required")
    assert "Sign up" in response.json()["detail"]
    assert enter(None).status_code == 401


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "games"),
        ({"games": []}, "games"),
        ({"games": "mia"}, "games"),
        ({"games": ["chess"]}, "Choose from shithead, mia, tenthousand"),
        ({"games": [{"a": None}]}, "games"),
        ({"games": ["mia"] * 500}, "games"),
        ({"games": ["mia"], "max_players": 1}, "max_players"),
        ({"games": ["mia"], "max_players": 5}, "max_players"),
    ],
)
def test_a_bad_ticket_is_refused_and_the_old_one_kept(host, body, cause):
    enter(host, ["shithead"])
    response = api_for(host).post(QUEUE, body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert poll(host)["games"] == ["shithead"]


def test_entering_again_changes_the_ticket_and_keeps_its_place(host):
    enter(host)
    wait(30)
    state = enter(host, [" Shithead", "MIA", "mia"]).json()
    assert (state["games"], Ticket.objects.count()) == (["shithead", "mia"], 1)
    assert state["waited"] >= 30


def test_entering_again_does_not_escape_a_pairing(host, visitor):
    match_id = paired(host, visitor)
    assert enter(host, ["shithead"]).json()["match"] == match_id


def test_leaving_is_harmless_and_final(host, visitor):
    enter(host)
    assert [leave(host)["status"] for _ in range(2)] == ["idle", "idle"]
    assert enter(visitor).json()["match"] is None


def test_everyone_can_see_how_many_people_are_waiting(host, visitor):
    enter(host, ["mia", "shithead"], 4)
    enter(visitor, ["mia"], 4)
    enter(person("program", is_bot=True), ["tenthousand"])

    assert poll(host)["waiting"] == {"shithead": 1, "mia": 2, "tenthousand": 0}
    games = api_for().get(f"{QUEUE}games/").json()["results"]
    assert games[1] == {"game": "mia", "preset": "classic", "clock": 30, "waiting": 2}
    assert tickets.queue_sizes()["tenthousand"] == 1


def test_ratings_keep_people_apart_only_for_a_while(host, visitor):
    PlayerRating.objects.create(user=host, game="mia", rating=2100)
    enter(host)
    assert enter(visitor).json()["match"] is None
    wait(60)
    assert poll(host)["match"]


def test_those_who_have_just_played_get_somebody_new(host, visitor, stranger):
    leaving.leave(dealt(host, visitor).header.id, host)
    tickets.enter(host, ["mia"], 2)
    Ticket.objects.create(user=visitor, games=["mia"], max_players=2)
    match_id = enter(stranger).json()["match"]
    assert set(Seat.objects.filter(match=match_id).values_list("user", flat=True)) == {host.pk, stranger.pk}


def test_bot_accounts_meet_only_each_other(host):
    enter(host)
    assert enter(person("one", is_bot=True)).json()["match"] is None
    assert enter(person("two", is_bot=True)).json()["match"]
    assert poll(host)["match"] is None


def test_a_blocked_player_is_never_paired_with_the_blocker(host, visitor, stranger):
    Block.objects.create(blocker=visitor, blocked=host)
    for user in (host, visitor, stranger):
        enter(user, max_players=4)
    wait(600)
    assert Seat.objects.count() == 2
    assert poll(stranger)["match"]


@pytest.mark.parametrize("kind", ["ban", "ranked_bar"])
def test_a_sanction_bars_the_queue_even_to_a_ticket_already_in_it(host, visitor, kind):
    enter(host)
    Sanction.objects.create(user=host, kind=kind, reason="Farming.")
    assert enter(visitor).json()["match"] is None
    refused = enter(host)
    assert refused.status_code == 403
    assert "Farming." in refused.json()["detail"]


def test_a_silent_ticket_is_passed_over_and_then_expires(host, visitor):
    serving()
    enter(host)
    wait(25, polling=False)
    assert enter(visitor).json()["match"] is None
    leave(visitor)
    wait(40, polling=False)
    assert poll(host)["status"] == "idle"


def test_polling_brings_a_silent_ticket_back(host, visitor):
    enter(host)
    wait(25, polling=False)
    poll(host)
    assert enter(visitor).json()["match"]


def test_no_ticket_expires_during_an_outage_or_just_after_it(host):
    enter(host)
    wait(600, polling=False)
    serving()
    Outage.objects.create(ended_at=timezone.now(), cause="a server started")
    run_queue()
    assert poll(host)["status"] == "waiting"


def test_a_bot_account_is_in_at_most_five_ranked_matches(db):
    host = person("engine", is_bot=True)
    for number in range(tickets.MAX_MATCHES_AT_ONCE):
        dealt(host, person(f"rival{number}", is_bot=True))
    assert enter(host).json()["code"] == "too_many_tables"


def test_a_users_tickets_are_exported_and_forgotten(host, visitor):
    match_id = paired(host, visitor)
    assert data_of(host)["queue"]["tickets"][0]["match"] == match_id
    erase(host)
    assert data_of(host)["queue"] == {"tickets": [], "lapses": []}
    assert poll(visitor)["status"] == "waiting"


def test_the_operator_sets_each_games_preset_and_clock(host, visitor, settings):
    settings.TAPROOM_RANKED_PRESETS, settings.TAPROOM_RANKED_CLOCKS = ["Shithead=School"], ["shithead=45"]
    enter(host, ["shithead"])
    match = Match.objects.get(pk=enter(visitor, ["shithead"]).json()["match"])
    assert (match.preset, match.clock, match.private) == ("school", 45, False)


@pytest.mark.parametrize(
    ("name", "entry"),
    [("PRESETS", "mia=nonesuch"), ("PRESETS", "chess=classic"), ("CLOCKS", "mia=2"), ("CLOCKS", "30")],
)
def test_bad_terms_stop_the_site_from_starting(settings, name, entry):
    setattr(settings, f"TAPROOM_RANKED_{name}", [entry])
    with pytest.raises(ImproperlyConfigured, match=f"TAPROOM_RANKED_{name}"):
        apps.get_app_config("lobby").ready()


@pytest.mark.django_db(transaction=True)
def test_racing_connections_never_seat_a_ticket_twice():
    users = [person(f"racer{number}") for number in range(12)]
    Ticket.objects.bulk_create(Ticket(user=user, games=["mia"], max_players=2) for user in users[:8])

    def race(user):
        try:
            run_queue()
            tickets.enter(user, ["mia"], 2)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(race, users * 2))
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]
