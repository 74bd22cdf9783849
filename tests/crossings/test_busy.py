"""Nobody is put on two live clocks, and nobody loses a place without being told."""

from datetime import timedelta

import pytest

from accounts.guests.users import create_guest
from config import clock
from config.site.models import Site
from games.lobby.models import NoShow
from games.matches import busy, moves, play
from games.matches.clocks import pausing
from games.matches.clocks.heartbeats import HeartbeatRecorder
from games.matches.log import reader
from games.matches.models import Match, Outage
from games.matches.setup import dealing
from tests.lobby.queueing import enter, paired, poll, run_the_clock_out, wait
from tests.nights.evenings import end_in_order, ok, open_night, people, schedule, seated_at, sit
from tests.notifications.inboxes import texts
from tests.support.cast import (
    api_for,
    at_table,
    challenge,
    person,
    play_on,
    refusal,
    start_match,
    user_to_act,
)
from tests.support.ticks import wake_now

pytestmark = pytest.mark.django_db

LONG = {"game": "mia", "rules": {"lives": 6}}


def accepted(host, other, **terms):
    return ok(at_table(other, ok(challenge(host, other, **terms))["id"], "join"))


def banners(user):
    return [call["text"] for call in api_for(user).get("/api/v1/calls/").json()["results"]]


def test_only_a_running_live_match_with_other_people_makes_someone_busy(host, visitor, stranger):
    engine = person("engine", is_bot=True)
    start_match(host, "easy")
    start_match(host, visitor, clock=3600)
    assert not busy.among([host.pk])
    match_id = start_match(host, visitor, stranger, engine).header.id
    at_table(stranger, match_id, "resign")
    assert busy.among([host.pk, visitor.pk, stranger.pk, engine.pk]) == {host.pk, visitor.pk}
    for user in (host, visitor, engine):
        at_table(user, match_id, "pause")
    assert not busy.among([host.pk, visitor.pk])


def test_a_ticket_is_held_during_a_rated_challenge_and_keeps_its_place(host, visitor, stranger):
    enter(host)
    match_id = accepted(visitor, host, ranked=True)["id"]
    enter(stranger)
    wait(90)
    assert [(poll(user)["status"], poll(user)["held"]) for user in (host, stranger)] == [
        ("waiting", True),
        ("waiting", False),
    ]
    at_table(visitor, match_id, "resign")
    wait(1)
    assert (poll(host)["status"], NoShow.objects.count()) == ("paired", 0)


def test_a_silent_ticket_is_kept_while_its_owner_plays_and_its_loss_is_told(host, visitor, stranger):
    HeartbeatRecorder().beat(0, 0)
    Outage.objects.all().delete()
    enter(host)
    accepted(visitor, host)
    enter(stranger)
    wait(300, polling=False)
    assert (host.tickets.count(), stranger.tickets.count()) == (1, 0)
    assert texts(stranger) == ["You left the ranked queue, because no page of the site was open."]


@pytest.mark.parametrize("seated_by", ["queue", "night", "challenge"])
def test_a_match_against_bots_is_paused_when_the_site_seats_its_player(host, visitor, seated_by):
    match_id = start_match(host, "easy").header.id
    if seated_by == "night":
        open_night(host, host, visitor).seat(1)
    else:
        (paired if seated_by == "queue" else accepted)(host, visitor)
    assert Match.objects.get(pk=match_id).paused_until
    assert "Your match of Shithead against bots was paused for another match." in texts(host)
    assert ok(at_table(host, match_id, "resume"))["paused_until"] is None


def test_a_challenge_waits_for_whoever_is_playing_and_is_dealt_afterwards(host, visitor, stranger):
    waiting = ok(challenge(host, stranger))["id"]
    playing = accepted(host, visitor)["id"]
    assert ok(at_table(stranger, waiting, "join"))["status"] == "open"
    assert refusal(at_table(host, waiting, "start")) == (409, "player_busy")
    dealing.deal_to_those_now_free()
    assert reader.load(waiting).status == "open"
    at_table(visitor, playing, "resign")
    dealing.deal_to_those_now_free()
    assert reader.load(waiting).status == "playing"


def test_an_ordinary_table_waits_for_a_pairing_but_not_for_another_ordinary_table(host, visitor, stranger):
    assert [start_match(host, visitor).status for _ in range(2)] == ["playing"] * 2
    paired(stranger, person("rival"))
    assert start_match(stranger, person("friend")).status == "open"


def test_a_pause_does_not_end_while_a_player_is_in_another_match(host, visitor, stranger, time_machine):
    match_id = start_match(host, visitor).header.id
    for user in (host, visitor):
        at_table(user, match_id, "pause")
    other = accepted(stranger, visitor)["id"]
    at_table(host, match_id, "resume")
    for still_paused in (True, False):
        time_machine.shift(pausing.RESUME_DELAY.seconds + 1)
        wake_now(match_id)
        assert bool(Match.objects.get(pk=match_id).paused_until) == still_paused
        at_table(stranger, other, "resign")


def test_a_round_leaves_out_whoever_is_playing_and_tells_them_before_and_after(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger, rounds=[LONG] * 3)
    night.play_round(1, host, visitor, stranger)
    elsewhere = accepted(person("rival"), stranger)["id"]
    assert "If round 2 of “Thursday” starts while you are in another match, you miss that round." in banners(
        stranger
    )
    assert [row["username"] for row in night.get()["standings"] if row["busy"]] == ["stranger"]
    assert stranger not in seated_at(*night.play_round(2, host, visitor))
    assert "Round 2 of “Thursday” started without you, because you were in another match." in texts(stranger)
    at_table(stranger, elsewhere, "resign")
    assert stranger in seated_at(*night.seat(3))


def test_a_tournament_waits_for_its_second_player_to_finish(host, visitor, stranger, time_machine):
    cup = schedule(hours=0).join(host, visitor)
    elsewhere = accepted(stranger, visitor)["id"]
    assert cup.run_timers()["round"] == 0
    at_table(stranger, elsewhere, "resign")
    time_machine.shift(3)
    assert cup.run_timers()["round"] == 1


def test_a_seat_at_a_night_holds_a_ticket(host, visitor, stranger):
    enter(host)
    open_night(host, host, visitor).seat(1)
    enter(stranger)
    wait(90)
    assert poll(host)["held"]


def test_someone_who_timed_out_of_a_table_that_still_plays_is_asked_if_they_are_back(host, time_machine):
    night = open_night(host, *people(3), rounds=[LONG] * 2)
    sit(match_id := night.seat(1)[0])
    night.run_timers()
    gone = user_to_act(reader.load(match_id))
    while not (snapshot := reader.load(match_id)).position.match_state.forfeits:
        run_the_clock_out(match_id) if user_to_act(snapshot) == gone else play_on(snapshot, 1)
    assert (snapshot.status, night.state(gone)) == ("playing", "missed")
    time_machine.shift(31)
    night.run_timers()
    assert banners(gone) == ["You missed your table at “Thursday”, so you sit out until you are back."]

    night.join(gone)
    play.play(match_id, moves.time_called)
    assert (night.state(gone), banners(gone)) == ("in", [])
    assert gone in seated_at(*night.seat(2))


def test_someone_who_never_sat_down_is_told_once(host, time_machine):
    *came, absent = people(3)
    night = open_night(host, *came, absent)
    sit(match_id := night.seat(1)[0], *came)
    night.run_timers()
    time_machine.shift(48)
    wake_now(match_id)
    for _ in range(2):
        night.run_timers()
        end_in_order(match_id, came)
    assert texts(absent) == ["You missed your table at “Thursday”, so you sit out until you are back."]


@pytest.mark.parametrize("present", [1, 2])
def test_those_who_came_score_as_level_when_time_is_called_before_the_deal(host, present):
    players = people(3)
    night = open_night(host, *players)
    sit(night.seat(1)[0], *players[:present])
    rows = ok(night.post(host, "time", round=1, now=True))["standings"]
    assert [(row["points"], row["wins"]) for row in rows] == [(6, 0)] * present + [(0, 0)] * (3 - present)


def test_a_guest_is_told_and_not_seated_once_guests_are_off(host, visitor):
    guest = create_guest("Sam")
    night = open_night(host, host, visitor, guest)
    Site.objects.update_or_create(pk=1, defaults={"guests": False})
    assert set(seated_at(*night.play_round(1, host, visitor))) == {host, visitor}
    night.seat(2)
    assert texts(guest) == ["You have no seat at “Thursday”, because it now takes an account to play."]


def test_once_a_clock_has_run_out_the_rest_of_the_turn_is_played_at_once(time_machine):
    snapshot = start_match(*people(3), game="tenthousand", preset="zilch", rules={}, clock=30)
    match_id, gone, started = snapshot.header.id, user_to_act(snapshot), clock.now()
    time_machine.shift(31)
    for _ in range(50):
        wake_now(match_id)
    snapshot = reader.load(match_id)
    assert snapshot.seq > 2
    assert user_to_act(snapshot) != gone
    assert sorted(snapshot.position.match_state.timeouts) == [0, 0, 1]
    assert Match.objects.get(pk=match_id).wake_at > started + timedelta(seconds=60)
