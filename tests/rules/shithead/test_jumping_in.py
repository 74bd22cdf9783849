"""Playing out of turn, under `jump_in` and `add_drawn`. The pile is written bottom first."""

from random import Random

import pytest

from games.engine import arena, referee
from games.engine.analysis import examine_steps
from games.engine.contract import Reveal
from games.engine.errors import BadRules, IllegalAction
from games.engine.match_state import MatchState, Source
from games.engine.messages import FIRST_FORMAT, LOG_FORMAT, Resign
from games.engine.observation import narrate, observe
from games.rules.shithead.actions import JumpIn
from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position, action, cards


class Table:
    """A position under the referee, with seat 0 to act."""

    def __init__(self, *seats, format=LOG_FORMAT, **options):
        state, count = Position(*seats, **{"preset": "lively", **options}).state, len(seats)
        prompts = (1, *[None] * (count - 1))
        self.match = MatchState(GAME, state.rules, count, state, prompts, (0,) * count, 1, format=format)

    def act(self, seat, move):
        self.step, self.match = referee.act(self.match, seat, move, None)
        return self

    def play(self, *moves):
        for move in moves:
            self.act(self.turn, action(move))
        return self

    def jump(self, seat, text):
        return self.act(seat, JumpIn(cards(text)))

    def refusal(self, seat, text):
        with pytest.raises(IllegalAction) as refused:
            self.jump(seat, text)
        return str(refused.value)

    def offers(self, seat):
        return [" ".join(jump.cards) for jump in self.match.out_of_turn(seat)]

    @property
    def state(self):
        return self.match.state

    @property
    def turn(self):
        return self.match.to_act[0]


def test_completing_four_burns_the_pile_and_play_goes_on_from_the_jumper():
    table = Table("KC", "QC", "5H 5S 9C JC", "AC", pile="4C 5C 5D", stock="6C")
    assert [table.offers(seat) for seat in range(4)] == [[], [], ["5H 5S"], []]
    table.jump(2, "5S 5H")
    assert (table.state.pile, table.turn, table.state.players[2].hand) == ((), 2, cards("6C 9C JC"))
    assert narrate(GAME, observe(GAME, table.step.events, None))[0] == "{2} jumped in with 5♥ 5♠."
    assert table.play("6C").turn == 3


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, "5H 5S", "It is your turn"),
        (1, "5H", "only with cards that complete four of a kind, or that you have just drawn"),
        (1, "9C", "only with the rank of the top card"),
        (1, "5H 9C", "of one rank"),
        (1, "5H 5H", "do not have another"),
        (2, "5H 5S", "not your turn"),
    ],
)
def test_a_jump_that_is_not_allowed_says_why(seat, move, reason):
    assert reason in Table("KC", "5H 5S 9C", "QC", pile="5C 5D").refusal(seat, move)


def test_a_seat_that_may_jump_in_may_do_nothing_else():
    with pytest.raises(IllegalAction, match="not your turn"):
        Table("KC", "5H 5S 9C", pile="5C 5D").act(1, action("5H 5S"))


def test_a_jump_comes_from_the_face_up_cards_only_once_the_hand_is_empty_and_never_blind():
    table = Table("KC", "9C | 5S", "| 5S | 2C", "| | 5S", pile="5C 5D 5H", packs=3)
    assert [table.offers(seat) for seat in (1, 2, 3)] == [[], ["5S"], []]


def test_the_very_top_card_counts_even_if_it_is_glass():
    table = Table("KC", "3S 9D 9H 9S", pile="9C 3C 3D 3H")
    assert table.offers(1) == ["3S"]


def test_a_jump_ends_a_threat_and_nobody_owes_more_or_fewer_turns():
    table = Table("8C 4C", "8D 4D", "KC", "8H 8S 5C 6C", powers={"8": "miss"}).play("8C", "8D")
    assert table.jump(3, "8H 8S").state.threat is None
    table = Table("8C 8D 4C", "8H 8S 5C 6C", "KC", "QC").play("8C 8D")
    table.jump(1, "8H 8S")
    assert (table.turn, [player.owed for player in table.state.players]) == (1, [0, 0, 0, 0])


def test_whoever_owes_turns_may_jump_in_and_goes_next_but_still_owes_them():
    table = Table("8C 8D 4C", "8H 8S 5C 6C", "KC", powers={"8": "miss"}).play("8C 8D", "accept")
    table.jump(1, "8H 8S")
    assert (table.turn, table.state.players[1].owed) == (1, 1)


def test_going_out_on_a_jump_asks_the_next_seat_afresh_even_if_it_was_to_act():
    table = Table("KC", "QC", "5H 5S", pile="5C 5D").jump(2, "5H 5S")
    assert (table.state.out, table.match.prompts) == ((2,), (2, None, None))


def test_a_drawn_card_is_added_with_no_power_and_leaves_the_prompt_alone():
    table = Table("8C 4C 4D", "KC", "QC", "JC", stock="8D 8H 9C").play("8C")
    prompts = table.match.prompts
    assert (table.turn, table.offers(0)) == (2, ["8D"])
    table.jump(0, "8D")
    assert (table.match.prompts, table.offers(0), table.state.players[3].owed) == (prompts, ["8H"], 0)


def test_only_as_many_copies_may_be_added_as_were_drawn():
    table = Table("5C 5D 9C", "KC", stock="5D 9D", packs=2, jump_in=False).play("5C")
    assert table.offers(0) == ["5D"]
    assert "just drawn" in table.refusal(0, "5D 5D")


def test_an_added_red_king_does_not_cancel_the_attack():
    table = Table("KS 4C 4D", "5C", stock="KH 9C", attack="kings").play("KS").jump(0, "KH")
    assert (table.state.threat.total, table.turn) == (5, 1)


def test_with_at_once_only_the_added_cards_count_toward_four():
    rules = {"jump_in": False, "four_of_a_kind": "at_once"}
    table = Table("5C 5D 5H", "KC", stock="5S 9C 9D 9H", **rules).play("5C 5D 5H").jump(0, "5S")
    assert (len(table.state.pile), table.turn) == (4, 1)


@pytest.mark.parametrize("format", [FIRST_FORMAT, LOG_FORMAT])
def test_the_chance_to_add_outlasts_a_resignation_but_no_other_action(format):
    def played():
        return Table("8C 4C 4D", "KC", "QC", stock="8D 9C", powers={"8": "miss"}, format=format).play("8C")

    assert played().act(2, Resign()).offers(0) == ["8D"]
    assert played().play("accept").offers(0) == []
    assert played().act(0, Resign()).offers(0) == []


def test_a_play_by_the_clock_counts_and_a_jump_clears_the_run_of_timeouts():
    table = Table("4C 9C 9D", "KC", stock="4D 9H")
    table.match = referee.time_out(table.match, 0, None).match_state
    assert (table.match.timeouts, table.offers(0)) == ((1, 0), ["4D"])
    assert table.jump(0, "4D").match.timeouts == (0, 0)


def test_a_jump_that_makes_no_progress_adds_to_the_stalemate_count():
    table = Table("4C 9C 9D", "KC", stock="4D").play("4C").jump(0, "4D")
    assert table.state.idle == 1


@pytest.mark.parametrize("move", ["4C", "TC"])
def test_nobody_else_sees_what_was_drawn(move):
    table = Table("4C TC 9D", "KC", stock="4D 9H").play(move)
    assert [GAME.view(table.state, viewer).drawn for viewer in (1, None, Reveal.ALL)] == [()] * 3


def test_jumping_in_needs_four_in_a_row():
    with pytest.raises(BadRules, match=r"'jump_in'.*'four_of_a_kind'") as refused:
        GAME.read_rules(2, "classic", {"jump_in": True})
    assert "Whenever they top the pile" in refused.value.plain


def test_the_easy_bot_often_misses_its_chance_and_the_hard_one_never():
    view = GAME.view(Table("KC", "5H 5S 9C", pile="5C 5D").state, 1)
    easy, medium, hard = (
        sum(GAME.bot_out_of_turn(view, level, Random(seed)) is not None for seed in range(200))
        for level in ("easy", "medium", "hard")
    )
    assert 40 < easy < 110 < medium < hard == 200


def test_neither_a_jump_nor_a_missed_one_is_graded_and_its_draw_counts_as_luck():
    players = [arena.named_player(GAME, "medium")] * 2
    for seed in map(arena.seed_from, "abcdefghijklmnop"):
        moves = list(arena.play(GAME, GAME.read_rules(2, "lively"), players, seed))[:16]
        if jumps := [step.seq for step, _ in moves if isinstance(step.action, JumpIn)]:
            break
    steps = [step for step, _ in moves[: jumps[0]]]
    [finding] = examine_steps(GAME, steps, done=jumps[0] - 1)
    assert (steps[-1].source, finding.assessment) == (Source.BOT, None)
    assert any(finding.luck)
    assert sum(finding.luck) == pytest.approx(0)
    for _, match in moves[3:]:
        advice = GAME.coach().advise(GAME.view(match.state, match.to_act[0]), Random(0))
        assert not any(isinstance(option.action, JumpIn) for option in advice)
