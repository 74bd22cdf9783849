import pytest
from msgspec.structs import replace

from games.engine import referee
from games.engine.errors import IllegalAction
from games.engine.match_state import Source, apply, replay
from games.engine.messages import FIRST_FORMAT, Ended, Forfeited, Resign, StoodIn, TimedOut
from games.engine.observation import narrate, observe
from games.engine.places import places_by, with_forfeits
from games.engine.scripts import Script, ScriptedChance
from tests.engine.race import GAME as RACE, Throw, Wait


class Match:
    """Played from words such as "0:throw 1:timeout 2:resign"."""

    def __init__(self, seats, turns="", dice=(1,) * 50, goal=12):
        self.chance = ScriptedChance(Script(game="race", players=seats, dice=list(dice)))
        rules = RACE.read_rules(seats, overrides={"goal": goal})
        step, self.match_state = referee.start(RACE, rules, seats, self.chance, FIRST_FORMAT)
        self.steps = [step]
        self.play(turns)

    def play(self, turns):
        actions = {"throw": Throw(), "wait": Wait(), "resign": Resign()}
        for seat, word in (turn.split(":") for turn in turns.split()):
            if word == "timeout":
                step, self.match_state = referee.time_out(self.match_state, int(seat), self.chance)
            else:
                step, self.match_state = referee.act(self.match_state, int(seat), actions[word], self.chance)
            self.steps.append(step)


def test_the_deal_is_step_one_and_stores_the_expanded_rules():
    (deal,) = Match(2, goal=7).steps
    assert (deal.seq, deal.source, deal.events[0].rules) == (1, Source.HOUSE, {"goal": 7})


@pytest.mark.parametrize("turn", ["1:throw", "1:timeout", "2:throw", "-1:throw", "-2:throw"])
def test_only_the_seat_that_is_waited_on_may_act(turn):
    with pytest.raises(IllegalAction, match="not your turn"):
        Match(2, turn)


@pytest.mark.parametrize("turn", ["1:throw", "1:resign", "1:timeout"])
def test_nothing_follows_the_end(turn):
    match = Match(2, "0:throw", goal=1)
    assert match.match_state.end == Ended((1, 2), "one_left")
    with pytest.raises(IllegalAction, match="over"):
        match.play(turn)


def test_a_prompt_lasts_through_other_seats_steps():
    match = Match(3, "0:throw")
    assert match.match_state.prompts == (None, 2, None)
    match.play("2:resign")
    assert (match.match_state.seq, match.match_state.prompts) == (3, (None, 2, None))


def test_a_timeout_plays_the_default_action():
    step = Match(2, "0:timeout").steps[-1]
    assert (step.source, step.action, step.events[0]) == (Source.TIMEOUT, Throw(), TimedOut(0))


def test_the_third_timeout_in_a_row_is_a_forfeit():
    match = Match(2, "0:timeout 1:wait " * 2 + "0:timeout")
    step = match.steps[-1]
    assert (step.source, step.action) == (Source.TIMEOUT, Resign())
    assert step.events == (Forfeited(0, "timeouts"), Ended((2, 1), "forfeit"))


def test_acting_starts_the_count_of_timeouts_again():
    match = Match(2, "0:timeout 1:wait " * 2 + "0:wait 1:wait " + "0:timeout 1:wait " * 2)
    assert match.match_state.forfeits == ()


def test_a_forfeited_seat_plays_on_within_the_step_that_reaches_it():
    match = Match(3, "1:resign 0:wait", dice=[4])
    assert StoodIn(1) in match.steps[-1].events
    assert (match.match_state.to_act, match.match_state.state.squares) == ((2,), (0, 4, 0))


def test_a_forfeited_seat_is_last_even_if_it_goes_out_first():
    match = Match(3, "0:resign 1:throw", dice=[6, 6], goal=6)
    assert match.match_state.state.home == (0, 1)
    assert match.match_state.end.places == (3, 1, 2)


def test_the_first_to_forfeit_is_last():
    assert Match(4, "2:resign 3:resign 1:resign").match_state.end == Ended((1, 2, 4, 3), "forfeit")


@pytest.mark.parametrize("turns", ["0:throw 0:resign", "2:resign 2:resign"])
def test_whoever_is_out_cannot_forfeit(turns):
    with pytest.raises(IllegalAction, match="already out"):
        Match(3, turns, goal=1)


def test_a_seat_that_went_out_keeps_its_place_when_another_forfeits():
    assert Match(3, "0:throw 1:resign", goal=1).match_state.end == Ended((1, 3, 2), "forfeit")


def test_the_match_ends_on_the_standings_after_five_thousand_actions():
    match = Match(2, "0:wait 1:throw " + "0:wait 1:wait " * 2498 + "0:wait")
    assert match.match_state.end is None
    match.play("1:wait")
    assert match.match_state.end == Ended((2, 1), "action_cap")


def test_an_aborted_match_has_no_places():
    step = referee.abort(1, "voided")
    match_state = apply(RACE, Match(2).match_state, step)
    assert (match_state.end, match_state.to_act) == (Ended(None, "voided"), ())
    assert narrate(RACE, observe(RACE, step.events, None)) == ["The match was aborted."]


def test_the_log_tells_of_timeouts_forfeits_and_the_winner():
    match = Match(2, "0:timeout 1:resign", dice=[3])
    events = [event for step in match.steps for event in step.events]
    lines = narrate(RACE, observe(RACE, events, None))
    assert lines == ["{0} ran out of time.", "{0} threw a 3.", "{1} resigned.", "{0} won."]


def test_replay_needs_neither_the_rules_nor_the_dice(monkeypatch):
    match = Match(3, "0:throw 1:timeout 0:resign 2:throw")
    monkeypatch.delattr(type(RACE), "decide")
    assert list(replay(RACE, match.steps))[-1] == match.match_state


def test_a_log_with_a_gap_is_refused():
    steps = Match(2, "0:throw 1:throw").steps
    with pytest.raises(ValueError, match="Step 3 cannot follow step 1"):
        list(replay(RACE, [steps[0], steps[2]]))


def test_a_log_from_a_later_version_is_refused():
    (deal,) = Match(2).steps
    with pytest.raises(ValueError, match="later version"):
        apply(RACE, None, replace(deal, events=(replace(deal.events[0], format=99),)))


def test_tied_seats_share_the_better_place():
    assert places_by([(5,), (1,), (5,), (9,)]) == (2, 1, 2, 4)


def test_seats_knocked_out_earlier_move_up_past_a_forfeit():
    assert with_forfeits((1, 2, 3, 4), [0]) == (4, 1, 2, 3)
