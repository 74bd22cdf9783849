"""What the views say so that no client needs the rules, against what the rules then do."""

import pytest

from games.engine import arena
from games.engine.options import OneOf, Toggle
from games.rules import all_games
from games.rules.mia.actions import Call
from games.rules.tenthousand.actions import Keep


def positions(key, level, seats=3, matches=4, **overrides):
    game = all_games()[key]
    rules, players = game.read_rules(seats, overrides=overrides), [arena.named_player(game, level)] * seats
    for number in range(matches):
        before = None
        for step, match in arena.play(game, rules, players, arena.seed_from(str(number))):
            if before:
                yield game.view(before.state, step.seat), step.action, game.view(match.state, None), match
            before = match


def test_a_lost_call_costs_what_the_view_said_unless_the_cup_hid_mia():
    costs = set()
    for view, action, after, _ in positions("mia", "easy", matches=12):
        if action == Call() and view.lives[view.seat] > 1 and sorted(after.last.dice) != [1, 2]:
            lost = sum(view.lives) - sum(after.lives)
            assert lost == min(view.call_cost, view.lives[after.last.loser])
            costs.add(view.call_cost)
    assert costs == {1, 2}


def each_option_by_itself(key):
    """Every other value of each toggle and choice, so that a new option is tried without being listed."""
    game = all_games()[key]
    usual = game.read_rules(3)
    for option in game.options:
        values = [True, False] if isinstance(option, Toggle) else []
        values += [choice.value for choice in option.choices] if isinstance(option, OneOf) else []
        yield from ({option.key: value} for value in values if value != getattr(usual, option.key))


@pytest.mark.parametrize("rules", list(each_option_by_itself("mia")), ids=str)
def test_a_wrong_call_costs_the_caller_what_the_view_said_under_any_option(rules):
    costs = [
        (view.lives[view.seat] - after.lives[view.seat], view.call_cost)
        for view, action, after, _ in positions("mia", "easy", matches=10, **rules)
        if action == Call() and after.last.loser == view.seat and sorted(after.last.dice) != [1, 2]
    ]
    assert costs
    assert [(paid, said) for paid, said in costs if paid != said] == []


@pytest.mark.parametrize("last_round", [True, False])
def test_banking_does_what_the_view_said(last_round):
    said = set()
    for view, action, after, match in positions("tenthousand", "medium", target=2000, last_round=last_round):
        if isinstance(action, Keep) and action.then == "bank":
            [outcome] = {
                banking
                for selection, banking in zip(view.selections, view.banking, strict=True)
                if sorted(selection.dice) == sorted(action.dice)
            }
            said.add(outcome)
            assert (outcome == "starts_last_round") == (view.closer is None and after.closer is not None)
            assert (outcome == "wins") == (match.end is not None and not last_round)
            if view.closer is not None:
                assert (outcome == "takes_lead") == (after.scores[view.seat] > max(view.scores))
    assert said >= {"scores", "starts_last_round" if last_round else "wins"}


def test_shitheads_view_names_the_cards_with_special_parts():
    game = all_games()["shithead"]

    def view(preset, **overrides):
        return game.view(game.initial(game.read_rules(2, preset, overrides), 2), None)

    classic, queens = view("classic"), view("school", attack="queens_and_kings")
    assert (set(classic.any_time), classic.attacking, classic.cancelling) == ({"2", "7", "T"}, (), ())
    assert set(queens.attacking) == {"QC", "QS", "KC", "KS"}
    assert set(queens.cancelling) == {"QD", "QH", "KD", "KH"}
