from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.engine.messages import Resign
from games.jobs.tick import LEASE
from games.jobs.wake_ups import wake
from games.matches import endings, moves, play
from games.matches.clocks import heartbeats
from games.matches.log import reader
from games.matches.models import MAX_FAILURES, Match, Step, WakeFor
from games.matches.presenters.frames import frame_for
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.rules import find_game
from tests.support.cast import play_on, start_match, user_to_act
from tests.support.ticks import claim_due, wake_now

pytestmark = pytest.mark.usefixtures("wait")


def tick():
    claims = claim_due(timezone.now())
    for claim in claims:
        wake(claim)
    return len(claims)


def sources():
    return list(Step.objects.filter(seq__gt=1).order_by("seq").values_list("source", flat=True))


def at_a_bots_turn(host, level="easy"):
    snapshot = start_match(host, level, game="mia", rules={})
    return snapshot if snapshot.header.players[0].level else play_on(snapshot, steps=2)


def test_the_default_action_is_played_at_the_deadline_and_not_before(host, visitor, wait):
    start_match(host, visitor, clock=30)
    wait(29.9)
    assert tick() == 0
    wait(0.1)
    assert tick() == 1
    assert sources() == ["timeout"]


@pytest.mark.parametrize("second", ["00.000000", "09.999999", "10.000000", "59.500000"])
def test_a_match_is_due_from_its_very_moment_wherever_that_falls(host, visitor, second):
    start_match(host, visitor)
    moment = datetime.fromisoformat(f"2030-01-01T23:59:{second}Z")
    Match.objects.update(wake_at=moment)
    assert [Match.objects.due(moment - timedelta(microseconds=early)).count() for early in (1, 0)] == [0, 1]


def test_what_is_due_is_found_by_an_index_and_no_other_match_is_read(host, visitor):
    start_match(host, visitor)
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")  # or so few rows would be scanned
    assert "match_due" in Match.objects.due(timezone.now()).order_by("wake_at").explain()
    if connection.vendor == "sqlite":  # it has no statistics to go by
        assert "match_unsettled" in endings.unsettled().order_by("ended_at").explain()


def test_three_timeouts_in_a_row_forfeit(host, visitor, wait):
    snapshot = start_match(host, visitor, game="mia", rules={})
    while tick() or not reader.load(snapshot.header.id).over:
        wait(30)
    table = reader.load(snapshot.header.id).position.match_state
    assert [forfeit.cause for forfeit in table.forfeits] == ["timeouts"]
    assert table.end.places[table.forfeited[0]] == 2


def test_play_starts_at_the_deadline_when_one_player_never_confirms_the_swap(host, visitor, wait):
    snapshot = start_match(host, visitor, preset="hostel")
    wait(20)
    play_on(snapshot, steps=1)
    wait(10)
    tick()
    assert sources() == ["player", "timeout"]
    assert len(reader.load(snapshot.header.id).position.match_state.to_act) == 1


def test_a_resignation_does_not_give_the_player_to_act_more_time(host, visitor, stranger, wait):
    snapshot = start_match(host, visitor, stranger, game="mia")
    wait(20)
    later = play.play(snapshot.header.id, moves.resignation(snapshot.header.user_ids[2]))
    assert frame_for(later, None).deadline == frame_for(snapshot, None).deadline


def test_a_move_beats_a_timeout_that_was_already_claimed(host, visitor, wait):
    snapshot = start_match(host, visitor)
    wait(30)
    (claim,) = claim_due(timezone.now())
    play_on(snapshot, steps=1)
    wake(claim)
    assert sources() == ["player"]


def test_a_bot_pauses_and_moves_once_however_often_its_task_runs(host, wait, settings):
    settings.TAPROOM_BOT_DELAY = 2
    seq = at_a_bots_turn(host).seq
    wait(1)
    assert tick() == 0
    wait(2)
    (claim,) = claim_due(timezone.now())
    wake(claim)
    wake(claim)
    assert Match.objects.get().seq == seq + 1
    assert sources()[-1] == "bot"


def test_a_lost_task_is_claimed_again(host, wait):
    at_a_bots_turn(host)
    claims = claim_due(timezone.now())
    assert claims
    assert claim_due(timezone.now()) == []
    wait(LEASE.seconds + 1)
    assert [claim.match_id for claim in claim_due(timezone.now())] == [claim.match_id for claim in claims]


@pytest.mark.parametrize(
    "think", [lambda *_: 1 / 0, lambda *_: find_game("mia").read_action({"type": "concede"})]
)
def test_a_bot_that_fails_plays_the_default_action(host, think):
    snapshot = at_a_bots_turn(host, "hard")
    game, table = snapshot.header.game, snapshot.position.match_state
    wake_now(snapshot.header.id, WakeFor.HARD_BOT, think=think)
    played = reader.load(snapshot.header.id).position.step.action
    assert played == game.default_action(game.view(table.state, table.to_act[0]))


def test_bots_finish_at_once_when_the_last_person_has_left(host, settings):
    settings.TAPROOM_BOT_DELAY = 60
    match_id = start_match(host, "hard", "hard", game="mia").header.id
    assert play.play(match_id, moves.resignation(host.pk)).position.step.action == Resign()
    while tick():
        pass
    assert Match.objects.get().status == "finished"


def test_one_host_with_many_hard_bots_slows_only_their_own(host, visitor, stranger, wait):
    def table(owner, level):
        match_id = at_a_bots_turn(owner, level).header.id
        Match.objects.filter(pk=match_id).update(host=owner)
        wait(1)
        return match_id

    crowded = [table(host, "hard") for _ in range(10)]
    modest, cheap = table(visitor, "hard"), [table(host, "easy"), table(stranger, "medium")]
    assert [claim.match_id for claim in claim_due(None, [WakeFor.BOT])] == cheap
    claims = claim_due(None, [WakeFor.HARD_BOT])
    assert {claim.match_id for claim in claims} == {*crowded[:2], modest}
    assert claim_due(None, [WakeFor.HARD_BOT]) == []
    wake(claims[0])
    assert [claim.match_id for claim in claim_due(None, [WakeFor.HARD_BOT])] == [crowded[2]]


def test_a_table_that_nobody_joins_expires(host, wait):
    match_id = seating.open_table(Terms("mia"), [host, None], host=host).header.id
    wait(seating.JOIN_WITHIN - 1)
    assert tick() == 0
    wait(1)
    tick()
    frame = frame_for(reader.load(match_id), host.pk)
    assert (frame.status, frame.reason) == ("aborted", "expired")
    assert tick() == 0


def test_a_restart_after_the_deadline_costs_nobody_their_clock(host, visitor, wait):
    snapshot = start_match(host, visitor, clock=30)
    wait(500)
    heartbeats.HeartbeatRecorder().beat(0, 0)
    tick()
    frame = frame_for(reader.load(snapshot.header.id), user_to_act(snapshot).pk)
    assert (frame.seq, frame.clock_reset, (frame.deadline - timezone.now()).seconds) == (1, True, 30)
    wait(30)
    tick()
    assert sources() == ["timeout"]
    assert not frame_for(reader.load(snapshot.header.id), None).clock_reset


def test_a_match_whose_rules_raise_is_set_aside_and_can_still_be_aborted(host, visitor, wait, monkeypatch):
    broken, sound = start_match(host, visitor).header.id, start_match(host, visitor, game="mia").header.id
    monkeypatch.setattr(find_game("shithead"), "evolve", lambda *_: 1 / 0)
    wait(30)
    for _ in range(MAX_FAILURES):
        assert tick()
        wait(3)
    assert tick() == 0
    assert Match.objects.get(pk=broken).failures == MAX_FAILURES
    assert Match.objects.get(pk=sound).seq > 1
    play.abort(broken, "moderator")
    assert Match.objects.get(pk=broken).status == "aborted"
