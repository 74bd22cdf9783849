"""Every discovered game gets these tests."""

from collections import Counter
from itertools import count, islice, permutations
from random import Random

import pytest

from games.engine.contract import LEVELS, Game, Reveal
from games.engine.match_state import replay
from games.engine.messages import LOG_FORMAT
from games.rules import all_games
from tests.conformance.invariants import choice_is_legal
from tests.conformance.trial import Trial
from tests.engine.race import GAME as RACE

GAMES = [*all_games().values(), RACE]
MATCHES = 30

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
also_after_forfeits = pytest.mark.parametrize("after_forfeit", [False, True], ids=["any", "after a forfeit"])


def positions(game, matches, each, *, after_forfeit=False):
    """Tables from random matches, each with a seat that has a real choice, and that seat's view."""
    trials = (Trial(game, number, depth=0) for number in count())
    for trial in islice((trial for trial in trials if trial.seats > 2 or not after_forfeit), matches):
        if after_forfeit:
            trial.despair, trial.format = 0.05, LOG_FORMAT
        trial.run()
        tables = [match for match in replay(game, trial.steps) if match.forfeits or not after_forfeit]
        turns = [(match, seat) for match in tables for seat in match.to_act[:1]]
        views = [(match, seat, game.view(match.state, seat)) for match, seat in turns]
        choices = [(match, seat, view) for match, seat, view in views if len(game.legal(view)) > 1]
        yield from Random(trial.number).sample(choices, min(each, len(choices)))


@every_game
def test_random_matches_keep_every_invariant(game):
    counts = sum((Trial(game, number, depth=0.2).run() for number in range(MATCHES)), Counter())
    exercised = ["timeouts", "resignations", "listed actions tried", "records verified and refereed"]
    if type(game).out_of_turn is not Game.out_of_turn:
        exercised += ["plays out of turn", "redeals that changed who could jump in"]
    assert all(counts[check] for check in exercised), counts


@every_game
def test_a_game_with_secrets_can_redeal_them(game):
    """Or the redeal test would pass by doing nothing."""
    secrets = redealt = False
    for match, _, _ in positions(game, matches=4, each=10):
        secrets |= game.view(match.state, None) != game.view(match.state, Reveal.ALL)
        redealt |= game.redeal(match.state, None, Random(0)) != match.state
    assert redealt == secrets


@every_game
def test_every_preset_and_named_variation_can_be_played(game):
    assert game.presets[0].key == "classic"
    for preset in game.presets:
        for overrides in ({}, *(variation.rules for variation in preset.variations)):
            assert game.describe(game.read_rules(game.min_seats, preset.key, overrides), game.min_seats)


@every_game
@pytest.mark.parametrize("level", LEVELS)
@also_after_forfeits
def test_bots_play_legally_under_random_rules(game, level, after_forfeit):
    for match, seat, view in positions(game, 8, 1 if level == "hard" else 25, after_forfeit=after_forfeit):
        choice_is_legal(match, seat, game.bot(view, level, Random(seat)), bytes(32), "bot")


@pytest.mark.parametrize("game", [game for game in GAMES if game.coach()], ids=lambda game: game.key)
@also_after_forfeits
def test_a_coach_keeps_its_contract(game, after_forfeit):
    coach, rng = game.coach(), Random(0)
    for match, seat, view in positions(game, matches=5, each=1, after_forfeit=after_forfeit):
        played = rng.choice(game.legal(view))
        advice = coach.advise(view, rng, played)
        wins = [option.win for option in advice]
        assert wins == sorted(wins, reverse=True)
        assert 0 <= wins[-1] <= wins[0] <= 1
        assert played in [option.action for option in advice]
        for option in advice:
            choice_is_legal(match, seat, option.action, bytes(32), "advice")
            assert coach.phrase(view, option.action)
        for one, other in permutations([option.action for option in advice[:5]], 2):
            if not coach.is_same_choice(view, one, other):
                assert "{" not in (
                    coach.reason(view, one, other, coach.figures_for_reason(view, one, other)) or ""
                )
        if expected := coach.expected_chances(match.state, seat, played, rng):
            assert (len(expected), sum(expected)) == (match.players, pytest.approx(1))
        chances = coach.win_chances(match.state, rng)
        assert (len(chances), sum(chances)) == (match.players, pytest.approx(1))
        assert sum(chances[seat] for seat in match.forfeited if match.format == LOG_FORMAT) < 1e-9
        assert coach.method(match.rules, match.players).note
