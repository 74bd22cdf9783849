from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from games.engine.errors import BadRules
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.chances import duel
from games.rules.tenthousand.chances.evaluation import heads_up
from games.rules.tenthousand.chances.turn import averages, chance_to_beat
from games.rules.tenthousand.game import GAME
from games.rules.tenthousand.scoring import dice_left, selections
from tests.rules.tenthousand.notation import BUST, Match, rules

COACH = GAME.coach()
NO_SETS = dict.fromkeys(
    ("four_alike", "five_alike", "six_alike", "straight", "three_pairs", "two_triplets"), 0
)


def advice(match, played=None):
    return COACH.advise(match.view, Random(0), played)


def chances(match):
    return COACH.win_chances(match.match_state.state, Random(0))


@pytest.mark.parametrize(
    ("table_rules", "points"),
    [
        (rules(six_alike=3000), 618.8768),
        (rules("farkle", minimum="none"), 542.0632),
        (rules(**NO_SETS), 446.5714),
    ],
)
def test_the_best_average_turn_is_as_the_rule_book_says(table_rules, points):
    assert averages(table_rules).a_turn == pytest.approx(points, abs=5e-5)


def test_the_starting_player_has_the_known_edge():
    assert advice(Match())[0].win == pytest.approx(0.530157, abs=1e-6)


@pytest.mark.parametrize("last_round", [True, False])
@pytest.mark.long
def test_solving_afresh_gives_the_shipped_end_of_the_match(last_round):
    *_, table = duel.solve(rules(target=1000, last_round=last_round))
    assert table == pytest.approx(duel.shipped(last_round)[-20:, -20:], abs=1e-6)


def test_a_game_in_which_scores_can_fall_is_not_solved():
    with pytest.raises(BadRules, match="four_twos"):
        next(duel.solve(rules(four_twos=True)))


@pytest.mark.parametrize("seed", range(12))
def test_each_shipped_chance_is_what_a_turn_played_from_it_gives(seed):
    rng = Random(seed)
    own, other, last_round = rng.randrange(200), rng.randrange(200), seed % 3 > 0
    match = Match([own * 50, other * 50], last_round=last_round)
    assert advice(match)[0].win == pytest.approx(duel.shipped(last_round)[own, other], abs=1e-6)


def test_a_last_turn_agrees_with_a_plain_search_of_every_roll():
    table_rules = rules(six_alike=3000)

    @cache
    def search(needed, count):
        if needed <= 0:
            return 1
        options = (
            [
                search(needed - kept.points, dice_left(table_rules, roll, kept))
                for kept in selections(table_rules, roll)
            ]
            for roll in product(range(1, 7), repeat=count)
        )
        return sum(max(chances, default=0) for chances in options) / 6**count

    assert chance_to_beat(table_rules, 199, 203) == pytest.approx(search(250, 6))


def test_in_the_last_round_only_a_higher_score_is_worth_banking():
    match = Match([9900, 9900]).play("123346 1$ 152336")
    wins = {item.action: item.win for item in advice(match)}
    assert (wins[Keep((1, 5), "bank")], wins[Keep((1,), "bank")]) == (1, 0)
    assert wins[Keep((1,), "roll")] == pytest.approx(1 - 600 / 7776)


def test_it_can_be_best_to_stop_just_short_of_the_target():
    wins = {item.action: item.win for item in advice(Match([9900, 9950]).play("152336"))}
    assert wins[Keep((5,), "bank")] > 0.4 > 0.1 > wins[Keep((1,), "bank")]


def test_a_huge_turn_is_banked_and_only_six_alike_can_then_beat_it():
    match = Match().play("123456" + " 123456>123456" * 20)
    best, *others = advice(match)
    assert best.action == Keep((1, 2, 3, 4, 5, 6), "bank")
    assert 1 / 7776 < 1 - best.win < 2 / 7776
    again = next(item.win for item in others if item.action == Keep((1, 2, 3, 4, 5, 6), "roll"))
    assert again == pytest.approx(1 - 1080 / 46656 * duel.shipped(True)[0, 0], abs=3e-4)


def test_a_roll_is_worth_the_average_of_what_may_follow_it():
    before = "111234 111>155"
    promised = next(
        item.win for item in advice(Match([3000, 7000]).play(before)) if item.action == Keep((1, 5), "roll")
    )
    outcomes = [chances(Match([3000, 7000]).play(f"{before} 15>{face}"))[0] for face in range(1, 7)]
    assert promised == pytest.approx(np.mean(outcomes), abs=1e-6)


@pytest.mark.long
def test_the_estimate_for_other_rules_is_close_to_their_exact_solution():
    farkle = rules("farkle", target=1000, minimum="none")
    *_, exact = duel.solve(farkle)
    assert np.abs(heads_up(farkle, *np.indices(exact.shape)) - exact).mean() < 0.02


def test_a_lead_counts_for_less_in_a_longer_race():
    short, long = (heads_up(rules(target=target), 40, 0) for target in (10_000, 20_000))
    assert 0.5 < long < short


def test_the_risk_of_four_twos_is_part_of_the_advice():
    safe, risky = (advice(Match([9000, 5000], four_twos=twos))[0].win for twos in (False, True))
    assert safe - risky > 0.004


def test_only_solved_tables_claim_to_be_exact():
    assert COACH.method(rules(), 2).exact
    assert COACH.method(rules(target=5000, last_round=False), 2).exact
    for table_rules, seats in [(rules(), 3), (rules("farkle"), 2), (rules(target=10_050), 2)]:
        assert not COACH.method(table_rules, seats).exact
    assert advice(Match())[0].margin == advice(Match([0, 0, 0]))[0].margin == 0  # nothing is sampled


def test_those_who_have_had_their_last_turn_and_are_behind_have_no_chance():
    closer, spent, playing, waiting = chances(Match([9900, 9000, 9500, 8000]).play(f"123346 1$ {BUST}"))
    assert spent == 0 < waiting < closer < playing
    assert closer + playing + waiting == pytest.approx(1)


def test_the_played_action_is_judged_in_the_order_it_was_given():
    played = Keep((5, 1), "roll")
    actions = [item.action for item in advice(Match().play("152336"), played)]
    assert played in actions
    assert len(actions) == 6


def test_actions_are_put_in_words():
    view = Match().play("444236 444>152").view
    assert COACH.phrase(view, Keep((5,), "bank")) == "banking 450"
    assert COACH.phrase(view, Keep((5, 1), "roll")) == "keeping 1 5 and rolling one die"
