"""A scorecard follows the same rules as a match."""

from random import Random

import pytest

from games.engine import referee, scorecards
from games.engine.chance import SeededChance
from games.engine.errors import IllegalAction
from games.engine.match_state import Source
from games.engine.scorekeeper import Entry
from games.rules import all_games, find_game
from games.rules.mia import events as mia
from games.rules.tenthousand import events as dice
from tests.conformance.random_rules import random_table


def played(game, seed):
    """Return the rules, the steps' events and the last state of a match between bots under random rules."""
    rng = Random(seed)
    _preset, rules, seats = random_table(game, rng)
    chance = SeededChance(rng.randbytes(32), 0)
    step, state = referee.start(game, rules, seats, chance, 2)
    steps = [step.events]
    while not state.end:
        seat = state.to_act[0]
        action = game.bot(game.view(state.state, seat), "medium" if rng.random() < 0.5 else "easy", rng)
        step, state = referee.act(state, seat, action, chance, Source.BOT)
        steps.append(step.events)
    return rules, steps, state


def typed_in(game, rules, seats, entries):
    card = scorecards.replay(game, rules, seats, [])
    for entry in entries:
        scorecards.extend(card, entry, scorecards.decide(card, entry))
    return card.sheet


def only(kind, events):
    return next((event for event in events if isinstance(event, kind)), None)


def throw_by_throw(steps):
    for events in steps[1:]:
        kept, rolled = only(dice.Kept, events), only(dice.Rolled, events)
        rule = "take_over" if only(dice.TookOver, events) else None
        yield Entry(keep=kept and kept.dice, dice=rolled and rolled.dice, rule=rule)


def turn_by_turn(steps):
    rule = None
    for events in steps[1:]:
        rule = "take_over" if only(dice.TookOver, events) else rule
        if banked := only(dice.Banked, events):
            yield Entry(seat=banked.seat, points=banked.points, rule=rule)
        elif bust := only(dice.Busted, events):
            yield Entry(points=0, rule=rule) if bust.wiped is None else Entry(rule="four_twos")
        elif only(dice.WonOutright, events):
            yield Entry(dice=only(dice.Rolled, events).dice)
        else:
            continue
        rule = None


@pytest.mark.parametrize("entries_of", [throw_by_throw, turn_by_turn])
def test_a_match_of_ten_thousand_typed_in_ends_as_it_did(entries_of):
    game = find_game("tenthousand")
    for seed in range(60):
        rules, steps, match = played(game, seed)
        entries = [Entry(starts=steps[0][-1].starter), *entries_of(steps)]
        sheet = typed_in(game, rules, match.players, entries)
        assert (sheet.scores, sheet.places) == (match.state.scores, match.end.places), seed


def test_a_match_of_mia_typed_in_ends_as_it_did_and_knows_who_opens():
    game, told = find_game("mia"), 0
    for seed in range(100):
        rules, steps, match = played(game, seed)
        card = scorecards.replay(game, rules, match.players, [])
        for events in filter(lambda events: only(mia.LivesLost, events), steps):
            lost, uncovered = only(mia.LivesLost, events), only(mia.Uncovered, events)
            real_mia = uncovered and uncovered.true
            entry = (
                Entry(seat=uncovered.seat, rule="uncover")
                if real_mia
                else Entry(seat=lost.seat, lives=-lost.lost)
            )
            scorecards.extend(card, entry, scorecards.decide(card, entry))
            if card.sheet.to_act is not None:
                assert card.sheet.to_act == only(mia.RoundOpened, events).seat, seed
                told += 1
        assert (card.sheet.scores, card.sheet.places) == (match.state.lives, match.end.places), seed
    assert told > 100


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_any_entry_is_refused_or_can_be_undone_without_a_trace(game):
    rng = Random(0)
    values = {
        "seat": lambda: rng.randint(-1, 3),
        "points": lambda: rng.choice([0, 50, 333, 600, 2500, -50, 10**9]),
        "lives": lambda: rng.randint(-3, 1),
        "dice": lambda: tuple(
            rng.choices(range(8), [1, *[20] * 6, 1], k=rng.choice([0, 1, 3, 5, 6, 6, 6, 7]))
        ),
        "keep": lambda: tuple(rng.choices([1, 5], k=rng.randint(0, 2))),
        "rule": lambda: rng.choice(["take_over", "four_twos", "uncover", "slap"]),
        "places": lambda: tuple(rng.choices(range(4), k=rng.randint(0, 4))),
        "starts": lambda: rng.randint(-1, 3),
        "leaves": lambda: rng.randint(-1, 3),
    }
    shapes = [
        *values,
        "seat lives",
        "seat rule",
        "seat points",
        "points rule",
        "dice rule",
        "keep dice",
        "keep rule",
    ]
    taken = 0
    for _ in range(150):
        _preset, rules, seats = random_table(game, rng)
        card = scorecards.replay(game, rules, seats, [])
        for _ in range(60):
            entry, before = Entry(**{name: values[name]() for name in rng.choice(shapes).split()}), card.sheet
            try:
                scorecards.extend(card, entry, scorecards.decide(card, entry))
            except IllegalAction:
                continue
            taken += 1
            assert scorecards.narrate(card.lines[-1])
            assert card.sheet.end or game.scorekeeper()
            if card.sheet.end or rng.random() < 0.3:
                scorecards.extend(card, Entry(undo=True), [])
                assert card.sheet == before
        stored = [(line.entry, line.events) for line in card.lines[1:]]
        assert scorecards.replay(game, rules, seats, stored) == card
    assert taken > 10
