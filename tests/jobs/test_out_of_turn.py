"""Playing out of turn on the site: the offer, the race, the bots' timing and who is left out."""

from datetime import timedelta
from functools import cache
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.engine import arena, referee
from games.jobs.wake_ups import wake
from games.matches import moves, play
from games.matches.clocks import outages, schedule
from games.matches.log import reader
from games.matches.models import Match, Step
from games.rules import bots
from games.rules.shithead.game import GAME
from games.rules.shithead.heuristics import burns
from tests.nights.evenings import SHITHEAD, ok, people
from tests.real_games.test_shared_phone import shared_table
from tests.support.cast import api_for, dealing_from, person, play_on, start_match
from tests.support.ticks import claim_due

pytestmark = pytest.mark.usefixtures("db", "wait")

JUMP = {"type": "jump_in", "cards": ["5C"]}


@cache
def way_to_a_jump(*, burning):
    """A seed, and the steps after which one seat may jump in while another is to act."""
    players = [arena.named_player(GAME, "default")] * 3
    for seed in map(arena.seed_from, map(str, range(100))):
        steps = []
        for step, match in arena.play(GAME, GAME.read_rules(3, "lively"), players, seed):
            steps.append(step)
            offers = {seat: jumps for seat in range(3) if (jumps := match.out_of_turn(seat))}
            for seat, jumps in offers.items():
                view = GAME.view(match.state, seat)
                if len(offers) == 1 and view.stock_count and burns(view, jumps[-1].cards) == burning:
                    return seed, steps[1:], seat, match.to_act[0]
    raise LookupError


def table(*, burning=True, jumper=None, mover=None):
    """Returns the match's id, and the users who may jump in, must act and only wait. Each may be a bot."""
    seed, steps, *seats = way_to_a_jump(burning=burning)
    seats.append(3 - sum(seats))
    cast = [jumper or person("jumper"), mover or person("mover"), person("other")]
    chairs = [cast[seats.index(seat)] for seat in range(3)]
    with (
        dealing_from(seed),
        patch(
            "games.matches.setup.dealing.draw_seats", return_value=[*map([cast[2], *cast[:2]].index, chairs)]
        ),
    ):
        snapshot = start_match(cast[2], *cast[:2], game="shithead", preset="lively", rules={}, clock=30)
    for step in steps:
        move = referee.act(snapshot.position.match_state, step.seat, step.action, snapshot.chance())
        snapshot = moves.after(snapshot, move)
        assert play.store(snapshot)
    return snapshot.header.id, *cast


def frame(user, match_id, query=""):
    return ok(api_for(user).get(f"/api/v1/matches/{match_id}/{query}"))


def send(user, shown, action=None, **more):
    body = {"prompt": shown["prompt"], "action": action or shown["legal"][-1], **more}
    return api_for(user).post(f"/api/v1/matches/{shown['id']}/actions/", body, format="json")


def tick():
    for claim in claim_due(timezone.now()):
        wake(claim)


def latest_action():
    return Step.objects.latest("seq").action["type"]


def test_only_the_seat_that_may_jump_in_is_told_and_it_gets_no_clock():
    match_id, jumper, mover, other = table()
    own, movers, others = (frame(user, match_id) for user in (jumper, mover, other))
    assert (own["prompt"], {action["type"] for action in own["legal"]}) == (own["seq"], {"jump_in"})
    assert (own["to_act"], own["deadline"]) == ([movers["seat"]], movers["deadline"])
    assert (others["prompt"], others["legal"], others["interruptible"]) == (None, [], True)


@pytest.mark.parametrize("first", [0, 1], ids=["the jump", "the move"])
def test_the_first_to_be_stored_wins_and_the_other_is_stale_however_often_it_comes(first):
    match_id, *racers, _ = table()
    shown = [frame(user, match_id) for user in racers]
    assert send(racers[first], shown[first]).status_code == 200
    for user, its_frame in zip(racers, shown, strict=True):
        answer = send(user, its_frame)
        assert (answer.status_code, answer.json()["code"]) == (409, "stale_prompt")
    assert reader.load(match_id).seq == shown[0]["seq"] + 1


def test_an_added_card_costs_the_seat_to_act_neither_its_move_nor_its_clock(wait):
    match_id, jumper, mover, _ = table(burning=False)
    before = frame(mover, match_id)
    wait(10)
    ok(send(jumper, frame(jumper, match_id)))
    after = frame(mover, match_id)
    assert (after["prompt"], after["deadline"]) == (before["prompt"], before["deadline"])
    assert send(mover, before).status_code == 200


def test_the_clock_never_jumps_in_for_anyone(wait):
    table()
    wait(30)
    tick()
    assert (Step.objects.latest("seq").source, latest_action() != "jump_in") == ("timeout", True)


def test_nobody_jumps_in_during_a_pause():
    match_id, *users = table()
    offered = frame(users[0], match_id)
    for user in users:
        ok(api_for(user).post(f"/api/v1/matches/{match_id}/pause/"))
    assert frame(users[0], match_id)["legal"] == []
    assert send(users[0], offered).json()["code"] == "paused"


def test_a_bot_that_is_to_act_leaves_time_to_jump_in_after_each_step_even_with_no_delay_set(wait):
    match_id, jumper, *_ = table(burning=False, mover="medium")
    wait(2)
    tick()
    seq = ok(send(jumper, frame(jumper, match_id)))["seq"]
    outages.restart_clocks("restart", Match.objects.all())  # this wakes every match early
    wait(2)
    tick()
    assert reader.load(match_id).seq == seq
    wait(0.2)
    tick()
    assert reader.load(match_id).seq == seq + 1


def test_a_bot_that_was_thinking_while_someone_added_a_card_waits_again(wait):
    match_id, jumper, *_ = table(burning=False, mover="hard")

    def think(*turn):
        ok(send(jumper, frame(jumper, match_id)))
        return bots.choose(turn[0], turn[1], "easy", 0)

    wait(3)
    [claim] = claim_due(timezone.now())
    wake(claim, think)
    assert latest_action() == "jump_in"
    assert Match.objects.get().wake_at == timezone.now() + schedule.TIME_TO_JUMP_IN


def test_a_bot_jumps_in_after_a_delay_like_a_persons_and_only_once(wait):
    match_id, *_ = table(jumper="hard")
    seq = reader.load(match_id).seq
    assert timedelta(seconds=1.2) <= Match.objects.get().wake_at - timezone.now() <= timedelta(seconds=2)
    wait(2)
    [claim] = claim_due(timezone.now())
    wake(claim)
    wake(claim)
    assert (reader.load(match_id).seq, latest_action()) == (seq + 1, "jump_in")


def test_a_person_who_moves_first_beats_the_bots_jump(wait):
    match_id, _, mover, _ = table(jumper="hard")
    wait(2)
    [claim] = claim_due(timezone.now())
    seq = ok(send(mover, frame(mover, match_id)))["seq"]
    wake(claim)
    assert reader.load(match_id).seq == seq


def test_only_seats_with_a_phone_of_their_own_are_offered_a_jump():
    ann, ben = people(2)
    _, match_id = shared_table(ann, ben, first=SHITHEAD | {"preset": "lively", "rules": {"table_cards": 6}})
    snapshot, own = reader.load(match_id), frame(ben, match_id)["seat"]
    while not (match := snapshot.position.match_state).interruptible or own in match.to_act:
        snapshot = play_on(snapshot, steps=1)
    with patch.object(type(GAME), "out_of_turn", return_value=[GAME.read_action(JUMP)]):
        assert frame(ben, match_id)["legal"] == [JUMP]
        for seat in set(frame(ann, match_id)["seats"]) - set(match.to_act):
            shown = frame(ann, match_id, f"?seat={seat}")
            assert (shown["prompt"], shown["legal"]) == (None, [])
            assert send(ann, shown | {"prompt": shown["seq"]}, JUMP, seat=seat).status_code == 409
