"""Coming late, sitting out, going home, and being removed."""

from datetime import datetime, timedelta

import pytest

from accounts.guests.users import create_guest
from config import clock
from games.matches.log import reader
from games.matches.models import Match
from games.nights.night import attendance
from tests.nights.evenings import MIA, ok, open_night, people, run_clock, seated_at, sit
from tests.notifications.inboxes import inbox
from tests.support.cast import api_for, at_table, browser_for, play_on, refusal, user_to_act
from tests.support.moderation import sanction

pytestmark = pytest.mark.django_db

LONG = {"game": "mia"}


def calls(user):
    return [(call["kind"], call["match"]) for call in api_for(user).get("/api/v1/calls/").json()["results"]]


def test_a_seated_player_is_called_until_they_sit_down(host, visitor):
    [match_id] = open_night(host, host, visitor).seat(1)
    assert calls(visitor) == [("seated", match_id)]
    assert [(each["kind"], each["url"]) for each in inbox(visitor)] == [("table_ready", f"/m/{match_id}/")]
    sit(match_id, visitor)
    assert (calls(visitor), inbox(visitor)) == ([], [])


def test_a_latecomer_plays_from_the_next_round(host, visitor, stranger):
    night = open_night(host, host, visitor)
    [first] = night.seat(1)
    assert ok(night.post(stranger, "join"))["my_match"] is None
    assert refusal(at_table(stranger, first, "join")) == (409, "table_full")
    night.play_round(1)
    assert stranger in seated_at(*night.seat(2))


def test_sitting_out_lasts_until_they_are_back_and_costs_no_match(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger, rounds=[MIA] * 3)
    sit(*night.seat(1))
    assert ok(night.post(stranger, "rest"))["me"]["state"] == "resting"
    assert not reader.load(*night.seat(1)).position.match_state.forfeits
    night.play_round(1)
    assert stranger not in seated_at(*night.play_round(2))
    assert stranger in seated_at(*night.join(stranger).seat(3))


def test_a_table_is_dealt_without_whoever_does_not_come_and_the_next_does_not_wait(host, time_machine):
    gone, *others = players = people(4)
    night = open_night(host, *players, rounds=[MIA] * 3)
    [match_id] = night.seat(1)
    sit(match_id, *others)
    time_machine.shift(44)
    run_clock(match_id)
    assert reader.load(match_id).status == "open"
    time_machine.shift(2)
    run_clock(match_id)
    assert (reader.load(match_id).status, set(seated_at(match_id))) == ("playing", set(others))
    assert (night.state(gone), night.get(gone)["my_match"], calls(gone)) == ("missed", None, [])
    night.play_round(1, *others)
    assert [night.points()[each.username] for each in players] == [0, 12, 6, 0]
    assert gone not in seated_at(*night.play_round(2))
    assert gone in seated_at(*night.join(gone).seat(3))


def test_the_only_one_who_comes_wins_and_with_nobody_the_round_still_ends(host, time_machine):
    night = open_night(host, *people(4), table_size=2)
    lonely, empty = night.seat(1)
    came = seated_at(lonely)[0]
    sit(lonely, came)
    time_machine.shift(46)
    for match_id in (lonely, empty):
        run_clock(match_id)
    shown = night.get()
    assert not shown["in_play"]
    assert [(row["points"], row["state"]) for row in shown["standings"]] == [(12, "in"), *[(0, "missed")] * 3]
    assert "wins without playing" in api_for(came).get(f"/api/v1/matches/{lonely}/").json()["reason_text"]


def test_leaving_before_the_deal_frees_the_table_at_once(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger)
    [match_id] = night.seat(1)
    sit(match_id, host, visitor)
    for _ in range(2):
        ok(night.post(stranger, "leave"))
    assert (reader.load(match_id).status, night.state(stranger), night.points()["stranger"]) == (
        "playing",
        "left",
        0,
    )


def test_both_leaving_closes_the_table(host, visitor):
    night = open_night(host, host, visitor)
    [match_id] = night.seat(1)
    ok(night.post(host, "leave"))
    assert calls(visitor) == [("seated", match_id)], "They can still come, and win."
    ok(night.post(visitor, "leave"))
    assert (reader.load(match_id).status, set(night.points().values())) == ("aborted", {0})


def test_leaving_a_match_forfeits_it_and_keeps_earlier_points(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger, rounds=[MIA] * 3)
    night.play_round(1, stranger, host, visitor)
    sit(match_id := night.seat(2)[0])
    ok(night.post(stranger, "leave"))
    play_on(reader.load(match_id))
    assert night.points()["stranger"] == 12
    assert stranger not in seated_at(*night.seat(3))


def test_someone_who_walks_off_costs_the_table_one_clock_and_two_short_ones(host, time_machine):
    night = open_night(host, *people(3), rounds=[LONG] * 2, clock=120)
    sit(match_id := night.seat(1)[0])
    gone, waited = user_to_act(reader.load(match_id)), []
    while not (snapshot := reader.load(match_id)).position.match_state.forfeits:
        if user_to_act(snapshot) != gone:
            play_on(snapshot, 1)
            continue
        frame = api_for().get(f"/api/v1/matches/{match_id}/").json()
        waited.append(round((datetime.fromisoformat(frame["deadline"]) - clock.now()).total_seconds(), -1))
        assert not frame["clock_reset"]
        time_machine.shift(waited[-1] + 1)
        run_clock(match_id)
    assert list(filter(None, waited)) == [120, 10, 10]
    play_on(snapshot)
    assert night.state(gone) == "missed"
    assert gone not in seated_at(*night.seat(2))


def test_one_move_gives_the_whole_clock_back(host, visitor, time_machine):
    sit(match_id := open_night(host, host, visitor, rounds=[LONG], clock=120).seat(1)[0])
    late = user_to_act(reader.load(match_id))
    time_machine.shift(121)
    run_clock(match_id)
    snapshot = reader.load(match_id)
    assert any(snapshot.position.match_state.timeouts)
    while any(snapshot.position.match_state.timeouts) or user_to_act(snapshot) != late:
        snapshot = play_on(snapshot, 1)
    assert Match.objects.get().wake_at - snapshot.position.at == timedelta(seconds=120)


def test_a_nights_table_cannot_be_paused(host, visitor):
    sit(match_id := open_night(host, host, visitor).seat(1)[0])
    assert refusal(at_table(host, match_id, "pause")) == (409, "night_match")


def test_a_removed_player_forfeits_is_told_and_stays_out_until_let_back(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger)
    sit(match_id := night.seat(1)[0])
    assert refusal(night.patch(visitor, "players/stranger", state="removed")) == (403, "not_organiser")
    shown = ok(night.patch(host, "players/stranger", state="removed"))
    assert ([each["name"] for each in shown["removed"]], night.get(visitor)["removed"]) == (["stranger"], [])
    assert len(reader.load(match_id).position.match_state.forfeits) == 1
    assert ("stranger" in night.points(), calls(stranger)) == (False, [("removed", None)])
    ok(night.post(stranger, "leave"))
    assert refusal(night.post(stranger, "join")) == (403, "removed")
    ok(night.patch(host, "players/stranger", state="left"))
    assert night.join(stranger).state(stranger) == "in"


def test_an_organiser_sits_out_someone_who_has_gone(host, visitor, stranger):
    night = open_night(host, host, visitor, stranger)
    sit(match_id := night.seat(1)[0], host, visitor)
    ok(night.patch(host, "players/stranger", state="resting"))
    assert (reader.load(match_id).status, night.state(stranger)) == ("playing", "resting")


def test_the_job_is_shared_by_name_or_by_a_link_which_a_dismissal_ends(host, visitor, stranger):
    night = open_night(host, visitor)
    assert refusal(api_for(visitor).get(f"{night.path}organisers/")) == (403, "not_organiser")
    assert browser_for(visitor).get(f"/n/{night.id}/qr.svg?organisers").status_code == 404
    ok(night.patch(host, "players/visitor", organises=True))
    key = ok(api_for(visitor).get(f"{night.path}organisers/"))["key"]
    assert (
        key not in api_for(host).get(night.path).text + browser_for(host).get(f"/n/{night.id}/screen/").text
    )
    assert refusal(night.post(stranger, "organisers", key="wröng")) == (403, "wrong_key")
    assert ok(night.post(stranger, "organisers", key=key))["me"] == {
        "username": "stranger",
        "state": "watching",
        "organiser": True,
    }
    assert list(night.points()) == ["visitor"]
    assert refusal(night.patch(stranger, "players/host", organises=False)) == (403, "founder")
    ok(night.patch(host, "players/stranger", organises=False))
    assert refusal(night.post(stranger, "organisers", key=key)) == (403, "wrong_key")
    assert refusal(night.post(stranger, "finish")) == (403, "not_organiser")


def test_the_banned_and_guests_who_sign_out_are_not_seated(host, visitor, stranger, moderator):
    guest = create_guest("Gus")
    night = open_night(host, host, visitor, stranger, guest)
    sanction(moderator, stranger, "ban")
    browser_for(guest).post("/accounts/logout/")
    assert set(seated_at(*night.seat(1))) == {host, visitor}


def test_a_full_night_takes_nobody_new_but_lets_the_resting_back(host, visitor, stranger, monkeypatch):
    monkeypatch.setattr(attendance, "MAX_PLAYERS", 2)
    night = open_night(host, host, visitor)
    ok(night.post(visitor, "rest"))
    assert refusal(night.post(stranger, "join")) == (409, "night_full")
    assert night.join(visitor).state(visitor) == "in"
