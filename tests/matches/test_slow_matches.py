"""Pausing, and remembering how far each player has looked."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import pausing
from games.matches.log import reader
from games.matches.models import Match, WakeFor
from games.matches.presenters import listing
from games.operations.rebuilding import rebuild_match
from tests.support.cast import api_for, at_table, browser_for, play_on, refusal, start_match, user_to_act
from tests.support.ticks import wake_now

DAY = 86_400


def frame_of(user, match_id):
    return api_for(user).get(f"/api/v1/matches/{match_id}/").json()


def left_until(moment):
    return round((datetime.fromisoformat(moment) - timezone.now()).total_seconds())


def run_clocks(match_id):
    wake_now(match_id)


@pytest.fixture(autouse=True)
def _time_stands_still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def paused(*users, clock=60):
    match_id = start_match(*users, game="mia", rules={}, clock=clock).header.id
    for user in users:
        at_table(user, match_id, "pause")
    return match_id, user_to_act(reader.load(match_id))


def test_it_takes_everyone_who_still_plays_to_pause_and_anyone_to_say_no(host, visitor, stranger):
    match_id = start_match(host, visitor, stranger, "easy", game="mia").header.id
    for _ in range(2):
        asked = at_table(host, match_id, "pause").json()
    assert (asked["want_pause"], len(asked["pause_waits_for"]), asked["paused_until"]) == (
        [asked["seat"]],
        2,
        None,
    )
    assert at_table(visitor, match_id, "resume").json()["want_pause"] == []
    at_table(stranger, match_id, "resign")
    assert refusal(at_table(stranger, match_id, "pause")) == (409, "not_playing")
    assert at_table(visitor, match_id, "pause").json()["paused_until"] is None
    assert left_until(at_table(host, match_id, "pause").json()["paused_until"]) == 30 * DAY


def test_a_rated_match_an_open_table_and_a_spectator_cannot_pause(host, visitor, stranger):
    rated = start_match(host, visitor, ranked=True).header.id
    waiting = api_for(host).post("/api/v1/matches/", {"game": "mia", "seats": ["me", "open"]}).json()["id"]
    assert refusal(at_table(host, rated, "pause")) == (409, "rated_match")
    assert refusal(at_table(host, waiting, "pause")) == (409, "not_playing")
    assert at_table(stranger, rated, "pause").status_code == 403


def test_nothing_moves_in_a_pause_and_a_whole_clock_follows_it(host, visitor, time_machine):
    match_id, mover = paused(host, visitor, clock=DAY)
    time_machine.shift(5 * DAY)
    run_clocks(match_id)
    frame = frame_of(mover, match_id)
    assert (frame["seq"], frame["prompt"], frame["legal"], frame["deadline"]) == (1, None, [], None)
    assert refusal(at_table(mover, match_id, "actions", prompt=1, action={"type": "roll"})) == (409, "paused")
    assert rebuild_match(match_id, check=True) == []
    for _ in range(2):
        at_table(host, match_id, "resume")
    frame = frame_of(mover, match_id)
    assert (frame["prompt"], left_until(frame["deadline"]), frame["clock_reset"]) == (1, DAY, False)
    assert Match.objects.get().wake_at == timezone.now() + timedelta(days=1)


def test_on_a_live_clock_the_others_get_notice_unless_they_are_ready_too(host, visitor, time_machine):
    waited_out, agreed = (paused(host, visitor)[0] for _ in range(2))
    for match_id in (waited_out, agreed):
        assert (
            left_until(at_table(host, match_id, "resume").json()["paused_until"])
            == pausing.RESUME_DELAY.seconds
        )
    assert at_table(visitor, agreed, "resume").json()["paused_until"] is None
    at_table(visitor, agreed, "resign")
    time_machine.shift(pausing.RESUME_DELAY.seconds + 1)
    run_clocks(waited_out)
    frame = frame_of(host, waited_out)
    assert (frame["seq"], frame["paused_until"], left_until(frame["deadline"])) == (1, None, 60)


def test_a_forgotten_pause_ends_by_itself(host, visitor, time_machine):
    match_id, _ = paused(host, visitor, clock=DAY)
    time_machine.shift(30 * DAY + 1)
    run_clocks(match_id)
    assert left_until(frame_of(host, match_id)["deadline"]) == DAY


def test_a_bot_waits_in_a_pause_and_resigning_still_works(host):
    snapshot = start_match(host, "easy", game="mia", rules={})
    while not snapshot.header.players[snapshot.position.match_state.to_act[0]].level:
        snapshot = play_on(snapshot, 1)
    match_id = snapshot.header.id
    at_table(host, match_id, "pause")
    wake_now(match_id, WakeFor.BOT)
    assert reader.load(match_id).seq == snapshot.seq
    ended = at_table(host, match_id, "resign").json()
    assert (ended["status"], ended["paused_until"]) == ("finished", None)


def test_the_page_knows_how_far_i_have_looked_on_any_device(host, visitor, stranger):
    snapshot = start_match(host, visitor, game="mia", rules={}, clock=DAY)
    match_id, mover = snapshot.header.id, user_to_act(snapshot)
    other = visitor if mover == host else host

    def seen(user):
        return browser_for(user).get(f"/m/{match_id}/").context["seen"]

    play_on(snapshot, 2)
    assert (seen(mover), seen(other), seen(stranger)) == (3, 0, None)
    for sent, kept in ((2, 2), (1, 2), (999, 3)):
        assert at_table(other, match_id, "seen", seq=sent).status_code == 204
        assert seen(other) == kept


def test_slow_matches_do_not_crowd_live_ones_off_the_home_page(host, visitor, monkeypatch, time_machine):
    monkeypatch.setattr(listing, "LISTED", 2)
    ids = []
    for clock in (60, DAY, DAY):
        ids.append(start_match(host, visitor, game="mia", clock=clock).header.id)
        time_machine.shift(1)
    assert [table["id"] for table in api_for().get("/api/v1/tables/").json()["live"]] == [ids[0], ids[2]]
