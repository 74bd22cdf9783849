"""The playout loop restates the rules for speed, so it is held to the referee here."""

import hashlib
import subprocess
import sys
from functools import reduce
from itertools import chain
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games.engine.chance import SeededChance
from games.engine.contract import Reveal
from games.rules.shithead.cards import without
from games.rules.shithead.events import PickedUp
from games.rules.shithead.game import GAME
from games.rules.shithead.guess import Guess
from games.rules.shithead.heuristics import burns, heuristic_jump
from games.rules.shithead.playouts import loop, race
from games.rules.shithead.playouts.moves import first_move
from games.rules.shithead.playouts.position import PlayoutPosition
from tests.conformance.random_rules import random_table
from tests.support.processes import ROOT


def after(state, action, seat=None):
    return reduce(
        GAME.evolve, GAME.decide(state, state.to_act[0] if seat is None else seat, action, None), state
    )


def simulated_step(state):
    """The first seat in order of play that can burn by jumping in does, or else one adds what it drew."""
    seats = len(state.players)
    order = [(state.to_act[0] + state.direction * gap) % seats for gap in range(1, seats)]
    views = [view for seat in order if GAME.out_of_turn(view := GAME.view(state, seat))]
    jumps = [(view, heuristic_jump(view)) for view in views]
    if not jumps:
        return state.to_act[0], GAME.default_action(own_view(state))
    view, jump = max(jumps, key=lambda pair: burns(pair[0], pair[1].cards))
    return view.seat, jump


def own_view(state):
    return GAME.view(state, state.to_act[0])


def dealt(rng, **options):
    _, rules, seats = random_table(GAME, rng)
    rules = replace(rules, **options)
    return reduce(
        GAME.evolve, GAME.setup(rules, seats, SeededChance(rng.randbytes(32))), GAME.initial(rules, seats)
    )


def random_position(rng):
    """Somewhere in a match of random moves, after the swap."""
    state = dealt(rng)
    seats = len(state.players)
    for _ in range(seats + rng.randrange(30 * seats)):
        playing = GAME.in_play(state)
        if len(playing) > 2 and not state.swapping and rng.random() < 0.01:
            following = reduce(GAME.evolve, GAME.leave(state, rng.choice(playing)), state)
        else:
            following = after(state, rng.choice(GAME.legal(own_view(state))))
        if following.ending:
            break
        state = following
    return state


def true_deal(position, guess, state):
    """The kinds of the unseen cards, in the order in which the loop deals them."""
    hidden = [
        without(p.hand, seen.known) if seen.hand is None else ()
        for p, seen in zip(state.players, guess.view.players, strict=True)
    ]
    blind = [filter(None, reversed(player.blind)) for player in state.players]
    cards = chain(*hidden, *blind, state.stock)
    return [kind for card in cards for kind in position._kinds_of(guess.layout.first_bit[card])]


def results_of(guess, state, action, until, result):
    """Play the action and then default ones on the true deal. Return each seat's result and the steps."""
    defaults = np.full((2, 2 * loop.MAX_STEPS), loop.DEFAULT, np.uint8)
    position, no_draws = PlayoutPosition(guess), np.zeros((1, 1), np.int32)
    moves, deal = [first_move(guess, action)], true_deal(position, guess, state)
    [[places]], steps = position._play(moves, deal, no_draws, defaults, until, shuffled=False, result=result)
    return places, steps


def play_out(guess, state, action, until):
    """Return the finishing order and the steps."""
    places, steps = results_of(guess, state, action, until, loop.PLACE)
    return [int(seat) for seat in np.argsort(places) if places[seat]], steps


@pytest.mark.parametrize("seed", range(150))
def test_a_playout_of_default_actions_ends_as_it_does_under_the_referee(seed):
    rng = Random(seed)
    state = random_position(rng)
    view = own_view(state)
    guess = Guess(view)
    first = rng.choice(GAME.legal(view)) if view.held else GAME.default_action(view)
    order, length = play_out(guess, state, first, view.seat)

    already_out, steps = len(state.out), 1
    state = after(state, first)
    while state.to_act and view.seat not in state.out and steps < loop.MAX_STEPS:
        seat, action = simulated_step(state)
        state, steps = after(state, action, seat), steps + 1
    went_out = list(state.out[already_out:])
    assert (order[: len(went_out)], length) == (went_out, steps)


@pytest.mark.parametrize("seed", range(40))
def test_a_playout_knows_how_many_cards_each_seat_first_picks_up_and_who_is_first(seed):
    state = random_position(Random(seed))
    view = own_view(state)
    found, length = results_of(Guess(view), state, GAME.default_action(view), view.seat, loop.TOOK)

    took = {}
    for step in range(length):
        seat, action = simulated_step(state) if step else (view.seat, GAME.default_action(view))
        for event in GAME.decide(state, seat, action, None):
            if isinstance(event, PickedUp) and event.cards:
                took.setdefault(seat, min(len(event.cards), loop.MOST_TOOK) * (-1 if took else 1))
        state = after(state, action, seat)
    assert {seat: cards for seat, cards in enumerate(found.tolist()) if cards} == took


@pytest.mark.parametrize("viewer", [0, Reveal.ALL])
def test_a_guess_places_every_card_once_and_keeps_what_is_known(viewer):
    rng = Random(1)
    for _ in range(20):
        view = GAME.view(random_position(rng), viewer)
        guess = Guess(view)
        places = [*guess.hands, *guess.face_up, *guess.pile, *guess.unseen]
        gone = len(view.burnt) + len(view.aside)
        assert sum(places).bit_count() == len(view.rules.pack) * guess.layout.packs - gone
        hidden = sum(player.hand_count + len(player.blind) for player in view.players)
        hidden += view.stock_count + view.aside_hidden - sum(guess.hands).bit_count()
        assert len(guess.unseen) == hidden
        for player, hand in zip(view.players, guess.hands, strict=True):
            assert guess.layout.pick(player.known, hand).bit_count() == len(player.known)


def fingerprint():
    """Of playouts in every style, under random rules, from the swap on."""
    rng, found = Random(3), []
    for number in range(60):
        state = random_position(rng) if number % 3 else dealt(rng)
        guess = Guess(own_view(state))
        moves = [first_move(guess, action) for action in GAME.legal(guess.view)[:4]]
        playouts = race.Playouts(guess, Random(number), 0, race.STRONG, race.ORDINARY)
        places = playouts.play(moves, 3, guess.mover if number % 2 else None)
        playing = len(GAME.in_play(state))
        assert all(sorted(filter(None, each)) == list(range(1, playing + 1)) for each in places[0].tolist())
        found.append(places.tolist())
    return hashlib.sha256(repr(found).encode()).hexdigest()


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout


def test_the_loop_gives_the_same_places_uncompiled_where_a_bad_index_would_raise():
    code = f"""if True:
        import sys
        sys.modules["numba"] = None
        from {__name__} import fingerprint, race
        print(race.IS_COMPILED, fingerprint())"""
    assert python(code).split() == ["False", fingerprint()]


@pytest.mark.long
def test_a_web_process_plays_the_cheap_bots_without_loading_the_compiler():
    code = """if True:
        import os, sys
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        import config.asgi, config.urls
        from games.engine import arena
        from games.rules.shithead.game import GAME
        players = [arena.named_player(GAME, level) for level in ("easy", "medium")]
        moves = list(arena.play(GAME, GAME.read_rules(2), players, bytes(32)))
        print(len(moves) > 9, "numba" in sys.modules)"""
    assert python(code).split() == ["True", "False"]


@pytest.mark.parametrize("seed", range(40))
def test_a_playout_opens_after_the_swap_as_the_referee_does(seed):
    rng = Random(seed)
    state = dealt(rng, swap=True)
    while len(state.to_act) > 1:
        state = after(state, rng.choice(GAME.legal(own_view(state))))
    guess, last = Guess(GAME.view(state, Reveal.ALL)), rng.choice(GAME.legal(own_view(state)))
    order, length = play_out(guess, state, last, None)

    state, steps = after(state, last), 0
    while state.to_act and not state.out and steps < loop.MAX_STEPS:
        seat, action = simulated_step(state) if steps else (None, GAME.default_action(own_view(state)))
        state, steps = after(state, action, seat), steps + 1
    assert (order[: len(state.out)], length) == (list(state.out), steps)
