"""What may be done with the cup."""

import pytest

from games.engine import referee
from games.rules.mia.ladder import WAYS
from tests.rules.mia.notation import Loaded, action, play


def test_seat_0_opens_and_can_only_roll():
    match = play(lives="6 6 6")
    assert (match.turn, match.legal) == (0, "roll")
    assert "roll to open" in match.refusal("call")
    assert "roll to open" in match.refusal("say 31")


def test_the_opener_may_announce_the_truth_or_more_or_less_and_nothing_else():
    match = play("roll 54")
    assert match.legal == "say 31..21"
    for move in ("roll 66", "call", "pass", "concede"):
        assert "must announce" in match.refusal(move)


@pytest.mark.parametrize("value", [45, 12, 0, -31, 77, 10**30])
def test_a_value_that_no_roll_has_is_refused(value):
    assert "higher die first" in play("roll 54").refusal(f"say {value}")


@pytest.mark.parametrize(
    ("doubles", "order"), [("ascending", "11 22 33 44 55 66"), ("descending", "66 55 44 33 22 11")]
)
def test_rolls_rank_as_mixed_then_doubles_then_mia(doubles, order):
    ladder = play(doubles=doubles).view().ladder
    assert " ".join(map(str, ladder)) == f"31 32 41 42 43 51 52 53 54 61 62 63 64 65 {order} 21"
    throws = [10 * max(a, b) + min(a, b) for a in range(1, 7) for b in range(1, 7)]
    assert tuple(map(throws.count, ladder)) == WAYS


def test_the_cup_goes_clockwise_past_those_who_are_out():
    assert play("roll 54, say 54", lives="6 0 0 6").turn == 3


def test_a_believer_must_match_or_beat_the_claim():
    match = play("roll 54, say 54, roll 31")
    assert match.legal == "say 54..21"
    assert match.refusal("say 53") == "You must match or beat 54."


def test_with_beat_a_believer_must_go_higher():
    match = play("roll 54, say 54, roll 54", claims="beat")
    assert match.legal == "say 61..21"
    assert match.refusal("say 54") == "You must beat 54."


def test_rolling_is_refused_when_nothing_could_be_announced():
    match = play("roll 21, say 21", lives="6 6 6", claims="beat")
    assert match.legal == "call pass"
    assert "nothing does" in match.refusal("roll 21")


def test_only_the_owner_may_announce_without_rolling():
    assert "Roll before" in play("roll 54, say 54, pass", lives="6 6 6").refusal("say 61")


def test_passing_needs_its_option():
    assert "not allowed" in play("roll 54, say 54", passing=False).refusal("pass")


@pytest.mark.parametrize(
    "way_round", ["pass, pass", "roll 31, say 54, roll 31, say 54", "roll 31, say 54, pass"]
)
def test_a_claim_that_comes_back_to_its_owner_may_be_neither_passed_nor_matched(way_round):
    match = play(f"roll 54, say 54, {way_round}", lives="6 6 6")
    assert (match.turn, match.legal) == (0, "roll call say 61..21")
    assert "cannot pass" in match.refusal("pass")
    assert "must beat 54" in match.refusal("say 54")
    assert "must beat 54" in match.then("roll 54").refusal("say 54")


def test_matching_a_claim_does_not_make_it_mine_but_beating_it_does():
    matched = play("roll 54, say 54, roll 31, say 54", lives="6 6 6")
    beaten = play("roll 54, say 54, roll 31, say 61", lives="6 6 6")
    assert (matched.state.claim.owner, beaten.state.claim.owner) == (0, 1)
    assert beaten.then("pass").legal == "roll call pass"


def test_the_owner_may_raise_on_the_dice_as_they_lie():
    assert play("roll 66, say 31, pass, say 66, call").lives == "6 5"


def test_after_a_match_the_dice_as_they_lie_are_the_matchers():
    assert play("roll 66, say 31, roll 32, say 31, say 66, call", passing=False).lives == "5 6"


def test_mia_may_be_passed_on_but_not_back_to_its_owner():
    match = play("roll 21, say 21, pass", lives="6 6 6 0")
    assert match.legal == "roll call"
    assert "passed back" in match.refusal("pass")


def test_mia_may_be_matched_back_to_its_owner_who_can_only_call_or_concede():
    assert play("roll 21, say 21, roll 31, say 21").legal == "call"
    assert play("roll 21, say 21, roll 31, say 21", concede=True).legal == "call concede"


def test_conceding_needs_its_option_and_a_claim_of_mia():
    assert "not allowed" in play("roll 21, say 21").refusal("concede")
    assert "only concede to" in play("roll 66, say 66", concede=True).refusal("concede")


@pytest.mark.parametrize(
    ("moves", "default"),
    [
        ("", "roll"),
        ("roll 21", "say 31"),
        ("roll 54, say 54", "call"),
        ("roll 54, say 54, roll 66", "say 54"),
        ("roll 66, say 54, pass", "call"),
        ("roll 66, say 54, pass, roll 66", "say 61"),
    ],
)
def test_a_timeout_rolls_to_open_announces_the_least_and_otherwise_calls(moves, default):
    match = play(moves)
    assert referee.time_out(match.match_state, match.turn, Loaded("31")).step.action == action(default)
